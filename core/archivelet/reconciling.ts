import { currentVersion, type Item, type Tombstone, tombstone } from '../record.ts';
import { descends, historyOf, reviseBoth } from '../revision.ts';
import { lastEdit } from './caching.ts';
import { same } from '../metadata/canonical.ts';
import { judgeItem } from './citation.ts';
import { authoredContent, baseFrom, hashesOf, putRecord, putRevision } from './library.ts';
import {
  type MergedEdits,
  mergeEdits,
  type Published,
  setAside,
  versionsSetAside,
} from './merging.ts';
import { type Authored, keyIn, type StoredRecord } from './tables.ts';
import { isRepublishedSince, overlookedBy } from './withdrawn-content.ts';
import type { Writer } from './writer.ts';

export type Given = Authored & Pick<StoredRecord, 'unproven'>;

function draftAside(writer: Writer, loser: Published, winner: Item): void {
  const kept = winner.withdrawn ? null : winner.content;
  const isKept = kept !== null && same(currentVersion(loser.content), currentVersion(kept));
  const drafts = [
    ...versionsSetAside(winner.id, loser, kept),
    ...(isKept ? [] : [setAside(winner.id, loser)]),
  ];
  for (const draft of drafts) writer.put('drafts', draft);
}

/** Keeps an edit that has lost as a whole. A change of copy setting is no edit. */
export function keepAsDrafts(writer: Writer, { item, communities }: Authored, winner: Item): void {
  if (item.withdrawn || historyOf(winner.lineage).includes(lastEdit(item.lineage))) return;
  draftAside(writer, { content: item.content, communities }, winner);
}

/** Makes `theirs` the library's revision. A withdrawal keeps our content, in private. */
export function replace(writer: Writer, ours: StoredRecord | undefined, theirs: Given): void {
  // Only Arc says what it has overruled, and that holds nowhere else.
  const { overruled: _overruled, ...lineage } = theirs.item.lineage;
  const content = ours && overlookedBy(theirs.item, ours);
  if (content) draftAside(writer, { content, communities: ours.communities }, theirs.item);
  const withdrawnContent = theirs.item.withdrawn ? authoredContent(ours) : null;
  putRecord(writer, { ...theirs, item: { ...theirs.item, lineage }, withdrawnContent });
}

function joinWithdrawals(own: Tombstone, other: Tombstone): Tombstone {
  const lineage = reviseBoth(own.lineage, other.lineage, 'withdrawn');
  const gone = tombstone(own.id, lineage, own.type < other.type ? own.type : other.type);
  return own.cited && other.cited ? { ...gone, cited: true } : gone;
}

/** It is sealed only if the other side was. */
function putMerged(writer: Writer, entry: Omit<MergedEdits, 'drafts'>, theirs: Given): void {
  const { unproven } = theirs;
  if (unproven) putRecord(writer, { ...entry, unproven, bases: baseFrom(theirs) });
  else putRevision(writer, { ...entry, mergedWith: theirs }, true);
}

/**
 * Of two revisions that knew nothing of each other, whether ours wins as a whole. A withdrawal does
 * over any edit, and the edit stays beaten once the record is published again.
 */
function prevails(own: Item, other: Item): boolean {
  if (other.withdrawn) return judgeItem(own, other) !== 'newer';
  if (own.withdrawn) return judgeItem(other, own) === 'newer';
  return isRepublishedSince(own, other) && !isRepublishedSince(other, own);
}

/** Joins a revision from another device with the library's. */
export function reconcile(writer: Writer, theirs: Given): void {
  const ours = writer.get('records', theirs.item.id);
  if (ours && descends(ours.item, theirs.item)) return;
  if (!ours || descends(theirs.item, ours.item)) return replace(writer, ours, theirs);
  const [own, other] = [ours.item, theirs.item];
  if (own.withdrawn && other.withdrawn) {
    const communities = [...new Set([...ours.communities, ...theirs.communities])].toSorted();
    const item = joinWithdrawals(own, other);
    return putMerged(
      writer,
      { item, communities, withdrawnContent: ours.withdrawnContent },
      theirs,
    );
  }
  if (prevails(own, other)) {
    // Arc then deletes its copy of a file that we never saw, and that may be the last.
    const unseen = (sha256: string): boolean => writer.namersOf(sha256).length === 0;
    if (!other.withdrawn && hashesOf(other.content).some(unseen)) keepAsDrafts(writer, theirs, own);
    return;
  }
  // A withdrawal that they knew of does not count, since they have published again after it.
  const left = theirs.communities.filter((community) => {
    const served = writer.get('publications', keyIn(community, ours.id))?.item;
    return served?.withdrawn && !other.lineage.ancestors.includes(served.lineage.revision);
  });
  const merged = mergeEdits(ours, theirs, left);
  if (merged) {
    for (const draft of merged.drafts) writer.put('drafts', draft);
    return putMerged(writer, merged, theirs);
  }
  keepAsDrafts(writer, ours, other);
  replace(writer, ours, theirs);
}
