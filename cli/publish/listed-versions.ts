// How the earlier versions that a record.json lists are carried into the published record.
import {
  closedLike,
  embargoOfAlike,
  later,
  withEmbargoes,
  withOwnEmbargoes,
  withVersions,
} from '../../core/archivelet/embargo.ts';
import { fieldsOf, withFieldsOf } from '../../core/archivelet/fields.ts';
import { isHeldIn, mergeHolding, withHolders } from '../../core/archivelet/holding.ts';
import { same } from '../../core/metadata/canonical.ts';
import type { Content, FileEntry, Version } from '../../core/record.ts';
import type { Said } from './ledger.ts';

export const has = (files: FileEntry[], { sha256 }: FileEntry): boolean =>
  files.some((file) => file.sha256 === sha256);

function hasSameBytes({ files }: Version, other: Version | undefined): boolean {
  return files.length === other?.files.length && files.every((file) => has(other.files, file));
}

/** A day moves only if the folder has changed it. If the record's has changed too, the later holds. */
function mergeDay(base: string, ours: string, theirs: string): string {
  if (ours === base) return theirs;
  return theirs === base ? ours : later(ours, theirs);
}

/** The published version with the fields in which `listed` differs from what the folder last said. */
function followed(held: Version, listed: Version, index: number, base: Said, now: Said): Version {
  const before = base.earlier[index];
  const [old, given] = [fieldsOf(before ?? held), fieldsOf(listed)];
  const changed = [...old.keys(), ...given.keys()].filter(
    (path) => path !== 'doiPrefix' && !same(old.get(path), given.get(path)),
  );
  const baseDayOf = (file: FileEntry): string => {
    const isStated = now.stated?.includes(file.sha256);
    // A file's first `access` of its own replaces the day that it took from its namesake.
    if (isStated && base.stated?.includes(file.sha256) === false)
      return embargoOfAlike(file, held.files);
    // One that has left the current version is no longer under that version's rule, and stays closed.
    const isReplaced = has(base.version.files, file) && !has(now.version.files, file);
    return isReplaced && !isStated ? '' : embargoOfAlike(file, before?.files ?? []);
  };
  const dated = withOwnEmbargoes(withFieldsOf(held, listed, changed), (file) =>
    mergeDay(baseDayOf(file), embargoOfAlike(file, listed.files), embargoOfAlike(file, held.files)),
  );
  return withHolders(
    { ...dated, embargo: mergeDay(before?.embargo ?? '', listed.embargo, held.embargo) },
    (file) => mergeHolding(file, before ? [before] : [], [[listed], [held]]),
  );
}

/** A listed version that has no place in the record still closes its files, wherever they are. */
function closedBy(content: Content, listed: Version, now: Said): Content {
  const embargoed = withEmbargoes(content, ({ files, embargo }) =>
    files.some((file) => has(listed.files, file)) ? later(embargo, listed.embargo) : embargo,
  );
  return withVersions(embargoed, (each) => {
    const shared = listed.files.filter((file) => has(each.files, file));
    return withHolders(closedLike(each, shared), (file) => isHeldIn([listed, now.version], file));
  });
}

/** Follows what has changed in the listed versions. None may change its number. */
export function withListed(content: Content, base: Said, now: Said, notes: string[]): Content {
  let result = content;
  for (const [index, listed] of now.earlier.entries()) {
    const [held, before] = [result.earlier[index], base.earlier[index]];
    if (held && (hasSameBytes(held, before) || hasSameBytes(held, listed))) {
      const version = followed(held, listed, index, base, now);
      result = { ...result, earlier: result.earlier.with(index, version) };
    } else if (!same(listed, before)) {
      notes.push(`earlier.${index} is not carried: the published versions keep their numbers.`);
      result = closedBy(result, listed, now);
    }
  }
  return result;
}

/** Whether the folder says something new about the listed versions' files or their access. */
export function changesListedAccess(base: Said, now: Said): boolean {
  const accessIn = ({ earlier, stated }: Said): unknown =>
    earlier.length > 0 && [earlier.map(({ files, embargo }) => [files, embargo]), stated ?? []];
  return !same(accessIn(base), accessIn(now));
}
