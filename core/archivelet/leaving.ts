import * as v from 'valibot';
import { MovedToSchema, tombstone, typeOf } from '../record.ts';
import { reviseBecause } from '../revision.ts';
import { changeMembership, leave } from './memberships.ts';
import { isPending } from './moderation.ts';
import { place, publishIn, withdrawFrom } from './placement.ts';
import { safetyOf } from './safety.ts';
import type { Store } from './store.ts';
import type { LeavingChoice } from './tables.ts';

/** The ids of the records that a community is served, less the withdrawn ones. */
export function publishedIn(store: Store, community: string): string[] {
  return [...store.publicationsIn(community)].flatMap(([id, { item }]) =>
    item.withdrawn ? [] : [id],
  );
}

/** A record's page in a community, once readers can see the record there. */
export function addressIn(store: Store, id: string, community: string): string | undefined {
  const receipt = store.receiptsIn(community).get(id);
  const origin = store.membership(community)?.origin;
  const served = store.publicationsIn(community).get(id)?.item.withdrawn === false;
  return served && origin && receipt?.listed ? origin + receipt.path : undefined;
}

/** Publishes in `to` all that is published in `from`. Called again, it takes what has come since. */
export async function startMove(store: Store, from: string, to: string): Promise<void> {
  await store.write((writer) => changeMembership(writer, from, { movingTo: to }));
  await publishIn(store, publishedIn(store, from), to);
}

export function cancelMove(store: Store, from: string): Promise<void> {
  return store.write((writer) =>
    changeMembership(writer, from, { movingTo: undefined, leaving: undefined }),
  );
}

/** Replaces each record that readers can see in `to` by its address there. The others stay. */
function pointReaders(store: Store, from: string, to: string): Promise<void> {
  return store.write((writer) => {
    for (const id of publishedIn(store, from)) {
      const [record, held] = [writer.get('records', id), store.publicationsIn(from).get(id)?.item];
      const movedTo = addressIn(store, id, to);
      if (!record || !held || !movedTo || !v.is(MovedToSchema, movedTo)) continue;
      // It descends from the bare tombstone that another device would make, and so outlasts that.
      const lineage = reviseBecause(reviseBecause(held.lineage, 'removed'), movedTo);
      const item = { ...tombstone(id, lineage, typeOf(held)), movedTo };
      const others = record.communities.filter((community) => community !== from);
      place(writer, record, others, new Map([[from, { item, from: '', ended: [] }]]));
    }
  });
}

/** Leaves a community that the author is leaving, if it has confirmed everything. */
export async function leaveIfSettled(store: Store, community: string): Promise<void> {
  const { leaving, movingTo } = store.membership(community) ?? {};
  if (!leaving || store.memberships.length < 2) return;
  // Each time, since a record may have come meanwhile, from a draft or from another device.
  if (leaving === 'withdraw') await withdrawFrom(store, publishedIn(store, community), community);
  if (leaving === 'pointers' && movingTo) await pointReaders(store, community, movingTo);
  const { underway, behind } = safetyOf(store, community);
  const withdrawing = [...store.publicationsIn(community).values()].some(
    ({ item }) =>
      item.withdrawn &&
      store.receiptsIn(community).has(item.id) &&
      isPending(store, item, community),
  );
  if (!underway && !behind && !withdrawing) await leave(store, community);
}

/** The link stays until the community has confirmed what is pending, these withdrawals included. */
export async function startLeaving(
  store: Store,
  community: string,
  parting: LeavingChoice,
): Promise<void> {
  if (store.memberships.every(({ id, leaving }) => leaving || id === community)) {
    throw new Error('An archivelet needs one community');
  }
  await store.write((writer) => changeMembership(writer, community, { leaving: parting }));
  await leaveIfSettled(store, community);
}
