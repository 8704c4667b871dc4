import type { FormerAddress } from '../../core/former-addresses.ts';
import { type FileEntry, versionsOf } from '../../core/record.ts';
import { filePath, recordPath, versionKey } from '../catalogue/keys.ts';
import { isListed, type ListedRecord } from '../catalogue/record.ts';
import type { Records } from '../catalogue/records.ts';
import type { AddressClaim, AddressClaims } from '../catalogue/address-claims.ts';
import { decoded, type Place, placeOfUrl } from '../catalogue/address-paths.ts';

export interface ResolveDeps {
  addressClaims: AddressClaims;
  records: Records;
}

export interface Destination {
  record: ListedRecord;
  /** Of its page, or of one of its files. */
  path: string;
}

interface Wanted {
  version?: number;
  name?: string;
  sha256?: string;
}

/** Old servers write a space as "+" or encode it twice, and an import replaces some signs in a name. */
function looseName(name: string): string {
  return decoded(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The same bytes before the same name, and a later version before an earlier. Else the record's page. */
function pathIn({ key, content }: ListedRecord, wanted: Wanted): string | undefined {
  const { version, name = '', sha256 } = wanted;
  const versions = versionsOf(content);
  if (version && version > versions.length) return undefined;
  const tests: ((file: FileEntry) => boolean)[] = [
    (file) => file.sha256 === sha256,
    (file) => file.name.normalize() === name,
    (file) => name !== '' && looseName(file.name) === looseName(name),
  ];
  for (const test of tests) {
    const number = version ?? versions.findLastIndex(({ files }) => files.some(test)) + 1;
    const file = versions[number - 1]?.files.find(test);
    const isCurrent = !version && number === versions.length;
    if (file) return filePath(isCurrent ? key : versionKey(key, number), file.name);
  }
  return recordPath(version ? versionKey(key, version) : key);
}

function fileOf({ addresses }: AddressClaim, { sequence }: Place): FormerAddress['file'] {
  const numbered = addresses.find(({ url }) => placeOfUrl(url).sequence === sequence);
  return (numbered ?? addresses[0])?.file;
}

function claimOn(claims: AddressClaims, place: Place): [AddressClaim, Wanted] | undefined {
  const [exact] = place.paths.flatMap((path) => claims.holderOf(path) ?? []);
  const [above] = place.parents.flatMap((parent): [AddressClaim, Wanted][] => {
    const claim = claims.holderOf(parent.path);
    // A file has nothing below it.
    return claim && !claim.addresses[0]?.file ? [[claim, parent]] : [];
  });
  if (!exact) return above;
  const file = fileOf(exact, place);
  // Whoever first claimed a record's address has thereby claimed those of its files.
  const isOverruled =
    file && above && above[0].key !== exact.key && Number(above[0].turn) < Number(exact.turn);
  if (isOverruled) return above;
  return [exact, file ?? (above?.[0].key === exact.key ? above[1] : {})];
}

/** Where a former address leads. Undefined if nobody holds it, or if its record is hidden. */
export function resolve(deps: ResolveDeps, place: Place): Destination | undefined {
  const [claim, wanted = {}] = claimOn(deps.addressClaims, place) ?? [];
  const record = claim && deps.records.byKey(claim.key);
  if (!isListed(record)) return undefined;
  const path = pathIn(record, wanted);
  return path === undefined ? undefined : { record, path };
}
