import { localized, msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { type Problem, tidyMetadata } from '../../../core/profile.ts';
import type { FileEntry } from '../../../core/record.ts';
import type { Draft } from '../../store/database.ts';
import { changeDraft } from '../../store/drafts.ts';
import { type StagedFile, stageFile, withFiles } from '../../store/files.ts';
import { publish } from '../../store/publishing.ts';
import { fieldStyles, textArea } from '../forms/fields.ts';
import { filePicker } from '../forms/file-picker.ts';
import { fileRow, fileStyles } from '../record/file-row.ts';
import { absentView } from '../shell/absent-view.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { describeFileFailure } from '../wording/failures.ts';
import { namedLanguages } from '../wording/formats.ts';
import { authorFields, authorStyles } from './author-fields.ts';
import { descriptionFields } from './description-fields.ts';
import { discard } from './discard.ts';
import {
  describeProblem,
  type DraftForm,
  isWithin,
  metadataField,
  problemAt,
} from './draft-form.ts';
import { draftNotices } from './draft-notices.ts';
import { editorStyles } from './editor-styles.ts';
import { furtherFields, hasFurtherDetails } from './further-fields.ts';
import { LookUp } from './look-up.ts';

@customElement('draft-editor')
@localized()
export class DraftEditor extends ArchiveletElement {
  @property({ attribute: false }) draftId = '';
  @state() private problems: Problem[] = [];
  /** While the draft is being published or discarded, when a keystroke would have nowhere to go. */
  @state() private closing = false;
  @state() private attaching = 0;
  @query('#embargo') private embargo!: HTMLInputElement;
  readonly #languages = namedLanguages();
  readonly #lookUp = new LookUp(this);
  #startsOpen = false;

  override render(): TemplateResult {
    const { store, autosave } = this.archivelet;
    const draft = autosave.draft(this.draftId);
    if (!draft) {
      return absentView(
        msg('This draft is not here'),
        msg('It has been published or discarded, or it was begun in another browser.'),
      );
    }
    const record = store.records.get(draft.recordId);
    const form = this.#formOf(draft);
    const locked = this.closing || (record !== undefined && store.settings.recovering);
    this.#startsOpen ||= hasFurtherDetails(draft);
    return html`<fieldset class="stack wide" ?disabled=${locked}>
      <div class="stack">
        <div class="stack tight">
          <h1>${record ? msg('Edit record') : msg('New record')}</h1>
          <p class="muted">
            ${msg('A draft is private, and exists only in this browser until you publish it.')}
          </p>
        </div>
        ${draftNotices(draft, record)}
        ${textArea({ ...metadataField(form, 'title', msg('Title')), rows: 2, oneLine: true, required: true })}
        ${this.#lookUp.render(form)}
      </div>
      ${this.#files(form)} ${authorFields(form)} ${descriptionFields(form, this.#languages)}
      <details ?open=${this.#startsOpen}>
        <summary>
          ${msg('More details')}
          <span class="small muted">${msg('Journal, identifiers, embargo and copies')}</span>
        </summary>
        ${furtherFields(form, store.settings.caching)}
      </details>
      ${this.#actions(draft)}
    </fieldset>`;
  }

  #formOf(draft: Draft): DraftForm {
    return {
      draft,
      problems: this.problems,
      edit: (path, edit) => {
        this.#clearProblems(path);
        this.archivelet.autosave.edit(draft.id, edit);
      },
      focusOn: (selector) => void this.focusOn(selector),
    };
  }

  #files(form: DraftForm): TemplateResult {
    const { archivelet } = this;
    const { files } = form.draft.version;
    const problem = problemAt(form, 'files');
    const row = (file: FileEntry): TemplateResult =>
      fileRow(
        archivelet.store,
        file,
        html`<button
          class="quiet compact"
          aria-description=${file.name}
          @click=${() => this.#remove(file)}
        >
          ${msg('Remove file')}
        </button>`,
      );
    return html`<section class="stack">
      <h2 class="ruled">${msg('Files')}</h2>
      ${
        files.length > 0
          ? html`<ul class="files">
              ${files.map(row)}
            </ul>`
          : html`<p class="muted">
              ${msg('There is no file. Readers will see the description alone.')}
            </p>`
      }
      ${problem ? html`<p class="problem" tabindex="-1">${problem}</p>` : nothing}
      <div class="row">
        ${filePicker({ label: msg('Attach files'), multiple: true, look: 'compact', onFiles: (chosen) => void archivelet.write(() => this.#attach(chosen)) })}
        <span class="small muted" aria-live="polite"
          >${this.attaching > 0 ? msg('Reading…') : nothing}</span
        >
      </div>
    </section>`;
  }

  #actions(draft: Draft): TemplateResult {
    const { failure, hasUnsaved } = this.archivelet.autosave;
    const whole = this.problems.find(({ path }) => !/^(metadata|files|embargo)/.test(path));
    const refusal = whole
      ? describeProblem(whole)
      : msg('Not published yet. Please check the marked fields.');
    const saving = hasUnsaved ? msg('Saving…') : msg('Draft saved');
    return html`<div class="actions row">
      <button class="primary" ?disabled=${this.attaching > 0} @click=${() => this.#publish(draft)}>
        ${msg('Publish')}
      </button>
      <button class="quiet" @click=${() => this.#discard(draft)}>${msg('Discard draft')}</button>
      <span class="saving small muted">${failure ? msg('Not saved') : saving}</span>
      ${this.problems.length > 0 ? html`<p class="refusal problem small" role="alert">${refusal}</p>` : nothing}
    </div>`;
  }

  #clearProblems(path: string): void {
    this.problems = this.problems.filter((problem) => problem.path && !isWithin(problem, path));
  }

  #changeFiles(
    change: (files: FileEntry[]) => FileEntry[],
    added: StagedFile[] = [],
  ): Promise<void> {
    this.#clearProblems('files');
    const changed = (draft: Draft): Draft => ({
      ...draft,
      version: { ...draft.version, files: change(draft.version.files) },
    });
    return changeDraft(this.archivelet.store, this.draftId, changed, added);
  }

  async #attach(chosen: File[]): Promise<void> {
    this.attaching++;
    for (const file of chosen) {
      try {
        const staged = await stageFile(file);
        await this.#changeFiles((files) => withFiles(files, [staged.entry]), [staged]);
      } catch (error) {
        this.archivelet.notices.add({ tone: 'bad', text: describeFileFailure(file.name, error) });
      }
    }
    this.attaching--;
  }

  async #remove({ sha256 }: FileEntry): Promise<void> {
    await this.archivelet.write(() =>
      this.#changeFiles((files) => files.filter((file) => file.sha256 !== sha256)),
    );
    await this.focusOn('.picker input');
  }

  async #discard(draft: Draft): Promise<void> {
    this.closing = true;
    const { store, navigation } = this.archivelet;
    const id = draft.recordId;
    const leave = (): void =>
      navigation.replace(store.records.has(id) ? { view: 'record', id } : { view: 'library' });
    await this.archivelet.write(() => discard(this.archivelet, [draft], leave));
    this.closing = false;
  }

  async #publish({ id, recordId, version }: Draft): Promise<void> {
    const { store, autosave, navigation } = this.archivelet;
    // A half-typed day reads as empty, which would release the files at once.
    if (this.embargo.validity.badInput) return this.#refuse([{ path: 'embargo', kind: 'invalid' }]);
    // Problems count authors without the empty rows, so those go first.
    autosave.edit(id, { metadata: { creators: tidyMetadata(version.metadata).creators } });
    const { visit } = navigation;
    let problems: Problem[] = [];
    this.closing = true;
    await this.archivelet.writePublicly(async () => {
      if (!(await autosave.flush())) return;
      problems = (await publish(store, [id])).get(id) ?? [];
      if (problems.length > 0 || navigation.visit !== visit) return;
      navigation.replace({ view: 'record', id: recordId });
    });
    this.closing = false;
    await this.#refuse(problems);
  }

  async #refuse(problems: Problem[]): Promise<void> {
    this.problems = problems;
    await this.updateComplete;
    this.renderRoot.querySelector('details:has([aria-invalid=true])')?.setAttribute('open', '');
    await this.focusOn('[aria-invalid=true], .problem[tabindex], .actions .primary');
  }

  static override styles = [baseStyles, fieldStyles, fileStyles, authorStyles, editorStyles];
}
