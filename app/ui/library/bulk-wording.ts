import { msg, str } from '@lit/localize';
import type { BulkEdit } from '../../../core/archivelet/bulk-edit.ts';
import type { Refusal } from '../../../core/archivelet/bulk-refusals.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import { isReviewed } from '../../../core/archivelet/moderation.ts';
import { targetsOf } from '../../../core/archivelet/publishing.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import { nameOf } from '../wording/community-names.ts';
import { describeModeration } from '../wording/moderation.ts';
import { formatCount } from '../wording/formats.ts';
import { titleOf } from '../wording/vocabulary.ts';

const TITLES_SHOWN = 3;

function describeRefusal(store: Store, refusal: Refusal): string {
  if (refusal.reason === 'problems') {
    const { problems, community } = refusal;
    const why = describeModeration(
      { kind: 'invalid', problems },
      store.profileOf(community),
    ).why.join(' ');
    const membership = store.memberships.length > 1 && store.membership(community);
    return membership ? msg(str`${nameOf(store, membership)}: ${why}`) : why;
  }
  return {
    gone: msg('A draft that has been published or discarded meanwhile is not changed.'),
    withdrawn: msg('A withdrawn record stays as it is.'),
    changed: msg('This field has changed again since.'),
    clash: msg('Draft and record disagree on this field. Open the draft and decide first.'),
    draft: msg(
      'A draft of the record changes this field too. Select both, or finish the draft first.',
    ),
    foreign: msg(
      'A community shows a change that you did not make. Open the record and decide first.',
    ),
    corrected: msg('A reviewer has corrected this field. Open the record to see how.'),
    recovering: msg('This browser is still catching up with the portal.'),
    unasked: msg('The community does not ask this field of such a work.'),
  }[refusal.reason];
}

function namesOf({ drafts, records }: Store, ids: string[]): string {
  const titles = ids.slice(0, TITLES_SHOWN).flatMap((id) => {
    const version = drafts.get(id)?.version ?? contentOf(records.get(id));
    return version ? msg(str`“${titleOf(version.metadata)}”`) : [];
  });
  const first = titles.join(', ');
  return first && ids.length > titles.length ? msg(str`${first} and others`) : first;
}

/** A line for each reason, with how many it leaves out and which. */
export function describeRefusals(store: Store, { refused }: BulkEdit): string[] {
  const byReason = new Map<string, { refusal: Refusal; ids: string[] }>();
  for (const [id, refusal] of refused) {
    const key = JSON.stringify(refusal);
    const group = byReason.get(key) ?? { refusal, ids: [] };
    group.ids.push(id);
    byReason.set(key, group);
  }
  return [...byReason.values()].map(({ refusal, ids }) => {
    const [count, names, why] = [
      formatCount(ids.length),
      namesOf(store, ids),
      describeRefusal(store, refusal),
    ];
    return names
      ? msg(str`Left out: ${count} (${names}). ${why}`)
      : msg(str`Left out: ${count}. ${why}`);
  });
}

/** What the edit would do, apart from what it leaves out. */
export function describePlan(store: Store, { changed, unchanged }: BulkEdit): string[] {
  const records = [...changed.keys()].flatMap((id) => store.records.get(id) ?? []);
  const reviewed = records.filter((record) =>
    targetsOf(store, record).some((id) => isReviewed(store, id, record.id)),
  ).length;
  const drafts = changed.size - records.length;
  return [
    records.length > 0 &&
      msg(str`Records that change and are published at once: ${formatCount(records.length)}.`),
    reviewed > 0 &&
      msg(str`Of these, readers see ${formatCount(reviewed)} changed only after a review.`),
    drafts > 0 && msg(str`Drafts that change and stay drafts: ${formatCount(drafts)}.`),
    unchanged.size > 0 && msg(str`Already as you want them: ${formatCount(unchanged.size)}.`),
  ].filter((line) => line !== false);
}
