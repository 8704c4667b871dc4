import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { changeDraft } from '../../../core/archivelet/drafts.ts';
import {
  closingEarlier,
  imposesEmbargo,
  puttingOffEarlier,
} from '../../../core/archivelet/embargo.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import { addsVersion } from '../../../core/archivelet/publishing.ts';
import type { Draft, StoredRecord } from '../../../core/archivelet/tables.ts';
import { type Content, embargoOn, type FileEntry, versionsOf } from '../../../core/record.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatList } from '../wording/formats.ts';
import type { Part } from '../blocks/part.ts';

/** The record with the draft as its current version, if the draft sets or moves an embargo. */
function imposedContent(draft: Draft, record: StoredRecord | undefined): Content | undefined {
  const { version, newVersion, base } = draft;
  const content = contentOf(record);
  if (!content || !(newVersion || imposesEmbargo(version, base?.version))) return undefined;
  const earlier = addsVersion(draft, record) ? versionsOf(content) : content.earlier;
  return { ...content, ...version, earlier };
}

/** Whether the draft puts off an embargo that an earlier version has too. */
function leavesOldDay(content: Content, { base }: Draft): boolean {
  const moved = puttingOffEarlier(content, base?.version.embargo).earlier;
  return content.earlier.some(({ embargo }, index) => embargo !== moved[index]?.embargo);
}

/** The files that the current version newly closes, and that an earlier one would offer meanwhile. */
function filesLeftOpen(content: Content): FileEntry[] {
  const { earlier, ...version } = content;
  const closed = closingEarlier(content).earlier;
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
  const content = imposedContent(draft, store.records.get(draft.recordId));
  if (!content) return nothing;
  const [files, isPutOff] = [filesLeftOpen(content), leavesOldDay(closingEarlier(content), draft)];
  if (files.length === 0 && !isPutOff) return nothing;
  const names = formatList(files.map(({ name }) => `“${name}”`));
  const choose = ({ target: { checked } }: { target: HTMLInputElement }): Promise<boolean> =>
    archivelet.write(() =>
      changeDraft(store, draft.id, (stored) => ({ ...stored, closesEarlier: checked })),
    );
  const onFiles = draft.closesEarlier
    ? msg(str`An earlier version also has ${names}. It will be closed there for as long as here.`)
    : msg(str`Readers can still download ${names} from an earlier version.`);
  const onDay = draft.closesEarlier
    ? msg('An earlier version has the same embargo. It will be put off there too.')
    : msg('An earlier version still opens on the old day.');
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
    <p id="earlier" class="small">
      ${files.length > 0 ? onFiles : nothing} ${isPutOff ? onDay : nothing}
    </p>
  </div>`;
}
