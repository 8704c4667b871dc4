import { same } from '../../core/metadata/canonical.ts';
import {
  closedLike,
  closingEarlier,
  embargoOfAlike,
  imposesEmbargo,
  later,
  openingEarlier,
  withEmbargoes,
  withOwnEmbargo,
  withVersions,
} from '../../core/archivelet/embargo.ts';
import { fieldsOf } from '../../core/archivelet/fields.ts';
import { holdingEarlier, isHeldIn, withHolders } from '../../core/archivelet/holding.ts';
import { hashesOf } from '../../core/archivelet/library.ts';
import { mergeContent, type Published } from '../../core/archivelet/merging.ts';
import { withFormerAddresses } from '../../core/former-addresses.ts';
import { blankMetadata } from '../../core/metadata/metadata.ts';
import { type Content, currentVersion, type FileEntry, versionsOf } from '../../core/record.ts';
import { type Caching, isStricter } from '../../core/vocabulary.ts';
import type { Said } from './ledger.ts';

export type CachingChoice = Pick<Content, 'caching' | 'inheritsCaching'>;

export interface Merge extends Published {
  clashes: string[];
  notes: string[];
}

const has = (files: FileEntry[], { sha256 }: FileEntry): boolean =>
  files.some((file) => file.sha256 === sha256);

function choiceOf(caching: Caching | undefined, usual: CachingChoice): CachingChoice {
  return caching ? { caching, inheritsCaching: false } : usual;
}

export function firstContent(now: Said, usual: CachingChoice): Content {
  const { version, earlier, caching, formerAddresses = [] } = now;
  const content: Content = { ...version, earlier, ...choiceOf(caching, usual) };
  return closingEarlier(withFormerAddresses(content, formerAddresses), earlier.length);
}

/**
 * Stands in for what an entry last said, when it first meets a record from another device. Nobody
 * knows which is newer, so the folder may add and restrict, and may replace nothing.
 */
export function assumedBase(now: Said, theirs: Content, today: string): Said {
  const { files, embargo } = now.version;
  const known = hashesOf(theirs);
  const isNew = ({ name, sha256 }: FileEntry): boolean =>
    !known.includes(sha256) && !theirs.files.some((file) => file.name === name);
  const assumed = (ours: string, other: string): string =>
    ours > later(today, other) ? other : ours;
  const version = {
    ...now.version,
    files: files
      .filter((file) => !isNew(file))
      .map((file) =>
        withOwnEmbargo(file, assumed(file.embargo ?? '', embargoOfAlike(file, theirs.files))),
      ),
    embargo: assumed(embargo, theirs.embargo),
    doiPrefix: theirs.doiPrefix,
  };
  const caching = now.caching && isStricter(now.caching, theirs.caching) ? undefined : now.caching;
  return { ...now, version, caching, communities: [], withdrawn: false, formerAddresses: [] };
}

/** The paths of the fields that an entry fills in. */
export function givenIn({ version }: Said): string[] {
  const blank = fieldsOf({ metadata: blankMetadata(), files: [], embargo: '' });
  return [...fieldsOf(version)].flatMap(([path, value]) =>
    path === 'embargo' || same(value, blank.get(path)) ? [] : [path],
  );
}

/** Those of the paths at which the record does not say what the folder does. */
export function stillClashing(paths: string[], { version }: Said, content: Content): string[] {
  const [ours, theirs] = [fieldsOf(version), fieldsOf(currentVersion(content))];
  return [...new Set(paths)].filter((path) =>
    path === 'files'
      ? version.files.some(({ sha256 }) => !hashesOf(content).includes(sha256))
      : !same(ours.get(path), theirs.get(path)),
  );
}

/** Follows changes in the earlier versions that record.json lists. None may change its number. */
function withDeclared(content: Content, base: Said, now: Said, notes: string[]): Content {
  let result = content;
  for (const [index, version] of now.earlier.entries()) {
    const held = result.earlier[index];
    if (same(version, base.earlier[index])) continue;
    if (held && (same(held, base.earlier[index]) || same(held.files, version.files))) {
      result = { ...result, earlier: result.earlier.with(index, version) };
      continue;
    }
    notes.push(`earlier.${index} is not carried: the published versions keep their numbers.`);
    result = withEmbargoes(result, ({ files, embargo }) =>
      files.some((file) => has(version.files, file)) ? later(embargo, version.embargo) : embargo,
    );
    const closed = version.files.filter(({ embargo }) => embargo);
    result = withVersions(result, (each) =>
      withHolders(
        closedLike(
          each,
          closed.filter((file) => has(each.files, file)),
        ),
        (file) => isHeldIn([version, now.version], file),
      ),
    );
  }
  return result;
}

/**
 * The record with what has changed in the folder since `base`, and nothing else of the folder's.
 * `keepsVersion` is false where no community has seen the record, so that it has no past to keep.
 */
export function threeWay(
  id: string,
  [base, now]: [Said, Said],
  published: Published,
  { usual, keepsVersion }: { usual: CachingChoice; keepsVersion: boolean },
): Merge {
  const theirs = published.content;
  // Another device may know a file under another name.
  const aliases = new Map(
    base.version.files.map(({ name, sha256 }) => {
      return [name, theirs.files.find((file) => file.sha256 === sha256)];
    }),
  );
  const side = (said: Said): Published => {
    const files = said.version.files.map((file) => {
      const { name, type } = aliases.get(file.name) ?? file;
      return { ...file, name, type };
    });
    const choice = said.caching || !theirs.inheritsCaching ? choiceOf(said.caching, usual) : {};
    const { formerAddresses } = said;
    const content = { ...theirs, ...said.version, files, ...choice, formerAddresses };
    return { content, communities: said.communities };
  };
  const merged = mergeContent(id, side(base), side(now), published);
  let { content } = merged;
  const addsVersion = keepsVersion && theirs.files.some((file) => !has(content.files, file));
  if (addsVersion) content = { ...content, earlier: [...theirs.earlier, currentVersion(theirs)] };
  const notes: string[] = [];
  content = withDeclared(content, base, now, notes);
  content = openingEarlier(content, theirs);
  if (addsVersion || imposesEmbargo(content, theirs))
    content = closingEarlier(content, now.earlier.length);
  content = holdingEarlier(content, versionsOf(theirs));
  const clashes = merged.drafts.flatMap((draft) => draft.clashes);
  return { content, communities: merged.communities, clashes, notes };
}
