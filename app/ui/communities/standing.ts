import { msg, str } from '@lit/localize';
import { Memo } from '../../../core/archivelet/memo.ts';
import { type Safety, safetyOf } from '../../../core/archivelet/safety.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { describeLink, type LinkWording } from '../wording/link.ts';
import { formatCount } from '../wording/formats.ts';

/** Each community's safety. Working it out reads every record, so it is kept until one changes. */
export class SafetyCache {
  readonly #memos = new Map<string, Memo<Safety>>();

  in(store: Store, community: string): Safety {
    const memo = this.#memos.get(community) ?? new Memo<Safety>();
    this.#memos.set(community, memo);
    const { publications, receipts, files } = store.editions;
    const inputs = [
      publications,
      receipts,
      files,
      store.membership(community),
      store.profileOf(community),
    ];
    return memo.of(inputs, () => safetyOf(store, community));
  }
}

/** Whether a community that something waits for is connected. */
export function isTransferring(
  { store, link, writingPublicly }: Archivelet,
  safeties: SafetyCache,
): boolean {
  return store.memberships.some(({ id }, _index, all) => {
    const status = link.statusIn(id);
    if (status.state !== 'online' || !status.arc) return false;
    return all.length === 1 || writingPublicly || safeties.in(store, id).underway;
  });
}

function describeSafety(safety: Safety): [tone: LinkWording['tone'], text: string] {
  const { pendingRecords, heldBack, foreign, faults, underway, behind } = safety;
  if (pendingRecords > 0) {
    return ['caution', msg(str`changes to confirm: ${formatCount(pendingRecords)}`)];
  }
  if (underway) return ['caution', msg('files on their way')];
  if (foreign > 0) return ['bad', msg(str`records that differ: ${formatCount(foreign)}`)];
  if (heldBack > 0) return ['bad', msg(str`records held back: ${formatCount(heldBack)}`)];
  if (faults.length > 0) return ['bad', msg('a copy cannot be made')];
  return behind ? ['caution', msg('not yet checked')] : ['good', msg('up to date')];
}

/** The link to one community and what waits for it, on one line. */
export function describeStanding(
  { link }: Archivelet,
  community: string,
  safety: Safety,
): LinkWording {
  const wording = describeLink(link.statusIn(community));
  const [tone, text] = describeSafety(safety);
  const label = `${wording.label} · ${text}`;
  return { ...wording, tone: wording.tone === 'good' ? tone : wording.tone, label };
}
