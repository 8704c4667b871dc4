import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { needsDecision } from '../../store/drafts.ts';
import type { Store } from '../../store/store.ts';
import { describeReads, stateBadge } from '../record/record-state.ts';
import type { Archivelet } from '../state/archivelet.ts';
import type { Route } from '../state/navigation.ts';
import { citation } from './citation.ts';
import type { Row } from './shelves.ts';

export function routeTo({ shelf, id }: Row): Route {
  return { view: shelf === 'drafts' ? 'draft' : 'record', id };
}

function standing(store: Store, row: Row): TemplateResult {
  if (row.shelf !== 'drafts') {
    const reads = row.shelf === 'published' && store.receipts.get(row.id)?.reads;
    return html`${stateBadge(store, row.record)}${reads ? html`<span>${describeReads(reads)}</span>` : nothing}`;
  }
  if (needsDecision(row.draft, store.records.get(row.draft.recordId))) {
    return html`<span class="badge caution">${msg('Needs your decision')}</span>`;
  }
  const edits = store.records.has(row.draft.recordId);
  return html`<span class="badge"
    >${edits ? msg('Changes to a record') : msg('Only in this browser')}</span
  >`;
}

export function libraryRow({ store, autosave }: Archivelet, row: Row): TemplateResult {
  const { metadata } = autosave.draft(row.id)?.version ?? row.version;
  return citation({ metadata, id: row.id, route: routeTo(row), aside: standing(store, row) });
}
