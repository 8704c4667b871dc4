import { mergeFormerAddresses, withFormerAddresses } from '../former-addresses.ts';
import {
  allFiles,
  type Content,
  currentVersion,
  type FileEntry,
  publishedItem,
  tombstone,
  typeOf,
  type Version,
  versionsOf,
} from '../record.ts';
import { historyOf, reviseBoth } from '../revision.ts';
import { isStricter } from '../vocabulary.ts';
import { lastEdit } from './caching.ts';
import { canonical } from '../metadata/canonical.ts';
import { draftOf } from './drafts.ts';
import { closedLike, imposedOn, later, withVersions } from './embargo.ts';
import { mergeCommunities, mergeVersions, withFieldsOf } from './fields.ts';
import { mergeHolding, withHolders } from './holding.ts';
import { mergeEarlier, withoutRemoved } from './merging-earlier.ts';
import type { Authored, Draft, MergeBase, StoredRecord } from './tables.ts';

export type Published = Omit<MergeBase, 'revision'>;

/** The latest revision of ours that `theirs` descends from, if its content is at hand. */
function commonBase(
  ours: Pick<StoredRecord, 'item' | 'communities' | 'bases'>,
  theirs: Authored,
): Published | undefined {
  const shared = new Set(historyOf(theirs.item.lineage));
  const stored = ours.bases.findLast(({ revision }) => shared.has(revision));
  if (stored) return stored;
  // A side that has changed only its copy setting still has the content that both began from.
  const own = new Set(historyOf(ours.item.lineage));
  const { item, communities } = shared.has(lastEdit(ours.item.lineage)) ? ours : theirs;
  const unedited = shared.has(lastEdit(item.lineage)) && own.has(lastEdit(item.lineage));
  if (item.withdrawn || !unedited) return undefined;
  // The loosest mode, so that the stricter of the two counts as the change.
  return { content: { ...item.content, caching: 'copy', inheritsCaching: true }, communities };
}

/** As drafts, the earlier versions of `loser` with files that neither it nor `winner` still has. */
export function versionsSetAside(id: string, loser: Published, winner: Content | null): Draft[] {
  const { content, communities } = loser;
  const held = new Set(
    [...(winner ? allFiles(winner) : []), ...content.files].map((f) => f.sha256),
  );
  return content.earlier
    .filter(({ files }) => files.some(({ sha256 }) => !held.has(sha256)))
    .map((version) => setAside(id, { content: { ...content, ...version }, communities }));
}

/** An edit as a draft that knows nothing of the record, so that every difference is a clash. */
export function setAside(id: string, { content, communities }: Published): Draft {
  const draft: Draft = { ...draftOf({ id, communities }, content), base: null, conflict: true };
  return withFormerAddresses(draft, content.formerAddresses ?? []);
}

function mergeCaching(
  base: Content | undefined,
  ours: Content,
  theirs: Content,
): Pick<Content, 'caching' | 'inheritsCaching'> {
  const isBase = (side: Content): boolean =>
    side.caching === base?.caching && side.inheritsCaching === base.inheritsCaching;
  const stricter = isStricter(ours.caching, theirs.caching) ? ours : theirs;
  const { caching, inheritsCaching } = isBase(ours) ? theirs : isBase(theirs) ? ours : stricter;
  return { caching, inheritsCaching };
}

/** An embargo that a side has set or put off holds for that version or file, wherever it now stands. */
function withImposedEmbargoes(
  merged: Content,
  base: Content | undefined,
  sides: Content[],
): Content {
  const [old, given] = [base ? versionsOf(base) : [], sides.map(versionsOf)];
  const closed: FileEntry[] = [];
  return withVersions(merged, (version, index) => {
    const theirs = given.flatMap((versions) => versions[index] ?? []);
    const before = old[index];
    closed.push(
      ...theirs.flatMap(({ files }) => imposedOn(files, (before ?? old.at(-1))?.files ?? [])),
    );
    const days = theirs
      .map(({ embargo }) => embargo)
      .filter((day) => day > (before?.embargo ?? ''));
    return { ...closedLike(version, closed), embargo: days.reduce(later, version.embargo) };
  });
}

/** A draft of the merged record that has our values wherever they have lost. */
function clashingDraft(
  id: string,
  { content, communities }: Published,
  ours: Version,
  clashes: string[],
): Draft {
  const fresh = draftOf({ id, communities }, content);
  return { ...fresh, version: withFieldsOf(fresh.version, ours, clashes), clashes, conflict: true };
}

export interface MergedContent extends Published {
  /** What ours had and the result has not. */
  drafts: Draft[];
}

/**
 * Merges two edits of one record. Where they clash, readers keep what they have, which is
 * `theirs`, and ours becomes a draft. Only an embargo does not wait: the later day holds at once.
 * No community is left if each has been dropped by one side.
 */
export function mergeContent(
  id: string,
  base: Published | undefined,
  ours: Published,
  theirs: Published,
): MergedContent {
  const [before, own, other] = [base?.content, ours.content, theirs.content];
  const count = before?.earlier.length;
  const oneVersion = own.earlier.length === count && other.earlier.length === count;
  const [mine, their] = [currentVersion(own), currentVersion(other)];
  const merged = mergeVersions(before && currentVersion(before), mine, their, oneVersion);
  const { clashes } = merged;
  const version = withFieldsOf(merged.version, their, clashes);
  const joined: Content = {
    ...version,
    embargo: clashes.includes('embargo') ? later(own.embargo, other.embargo) : version.embargo,
    earlier: mergeEarlier(before, own, other, clashes),
    ...mergeCaching(before, own, other),
  };
  const addressed = withFormerAddresses(
    withoutRemoved(joined, before, [own, other]),
    mergeFormerAddresses(before, own, other),
  );
  const [old, sides] = [before ? versionsOf(before) : [], [own, other].map(versionsOf)];
  const content = withVersions(withImposedEmbargoes(addressed, before, [own, other]), (each) =>
    withHolders(each, (file) => mergeHolding(file, old, sides)),
  );
  const communities = mergeCommunities(base?.communities, ours.communities, theirs.communities);
  const lost = clashes.filter((path) => path !== 'embargo' || own.embargo !== content.embargo);
  const drafts = versionsSetAside(
    id,
    { ...ours, content: withoutRemoved(own, before, [other]) },
    content,
  );
  if (lost.length > 0)
    drafts.push(clashingDraft(id, { content, communities }, merged.version, lost));
  return { content, communities, drafts };
}

export interface MergedEdits extends Authored, Pick<StoredRecord, 'withdrawnContent'> {
  drafts: Draft[];
}

/**
 * Where a record goes if two edits have no community in common and no base tells who dropped which.
 * `left` are those that this device knows it to be withdrawn from. Theirs may have moved it elsewhere.
 */
function placedWithoutBase(ours: Authored, theirs: Authored, left: string[]): string[] {
  const past = new Set(ours.item.lineage.ancestors);
  // Two first revisions under one id began apart, so neither has dropped the other's community.
  if (!theirs.item.lineage.ancestors.some((revision) => past.has(revision)))
    return mergeCommunities([], ours.communities, theirs.communities);
  return theirs.communities.filter((community) => !left.includes(community));
}

/**
 * One revision that descends from two edits. Devices that merge alike make the same one. It is a
 * withdrawal if between them they have taken the record out of every community.
 */
export function mergeEdits(
  ours: StoredRecord,
  theirs: Authored,
  left: string[],
): MergedEdits | undefined {
  const [own, other] = [ours.item, theirs.item];
  if (own.withdrawn || other.withdrawn) return undefined;
  const base = commonBase(ours, theirs);
  const { content, drafts, ...merged } = mergeContent(
    ours.id,
    base,
    { content: own.content, communities: ours.communities },
    { content: other.content, communities: theirs.communities },
  );
  const isKnown = base !== undefined || merged.communities.length > 0;
  const communities = isKnown ? merged.communities : placedWithoutBase(ours, theirs, left);
  const lineage = reviseBoth(own.lineage, other.lineage, canonical([content, communities]));
  const item = publishedItem(ours.id, lineage, content);
  if (communities.length > 0) return { item, communities, drafts, withdrawnContent: null };
  return {
    item: tombstone(ours.id, lineage, typeOf(item)),
    communities: mergeCommunities([], ours.communities, theirs.communities),
    drafts,
    withdrawnContent: content,
  };
}
