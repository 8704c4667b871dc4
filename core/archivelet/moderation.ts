import { breachesOf } from '../profile-problems.ts';
import type { Receipt } from '../tunnel/receipts.ts';
import type { Store } from './store.ts';
import type { StoredRecord } from './tables.ts';

/** Arc's reasons to hold a record back, and the one that it gives no receipt for. */
export type ModerationStatus = NonNullable<Receipt['hold']> | { kind: 'surplus' };

type Named = Pick<StoredRecord, 'id'>;

/** The communities that are served the record or its tombstone, the one at home first. */
export function communitiesOf(store: Store, { id }: Named): string[] {
  return store.memberships.flatMap((each) =>
    store.publicationsIn(each.id).has(id) ? each.id : [],
  );
}

/** Whether Arc has yet to confirm what it is served, be it a publication, an edit or a withdrawal. */
export function isPending(store: Store, { id }: Named, community: string): boolean {
  const served = store.publicationsIn(community).get(id)?.item.lineage.revision;
  return served !== undefined && store.receiptsIn(community).get(id)?.revision !== served;
}

/** Whether Arc will not store this record, because it has as many of ours as the profile allows. */
export function isSurplus(store: Store, { id }: Named, community: string): boolean {
  const receipts = store.receiptsIn(community);
  return !receipts.has(id) && receipts.size >= store.profileOf(community).maxRecords;
}

/**
 * Why readers do not see the record as it is here: in one community, or in the first that has a
 * reason. An edit gets a new hearing, unless the record is taken down or erased.
 */
export function moderationStatusOf(
  store: Store,
  record: Named,
  community?: string,
): ModerationStatus | undefined {
  if (community === undefined) {
    const all = communitiesOf(store, record).map((each) => moderationStatusOf(store, record, each));
    return all.find(Boolean);
  }
  if (store.publicationsIn(community).get(record.id)?.item.withdrawn !== false) return undefined;
  if (isSurplus(store, record, community)) return { kind: 'surplus' };
  const status = store.receiptsIn(community).get(record.id)?.hold;
  if (!status) return undefined;
  const isFinal = status.kind === 'taken-down' || status.kind === 'erased';
  return isFinal || !isPending(store, record, community) ? status : undefined;
}

/** Whether what the author publishes there waits for review. Trust does not cover a rejected record. */
export function isReviewed(store: Store, community = store.home?.id ?? '', id = ''): boolean {
  const { origin = store.origin, trusted } = store.membership(community) ?? {};
  const { kind } = store.receiptsIn(community).get(id)?.hold ?? {};
  if (!store.aboutAt(origin)?.review) return false;
  return !trusted || kind === 'rejected' || kind === 'review';
}

/** Whether every published record that Arc has yet to confirm meets the profile and finds room. */
export function conforms(store: Store, community: string): boolean {
  const [publications, profile] = [store.publicationsIn(community), store.profileOf(community)];
  // Tombstones take up room too.
  const overfull = publications.size > profile.maxRecords;
  for (const { item } of publications.values()) {
    if (item.withdrawn || !isPending(store, item, community)) continue;
    if (overfull && !store.receiptsIn(community).has(item.id)) return false;
    if (breachesOf(item.content, profile).length > 0) return false;
  }
  return true;
}

/** Whether the relay, as far as this device can tell, serves its archivelet to Arc alone. */
export function isRestricted(store: Store, community = store.home?.id ?? ''): boolean {
  const heldBack = [...store.receiptsIn(community).values()].some(
    ({ hold, corrections }) => hold !== null || corrections !== undefined,
  );
  const about = store.aboutAt(store.membership(community)?.origin ?? '');
  return heldBack || about?.review === true || !conforms(store, community);
}
