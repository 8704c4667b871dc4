import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { changeDraft } from '../../../core/archivelet/drafts.ts';
import {
  FileRefused,
  type StagedFile,
  stageFile,
  withFiles,
} from '../../../core/archivelet/files.ts';
import { withInheritedAccess } from '../../../core/archivelet/inherited-access.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import type { Draft } from '../../../core/archivelet/tables.ts';
import { needOf } from '../../../core/community.ts';
import { canEnd, type FileEntry } from '../../../core/record.ts';
import { needNote } from '../forms/fields.ts';
import { filePicker } from '../forms/file-picker.ts';
import { fileRow } from '../record/file-row.ts';
import type { ArchiveletElement } from '../state/archivelet-element.ts';
import { describeFileFailure } from '../wording/failures.ts';
import { describeFileTypes, describeProblem } from '../wording/problems.ts';
import { type DraftForm, isWithin } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';
import { earlierVersions } from './earlier-versions.ts';
import { FileAccess } from './file-access.ts';
import { withAttached } from './file-placing.ts';
import { isLinkOnly } from './holder-field.ts';

/** A draft's files, with the means to attach and remove them. */
export class FileFields {
  readonly access: FileAccess;
  readonly #editor: ArchiveletElement;
  /** The latest first. A file that is attached afterwards may be meant to replace one. */
  readonly #removed: FileEntry[] = [];
  #attaching = 0;

  constructor(editor: ArchiveletElement) {
    this.#editor = editor;
    this.access = new FileAccess(editor);
  }

  get busy(): boolean {
    return this.#attaching > 0;
  }

  attach(form: DraftForm, chosen: File[]): void {
    void this.#editor.archivelet.write(() => this.#attach(form, chosen));
  }

  render(form: DraftForm): Part {
    const { profile } = form;
    const { files, embargo, metadata } = form.draft.version;
    const need = needOf(profile, 'files', metadata.type);
    // No file is ever published unseen.
    if (files.length === 0 && need === 'hidden') return nothing;
    const problems = form.problems
      .filter((problem) => isWithin(problem, 'files') && !problem.path.endsWith('.embargo'))
      .map((problem) => {
        const file = files[Number(problem.path.split('.')[1])];
        return html`<p class="problem" tabindex="-1">
          ${file ? `${file.name}: ` : nothing}${describeProblem(problem, profile)}
        </p>`;
      });
    const absence =
      need === 'required'
        ? msg('There is no file yet.')
        : msg('There is no file. Readers will see the description alone.');
    const rule = profile.fileTypes.length > 0 ? describeFileTypes(profile) : nothing;
    return html`<section class="stack">
      <div class="ruled row">
        <h2>${msg('Files')}</h2>
        ${needNote(need)}
      </div>
      ${
        files.length > 0
          ? html`<ul class="files">
              ${files.map((file, index) => this.#row(form, file, index))}
            </ul>`
          : html`<p class="muted">${absence}</p>`
      }
      ${problems} ${embargo ? nothing : earlierVersions(this.#editor.archivelet, form.draft)}
      <div class="row">
        ${filePicker({ label: msg('Attach files'), multiple: true, look: 'compact', onFiles: (chosen) => this.attach(form, chosen) })}
        <span class="small muted" aria-live="polite">${this.busy ? msg('Reading…') : rule}</span>
      </div>
    </section>`;
  }

  #row(form: DraftForm, file: FileEntry, index: number): TemplateResult {
    const { archivelet } = this.#editor;
    const others = (files: FileEntry[]): FileEntry[] =>
      files.filter(({ sha256 }) => sha256 !== file.sha256);
    const lead = async (): Promise<void> => {
      await archivelet.write(() => this.#change(form, (files) => [file, ...others(files)]));
      form.focusOn('.files a');
    };
    const remove = async (): Promise<void> => {
      // A blob stays readable for as long as the page holds it.
      const bytes = await archivelet.store.file(file.sha256);
      await this.#change(form, others);
      this.#removed.unshift(file);
      this.access.forget(file);
      const back = (files: FileEntry[]): FileEntry[] =>
        files.toSpliced(index, 0, ...withFiles(files, [file]).slice(files.length));
      form.offerUndo(msg(str`“${file.name}” is removed.`), () =>
        archivelet.write(() => this.#change(form, back, bytes && [{ entry: file, bytes }])),
      );
      form.focusOn('.picker input');
    };
    const button = (label: string, onClick: () => unknown): TemplateResult =>
      html`<button class="quiet compact" aria-description=${file.name} @click=${onClick}>
        ${label}
      </button>`;
    return fileRow(
      archivelet.store,
      file,
      html`<div>
          ${index > 0 ? button(msg('Put first'), lead) : nothing} ${this.access.button(form, file)}
          ${button(msg('Remove file'), () => archivelet.write(remove))}
        </div>
        ${this.access.fields(form, file, index)}`,
    );
  }

  async #change(
    form: DraftForm,
    change: (files: FileEntry[]) => FileEntry[],
    added: StagedFile[] = [],
  ): Promise<void> {
    form.clearProblems('files');
    const changed = (draft: Draft): Draft => ({
      ...draft,
      version: { ...draft.version, files: change(draft.version.files) },
    });
    const { store, autosave } = this.#editor.archivelet;
    // A file's access that is still on its way must reach the file, and any that replaces it.
    if (!(await autosave.flush())) throw autosave.failure?.error;
    return changeDraft(store, form.draft.id, changed, added);
  }

  async #attach(form: DraftForm, chosen: File[]): Promise<void> {
    const { store, notices } = this.#editor.archivelet;
    const { profile } = form;
    this.#attaching++;
    this.#editor.requestUpdate();
    for (const file of chosen) {
      try {
        const staged = await stageFile(file, profile);
        const { recordId, newVersion, version } = form.latest();
        const published = contentOf(store.records.get(recordId))?.files ?? [];
        const { embargo } = version;
        const heldAlone = canEnd(embargo) && !isLinkOnly(store, form.latest());
        const entryAmong = (files: FileEntry[]): FileEntry =>
          withInheritedAccess(staged.entry, [...files, ...this.#removed, ...published], {
            embargo,
            heldAlone,
          });
        const place = (files: FileEntry[]): FileEntry[] =>
          withAttached(files, entryAmong(files), published, newVersion);
        const limit = Math.max(profile.maxFiles, version.files.length);
        if (place(version.files).length > limit) throw new FileRefused('count', profile);
        await this.#change(form, place, [staged]);
        if (entryAmong(version.files).embargo) {
          const text = msg(
            str`“${file.name}” starts out closed, since it may replace a closed file. Its Access can open it.`,
          );
          notices.add({ tone: 'good', text });
        }
      } catch (error) {
        notices.add({ tone: 'bad', text: describeFileFailure(file.name, error) });
      }
    }
    this.#attaching--;
    this.#editor.requestUpdate();
  }
}
