import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { needsDecision } from '../../../core/archivelet/drafts.ts';
import { moderationStatusOf } from '../../../core/archivelet/moderation.ts';
import type { Draft } from '../../../core/archivelet/tables.ts';
import { placesLine } from '../communities/record-summary.ts';
import { describeModeration, describeVisibility } from '../wording/moderation.ts';
import { describeDownloads } from '../record/pending-notice.ts';
import { describeReads, stateBadge } from '../record/record-state.ts';
import type { Archivelet } from '../state/archivelet.ts';
import type { Route } from '../state/navigation.ts';
import { citation } from './citation.ts';
import type { Row } from './rows.ts';
import { reasonToWait } from './waiting.ts';

function routeTo({ group, id }: Row): Route {
  return { view: group === 'drafts' ? 'draft' : 'record', id };
}

function standing(archivelet: Archivelet, row: Row): TemplateResult {
  const { store } = archivelet;
  if (row.group !== 'drafts') {
    const reads = row.group === 'published' && store.receipts.get(row.id)?.reads;
    return html`${stateBadge(archivelet, row.record)}${reads ? html`<span>${describeReads(reads)}</span>` : nothing}`;
  }
  if (needsDecision(row.draft, store.records.get(row.draft.recordId))) {
    return html`<span class="badge caution">${msg('Needs your decision')}</span>`;
  }
  const edits = store.records.has(row.draft.recordId);
  return html`<span class="badge"
    >${edits ? msg('Changes to a record') : msg('Only in this browser')}</span
  >`;
}

function moderationNote({ store, link }: Archivelet, row: Row): TemplateResult | typeof nothing {
  const status =
    row.group === 'published' && !link.blocked && moderationStatusOf(store, row.record);
  if (!status) return nothing;
  const [why] = describeModeration(status, store.profile).why;
  return html`<p class="small">${[describeVisibility(store, row.id), why].join(' ')}</p>`;
}

/** Why only its own Publish button publishes a draft, if that is so. */
function decisionAbout({ store }: Archivelet, draft: Draft): string | undefined {
  const record = store.records.get(draft.recordId);
  if (!needsDecision(draft, record)) return undefined;
  return record?.item.withdrawn
    ? msg('Its record is withdrawn, so it stays a draft until you open it and publish it.')
    : msg('Its record has changed too, so it stays a draft until you open it and decide.');
}

function noteOn(archivelet: Archivelet, row: Row): string | undefined {
  if (row.group !== 'drafts') {
    return archivelet.link.blocked ? undefined : describeDownloads(archivelet.store, row.record);
  }
  return decisionAbout(archivelet, row.draft) ?? reasonToWait(archivelet, row.draft);
}

export function libraryRow(archivelet: Archivelet, row: Row): TemplateResult {
  const { autosave } = archivelet;
  const { metadata } = autosave.draft(row.id)?.version ?? row.version;
  const reason = noteOn(archivelet, row);
  const places = row.group === 'drafts' ? undefined : placesLine(archivelet, row.record);
  return citation({
    metadata,
    id: row.id,
    route: routeTo(row),
    below: reason
      ? html`<p class="small">${reason}</p>`
      : (places ?? moderationNote(archivelet, row)),
    aside: standing(archivelet, row),
  });
}
