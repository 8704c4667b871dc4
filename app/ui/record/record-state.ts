import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { StoredRecord } from '../../store/database.ts';
import { isPending } from '../../store/safety.ts';
import type { Store } from '../../store/store.ts';
import { formatCount } from '../wording/formats.ts';

/** How the record stands with the portal. */
export function stateBadge(store: Store, record: StoredRecord): TemplateResult {
  const { withdrawn } = record.item;
  if (!isPending(store, record)) {
    return withdrawn
      ? html`<span class="badge">${msg('Withdrawn')}</span>`
      : html`<span class="badge good">${msg('In the portal')}</span>`;
  }
  const change = store.receipts.has(record.id) ? msg('Change pending') : msg('Publication pending');
  return html`<span class="badge caution">${withdrawn ? msg('Withdrawal pending') : change}</span>`;
}

export function describeReads(reads: number): string {
  return reads === 1 ? msg('1 read') : msg(str`${formatCount(reads)} reads`);
}
