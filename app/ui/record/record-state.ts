import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { isWithdrawalConfirmed } from '../../../core/archivelet/citation.ts';
import { moderationStatusOf } from '../../../core/archivelet/moderation.ts';
import { isUnderway } from '../../../core/archivelet/safety.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import type { StoredRecord } from '../../../core/archivelet/tables.ts';
import { placementBadge } from '../communities/record-summary.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { isUnchecked } from '../status/safety-notes.ts';
import { formatCount } from '../wording/formats.ts';
import { describeModeration } from '../wording/moderation.ts';

export function isWithdrawalPending(store: Store, record: StoredRecord): boolean {
  const { id, item } = record;
  if (!item.withdrawn || !isUnderway(store, record)) return false;
  return !isWithdrawalConfirmed(item, store.receipts.get(id));
}

/** How the record stands with the portal. */
export function stateBadge({ store, link }: Archivelet, record: StoredRecord): TemplateResult {
  const { withdrawn } = record.item;
  // A blocked archivelet gets no receipts, so those that it has are out of date.
  if (link.blocked && !withdrawn)
    return html`<span class="badge bad">${msg('Hidden from readers')}</span>`;
  const placement = placementBadge(store, record);
  if (placement) return placement;
  const status = moderationStatusOf(store, record);
  if (status) {
    const { label } = describeModeration(status, store.profile);
    return html`<span class="badge ${status.kind === 'review' ? '' : 'bad'}">${label}</span>`;
  }
  if (!isUnderway(store, record)) {
    return withdrawn
      ? html`<span class="badge">${msg('Withdrawn')}</span>`
      : html`<span class="badge good">${msg('In the portal')}</span>`;
  }
  if (!withdrawn && isUnchecked(store, record.communities)) {
    return html`<span class="badge caution">${msg('Not yet checked')}</span>`;
  }
  const change = store.receipts.has(record.id) ? msg('Change pending') : msg('Publication pending');
  return html`<span class="badge caution"
    >${isWithdrawalPending(store, record) ? msg('Withdrawal pending') : change}</span
  >`;
}

export function describeReads(reads: number): string {
  return reads === 1 ? msg('1 read') : msg(str`${formatCount(reads)} reads`);
}
