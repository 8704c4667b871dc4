import { same } from '../../core/metadata/canonical.ts';
import {
  closedLike,
  closingEarlier,
  embargoOfAlike,
  imposesEmbargo,
  later,
  openingEarlier,
  puttingOffEarlier,
  withOwnEmbargoes,
} from '../../core/archivelet/embargo.ts';
import { fieldsOf } from '../../core/archivelet/fields.ts';
import { holdingEarlier } from '../../core/archivelet/holding.ts';
import { hashesOf } from '../../core/archivelet/library.ts';
import { mergeContent, type Published } from '../../core/archivelet/merging.ts';
import { withFormerAddresses } from '../../core/former-addresses.ts';
import { blankMetadata } from '../../core/metadata/metadata.ts';
import {
  type Content,
  currentVersion,
  type FileEntry,
  type Version,
  versionsOf,
} from '../../core/record.ts';
import { type Caching, isStricter } from '../../core/vocabulary.ts';
import type { Said } from './ledger.ts';
import { changesListedAccess, has, withListed } from './listed-versions.ts';

export type CachingChoice = Pick<Content, 'caching' | 'inheritsCaching'>;

export interface Merge extends Published {
  clashes: string[];
  notes: string[];
}

function choiceOf(caching: Caching | undefined, usual: CachingChoice): CachingChoice {
  return caching ? { caching, inheritsCaching: false } : usual;
}

export function firstContent(now: Omit<Said, 'communities'>, usual: CachingChoice): Content {
  const { version, earlier, caching, formerAddresses = [] } = now;
  const content: Content = { ...version, earlier, ...choiceOf(caching, usual) };
  return closingEarlier(withFormerAddresses(content, formerAddresses), now.stated);
}

/**
 * Stands in for what an entry last said, when it first meets a record from another device. Nobody
 * knows which is newer, so the folder may add and restrict, and may replace nothing. Nor may it
 * bring the record back to the communities that it was `withdrawnFrom`.
 */
export function assumedBase(
  now: Said,
  theirs: Content,
  withdrawnFrom: string[],
  today: string,
): Said {
  const known = hashesOf(theirs);
  const isNew = ({ name, sha256 }: FileEntry): boolean =>
    !known.includes(sha256) && !theirs.files.some((file) => file.name === name);
  const assumed = (ours = '', other = ''): string => (ours > later(today, other) ? other : ours);
  const noMoreClosed = (ours: Version, other: Version | undefined): Version => ({
    ...withOwnEmbargoes(ours, (file) =>
      assumed(file.embargo, embargoOfAlike(file, other?.files ?? [])),
    ),
    embargo: assumed(ours.embargo, other?.embargo),
  });
  const files = now.version.files.filter((file) => !isNew(file));
  return {
    ...now,
    version: noMoreClosed({ ...now.version, files, doiPrefix: theirs.doiPrefix }, theirs),
    earlier: now.earlier.map((version, index) => noMoreClosed(version, theirs.earlier[index])),
    caching: now.caching && isStricter(now.caching, theirs.caching) ? undefined : now.caching,
    communities: withdrawnFrom,
    withdrawn: false,
    formerAddresses: [],
  };
}

/** `base` with the restrictions that `now` adds, and with none of its other changes. */
export function onlyRestricting(base: Said, now: Said): Said {
  const closed = (version: Version, by = version): Version => ({
    ...closedLike(version, by.files),
    embargo: later(version.embargo, by.embargo),
  });
  const tightens = now.caching && isStricter(now.caching, base.caching ?? 'copy');
  return {
    ...base,
    version: closed(base.version, now.version),
    earlier: base.earlier.map((version, index) => closed(version, now.earlier[index])),
    caching: tightens ? now.caching : base.caching,
    withdrawn: now.withdrawn,
  };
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

export interface Circumstances {
  usual: CachingChoice;
  /** False where no community has seen the record, so that it has no past to keep. */
  keepsVersion: boolean;
  /** The record's embargo days that are over. */
  ended: string[];
}

/** The record with what has changed in the folder since `base`, and nothing else of the folder's. */
export function threeWay(
  id: string,
  [base, now]: [Said, Said],
  published: Published,
  { usual, keepsVersion, ended }: Circumstances,
): Merge {
  const theirs = published.content;
  // Another device may know a file by another name and type. Those stand until the folder changes its own.
  const aliased = (file: FileEntry): FileEntry => {
    const before = base.version.files.find(({ name }) => name === file.name);
    const alias = theirs.files.find(({ sha256 }) => sha256 === before?.sha256) ?? file;
    return { ...file, name: alias.name, type: file.type === before?.type ? alias.type : file.type };
  };
  const side = (said: Said): Published => {
    const files = said.version.files.map(aliased);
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
  content = withListed(content, base, now, notes);
  content = openingEarlier(content, theirs);
  if (!ended.includes(theirs.embargo))
    content = puttingOffEarlier(content, theirs.embargo, now.earlier.length);
  // An edit that leaves access alone must not undo a tab's choice to leave a version open.
  if (addsVersion || imposesEmbargo(content, theirs) || changesListedAccess(base, now))
    content = closingEarlier(content, now.stated);
  content = holdingEarlier(content, versionsOf(theirs));
  const clashes = merged.drafts.flatMap((draft) => draft.clashes);
  return { content, communities: merged.communities, clashes, notes };
}
