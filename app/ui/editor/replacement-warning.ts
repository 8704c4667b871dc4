import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { changeDraft } from '../../../core/archivelet/drafts.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import { addsVersion } from '../../../core/archivelet/publishing.ts';
import type { Draft, StoredRecord } from '../../../core/archivelet/tables.ts';
import type { FileEntry } from '../../../core/record.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatList } from '../wording/formats.ts';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

/** The record's files that no version would name once this draft is published. */
function filesLost(draft: Draft, record: StoredRecord | undefined): FileEntry[] {
  const content = contentOf(record);
  if (!content) return [];
  const kept = [draft.version, ...content.earlier].flatMap(({ files }) => files);
  const dropped = content.files.filter(
    ({ sha256 }) => !kept.some((file) => file.sha256 === sha256),
  );
  return dropped.length > 0 && !addsVersion(draft, record) ? dropped : [];
}

/** Stands beside Publish while publishing would delete a published file. */
export function replacementWarning(archivelet: Archivelet, form: DraftForm): Part {
  const { store } = archivelet;
  const { draft } = form;
  const lost = filesLost(draft, store.records.get(draft.recordId));
  if (lost.length === 0) return nothing;
  const names = formatList(lost.map(({ name }) => `“${name}”`));
  const keep = async (): Promise<void> => {
    await archivelet.write(() =>
      changeDraft(store, draft.id, (stored) => ({ ...stored, newVersion: true })),
    );
    form.focusOn('.actions .primary');
  };
  return html`<div class="notice caution row">
    <p id="replacement">
      ${msg(str`Publishing this edit deletes the published ${names} for good. A new version keeps what readers may have cited.`)}
    </p>
    <button class="compact" @click=${keep}>${msg('New version')}</button>
  </div>`;
}
