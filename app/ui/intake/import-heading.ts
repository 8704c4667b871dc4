// The top of the preview: what the import comes to, and the buttons that decide on it.
import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Batch } from '../../import/batch.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatCount } from '../wording/formats.ts';
import { storeBatch } from './batch-storing.ts';
import { additionsIn, hasWork, type Preview } from './preview.ts';

function tally({ bibliographies, decisions }: Batch, preview: Preview): TemplateResult {
  const { changes, duplicates } = preview;
  const counts: [string, number][] = [
    [msg('To be added'), additionsIn(preview)],
    [msg('To be changed'), changes.length],
    [
      msg('Duplicates left out'),
      duplicates.filter(({ entry }) => !decisions.apart.has(entry.key)).length,
    ],
    [msg('Unreadable'), bibliographies.reduce((sum, { unreadable }) => sum + unreadable.length, 0)],
  ];
  const shown = counts.filter(([, count], place) => count > 0 || place === 0);
  return html`<dl class="row">
    ${shown.map(
      ([term, count]) =>
        html`<div>
          <dt class="small muted">${term}</dt>
          <dd>${formatCount(count)}</dd>
        </div>`,
    )}
  </dl>`;
}

function cancel({ intake, navigation, notices, store }: Archivelet, { drafts }: Batch): void {
  intake.update({ batch: undefined });
  navigation.replace({ view: 'library' });
  const text = [...drafts.values()].some((id) => store.drafts.has(id))
    ? msg('No entry was imported. Files that matched no entry stay as drafts.')
    : msg('Nothing was imported.');
  notices.add({ tone: 'good', text });
}

function adviceOn({ bibliographies }: Batch, { changes, closings, plan }: Preview): string {
  if (changes.length + closings.length + plan.withheld.length + plan.removed.length > 0) {
    return msg('Some of this belongs to works in your library. None of them has changed yet.');
  }
  if (bibliographies.length > 0 && plan.outcomes.length === 0) return msg('Nothing is public yet.');
  return bibliographies.length > 0
    ? msg('Nothing is public yet. Drop PDFs here, and each joins its entry.')
    : msg('Each file has become a private draft. Open any of them to check what was filled in.');
}

export function importHeading(
  archivelet: Archivelet,
  batch: Batch,
  preview: Preview,
): TemplateResult {
  const { store, intake } = archivelet;
  const any = hasWork(preview);
  // Until a recovery has ended, no one can tell what is a duplicate.
  const idle = !any || store.recovering || intake.waiting.size + intake.remapping.size > 0;
  const cancellable =
    !any || batch.unstored || preview.changes.length + preview.closings.length > 0;
  return html`<div class="stack">
    <div class="stack tight">
      <h1 tabindex="-1">${msg('Import')}</h1>
      <p class="muted">${adviceOn(batch, preview)}</p>
    </div>
    ${batch.bibliographies.length > 0 ? tally(batch, preview) : nothing}
    <div class="row">
      <button
        class="primary"
        ?disabled=${idle}
        @click=${() => storeBatch(archivelet, preview, true)}
      >
        ${msg('Publish all')}
      </button>
      <button ?disabled=${idle} @click=${() => storeBatch(archivelet, preview, false)}>
        ${msg('Keep as drafts')}
      </button>
      ${cancellable ? html`<button class="quiet" @click=${() => cancel(archivelet, batch)}>${msg('Cancel')}</button>` : nothing}
    </div>
  </div>`;
}
