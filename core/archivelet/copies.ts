// What a community's Arc has of the author's files, as its receipts last said.
import {
  type Content,
  type FileEntry,
  heldFiles,
  type Item,
  publicFiles,
  sentFiles,
} from '../record.ts';
import type { CopyReceipt } from '../tunnel/receipts.ts';
import { isPending } from './moderation.ts';
import type { Store } from './store.ts';

function heldOf(store: Store, id: string, community: string): CopyReceipt[] {
  const copies = store.receiptsIn(community).get(id)?.copies ?? [];
  return copies.filter(({ state }) => state === 'held');
}

/** The ids of the records that name a file which this device lacks, or have a draft that does. */
function lackingRecords(store: Store): Set<string> {
  const namers = [...store.missing].flatMap((sha256) => store.namersOf(sha256));
  return new Set(namers.map((id) => store.drafts.get(id)?.recordId ?? id));
}

function sizesOfMissing(
  store: Store,
  copiesOf: (id: string) => CopyReceipt[],
): Map<string, number> {
  const copies = [...lackingRecords(store)].flatMap(copiesOf);
  const missing = copies.filter(({ sha256 }) => store.missing.has(sha256));
  return new Map(missing.map(({ sha256, received }) => [sha256, received]));
}

/** Whether a copy of a file that is sent at all is made at once. A held file waits for no readers. */
export function isPromised(content: Content, sha256: string): boolean {
  return content.caching === 'copy' || heldFiles(content).some((file) => file.sha256 === sha256);
}

/** Whether a community is promised a copy of the file, and has none. */
function isOwed(store: Store, id: string, sha256: string): boolean {
  return store.memberships.some(({ id: community }) => {
    const { item, files = [] } = store.publicationsIn(community).get(id) ?? {};
    if (item?.withdrawn !== false || !isPromised(item.content, sha256)) return false;
    return files.includes(sha256) && !heldOf(store, id, community).some((c) => c.sha256 === sha256);
  });
}

/** The files that this device lacks and needs, and that a community's Arc holds, with their sizes. */
export function returningFrom(store: Store, community: string): Map<string, number> {
  const isNeeded = ({ sha256 }: CopyReceipt): boolean =>
    !store.selective || store.namersOf(sha256).some((id) => isOwed(store, id, sha256));
  return sizesOfMissing(store, (id) => heldOf(store, id, community).filter(isNeeded));
}

/** The copies that Arc has of a record's files, and that a pending change takes out of `filesOf`. */
function outgoing(
  store: Store,
  [id, community]: [id: string, community: string],
  filesOf: (item: Item) => FileEntry[],
): CopyReceipt[] {
  const item = store.publicationsIn(community).get(id)?.item;
  if (!item || !isPending(store, item, community)) return [];
  const kept = item.withdrawn || item.content.caching === 'link' ? [] : filesOf(item);
  return heldOf(store, id, community).filter(
    ({ sha256 }) => !kept.some((file) => file.sha256 === sha256),
  );
}

/** The copies that Arc deletes once it learns of a pending change. */
function lingeringCopies(store: Store, id: string, community: string): CopyReceipt[] {
  return outgoing(store, [id, community], sentFiles);
}

/** The copies that readers get until Arc learns of a pending change. */
export function stillOpenCopies(store: Store, id: string, community: string): CopyReceipt[] {
  return outgoing(store, [id, community], publicFiles).filter(({ closed }) => !closed);
}

/** Whether an Arc holds the file closed, and has yet to learn of a change to its record. */
export function isHeldAsBefore(store: Store, id: string, sha256: string): boolean {
  return store.memberships.some(
    ({ id: community }) =>
      isPending(store, { id }, community) &&
      heldOf(store, id, community).some((copy) => copy.sha256 === sha256 && copy.closed),
  );
}

/** The lingering copies of files that this device lacks, with their sizes. */
export function lastCopiesAtStake(store: Store, community: string): Map<string, number> {
  return sizesOfMissing(store, (id) => lingeringCopies(store, id, community));
}
