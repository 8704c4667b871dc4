import { type Item, withoutSeal } from '../record.ts';
import { descends } from '../revision.ts';
import { isStricter } from '../vocabulary.ts';
import { authoredContent, project } from './library.ts';
import { isServedAs, onlyEndsEmbargo } from './publications.ts';
import { type Given, keepAsDrafts, reconcile, replace } from './reconciling.ts';
import { unseal } from './seal.ts';
import { isOnlyIn, isOverruled, standingAfter } from './standing.ts';
import { type Authored, keyIn, type Membership, type StoredRecord } from './tables.ts';
import { isFirstCommunity, mayLackSeals, withheldFrom, withOwnHolding } from './unsealed.ts';
import type { Writer } from './writer.ts';

/** A sealed revision takes the place of one that only a community vouched for. */
function takeSealed(writer: Writer, community: string, theirs: Authored, held: Item): void {
  const ours = writer.get('records', theirs.item.id);
  if (!ours) return replace(writer, ours, theirs);
  // Arc takes no revision that it has overruled. Its word counts where no other community is touched.
  const overruled = isOverruled(ours.item, held) && isOnlyIn(community, ours, theirs);
  if (overruled && ours.item.withdrawn && !held.withdrawn) return replace(writer, ours, theirs);
  if (onlyEndsEmbargo(ours.item, theirs.item)) return replace(writer, ours, theirs);
  if (!ours.unproven) return reconcile(writer, theirs);
  if (!descends(theirs.item, ours.item)) {
    const [source = ''] = ours.communities;
    const there = writer.get('publications', keyIn(source, ours.id));
    const from = theirs.item.lineage.revision;
    if (source === community) keepAsDrafts(writer, ours, theirs.item);
    else if (there) writer.put('publications', { ...there, foreign: true, from });
  }
  replace(writer, ours, theirs);
}

/** A revision with no seal joins the library only where that touches no other community. */
function takeUnsealed(writer: Writer, membership: Membership, held: Item): void {
  const { id: community } = membership;
  const ours = writer.get('records', held.id);
  const theirs = (): Given => ({
    item: withOwnHolding(writer, withoutSeal(held)),
    communities: [community],
    unproven: { withheld: withheldFrom(writer, community, held) },
  });
  if (!ours) return mayLackSeals(writer, membership) ? replace(writer, ours, theirs()) : undefined;
  if (ours.item.seal) return;
  if (isOnlyIn(community, ours)) {
    if (!isServedAs(ours.item, held)) reconcile(writer, theirs());
  } else if (ours.unproven && isFirstCommunity(writer, membership)) {
    // The other community merely answered first. It is served nothing, not even a withdrawal.
    for (const other of ours.communities) writer.remove('publications', keyIn(other, ours.id));
    replace(writer, undefined, theirs());
  }
}

/**
 * The archivelet's setting travels between devices in the records that follow it. One that this
 * device has not seen before may be older than a setting made here, so it counts only while the
 * device is behind, and after a backup only if it is the stricter.
 */
function followSetting(
  writer: Writer,
  { behind }: Membership,
  before: StoredRecord | undefined,
  id: string,
): void {
  const after = writer.get('records', id);
  if (!after || after.item === before?.item || after.item.withdrawn) return;
  const { caching, inheritsCaching } = after.item.content;
  const stricter = isStricter(caching, writer.settings.caching);
  // A device that never saw the setting made here cannot have meant to loosen it.
  if (before && !stricter && !descends(after.item, before.item)) return;
  // The setting holds in every community, so an unsealed revision from one does not change it.
  if (!inheritsCaching || (after.unproven && writer.memberships.length > 1)) return;
  const known = authoredContent(before)?.caching;
  const changed = known !== undefined && known !== caching;
  if (changed || (behind && stricter)) return writer.putSettings({ caching });
  if (behind !== 'recovering' || caching === writer.settings.caching) return;
  // Records disagree where a stricter setting had yet to reach them all.
  const objects = ({ item }: StoredRecord): boolean =>
    !item.withdrawn && item.content.inheritsCaching && isStricter(item.content.caching, caching);
  if (!writer.all('records').some(objects)) writer.putSettings({ caching });
}

/**
 * Takes in the revision that one community's Arc holds. The author's own, which has a seal, joins
 * the library and so reaches every community. Any other holds in this community alone.
 */
export function adopt(writer: Writer, membership: Membership, held: Item): void {
  const { id: community } = membership;
  const ours = writer.get('records', held.id);
  const sealed = unseal(held, writer.settings.secrets);
  if (sealed) takeSealed(writer, community, sealed, held);
  else takeUnsealed(writer, membership, held);
  followSetting(writer, membership, ours, held.id);
  const record = writer.get('records', held.id);
  if (!record) return;
  const { standing, diverged } = standingAfter(writer, record, community, held, sealed);
  if (diverged) keepAsDrafts(writer, { item: held, communities: [community] }, record.item);
  if (standing) project(writer, record, new Map([[community, standing]]));
}
