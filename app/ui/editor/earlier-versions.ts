import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { changeDraft } from '../../../core/archivelet/drafts.ts';
import { closingEarlier, imposesEmbargo } from '../../../core/archivelet/embargo.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import { addsVersion } from '../../../core/archivelet/publishing.ts';
import type { Draft, StoredRecord } from '../../../core/archivelet/tables.ts';
import { embargoOn, type FileEntry, versionsOf } from '../../../core/record.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatList } from '../wording/formats.ts';
import type { Part } from '../blocks/part.ts';

/** The files that this draft newly closes, and that an earlier version would offer meanwhile. */
function filesLeftOpen(draft: Draft, record: StoredRecord | undefined): FileEntry[] {
  const { version, newVersion, base } = draft;
  const content = contentOf(record);
  if (!content || !(newVersion || imposesEmbargo(version, base?.version))) return [];
  const earlier = addsVersion(draft, record) ? versionsOf(content) : content.earlier;
  const closed = closingEarlier({ ...content, ...version, earlier }).earlier;
  const affected = earlier.flatMap((before, index) => {
    const after = closed[index] ?? before;
    return before.files.filter(
      (file, place) => embargoOn(after.files[place] ?? file, after) > embargoOn(file, before),
    );
  });
  return version.files.filter(
    (file) =>
      embargoOn(file, version) &&
      affected.some(
        ({ sha256, name }) => sha256 === file.sha256 || (file.embargo && name === file.name),
      ),
  );
}

/** The choice of closing those earlier versions too. */
export function earlierVersions(archivelet: Archivelet, draft: Draft): Part {
  const { store } = archivelet;
  const files = filesLeftOpen(draft, store.records.get(draft.recordId));
  if (files.length === 0) return nothing;
  const names = formatList(files.map(({ name }) => `“${name}”`));
  const choose = ({ target: { checked } }: { target: HTMLInputElement }): Promise<boolean> =>
    archivelet.write(() =>
      changeDraft(store, draft.id, (stored) => ({ ...stored, closesEarlier: checked })),
    );
  const effect = draft.closesEarlier
    ? msg(str`An earlier version also has ${names}. It will be closed there for as long as here.`)
    : msg(str`Readers can still download ${names} from an earlier version.`);
  return html`<div class="notice stack tight ${draft.closesEarlier ? '' : 'caution'}">
    <label class="row">
      <input
        type="checkbox"
        aria-describedby="earlier"
        .checked=${draft.closesEarlier}
        @change=${choose}
      />
      ${msg('Close earlier versions too')}
    </label>
    <p id="earlier" class="small">${effect}</p>
  </div>`;
}
