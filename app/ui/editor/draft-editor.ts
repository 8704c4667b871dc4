import { localized, msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { jointProfile } from '../../../core/archivelet/joint-profile.ts';
import { Memo } from '../../../core/archivelet/memo.ts';
import { problemsOfDraft, publish, targetsOf } from '../../../core/archivelet/publishing.ts';
import { type Draft, isHidden } from '../../../core/archivelet/tables.ts';
import { changeDraft } from '../../../core/archivelet/drafts.ts';
import type { Profile } from '../../../core/community.ts';
import type { Problem } from '../../../core/profile-problems.ts';
import { EntryLists, entryStyles } from '../forms/entry-lists.ts';
import { fieldStyles, textArea } from '../forms/fields.ts';
import { fileStyles } from '../record/file-row.ts';
import { absentView } from '../blocks/absent-view.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import type { Notice } from '../state/notices.ts';
import { baseStyles } from '../styles.ts';
import { describeDoubts } from '../wording/doubts.ts';
import { describeProblem, fieldOf, labelOf } from '../wording/problems.ts';
import { advice } from './advice.ts';
import { clashWarning } from './clash-view.ts';
import { descriptionFields } from './description-fields.ts';
import { discard } from './discard.ts';
import { doiRequest } from './doi-request.ts';
import { type DraftForm, isWithin, metadataField } from './draft-form.ts';
import { draftNotices } from './draft-notices.ts';
import { editorStyles } from './editor-styles.ts';
import { EmbargoField } from './embargo-field.ts';
import { authorFields, tidyLists } from './entry-fields.ts';
import { FieldLayout } from './field-layout.ts';
import { MoreFields } from './more-fields.ts';
import { FileFields } from './file-fields.ts';
import { type Controls, furtherFields, hasFurtherDetails } from './further-fields.ts';
import { LookUp } from './look-up.ts';
import { replacementWarning } from './replacement-warning.ts';
import { SubjectPicker, subjectStyles } from './subject-picker.ts';

@customElement('draft-editor')
@localized()
export class DraftEditor extends ArchiveletElement {
  @property({ attribute: false }) draftId = '';
  @state() private problems: Problem[] = [];
  /** While the draft is being published or discarded, when a keystroke would have nowhere to go. */
  @state() private closing = false;
  readonly #profile = new Memo<Profile>();
  readonly #layout = new FieldLayout();
  readonly #lists = new EntryLists(this);
  readonly #moreFields = new MoreFields(this);
  readonly #files = new FileFields(this);
  readonly #subjects = new SubjectPicker(this);
  readonly #lookUp = new LookUp(this);
  readonly #embargo = new EmbargoField(this);
  #startsOpen = false;
  /** The draft's doubts, which stay in view although opening it has cleared them. */
  #doubts: Draft['doubts'];
  #lastRemoval: Notice | undefined;

  /** Attaches files that were dropped on the page. Returns false if no draft is here to take them. */
  attach(files: File[]): boolean {
    const draft = this.archivelet.autosave.draft(this.draftId);
    if (!draft || this.closing) return false;
    this.#files.attach(this.#formOf(draft), files);
    return true;
  }

  override willUpdate(): void {
    const { store, autosave } = this.archivelet;
    const draft = autosave.draft(this.draftId);
    // A record that Arc has held back opens with the fields to mend marked.
    if (!this.hasUpdated && draft && store.receipts.get(draft.recordId)?.hold?.kind === 'invalid') {
      this.problems = problemsOfDraft(store, draft);
    }
    if (draft?.doubts?.length && !this.#doubts) {
      this.#doubts = draft.doubts;
      void this.archivelet.write(() =>
        changeDraft(store, draft.id, (stored) => ({
          ...stored,
          doubts: stored.doubts?.filter(isHidden),
        })),
      );
    }
    for (const { path } of this.problems) {
      this.#layout.keep(fieldOf(path));
      this.#lists.showWhole(fieldOf(path));
    }
  }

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
    const locked = this.closing || (record !== undefined && store.recovering);
    this.#startsOpen ||= hasFurtherDetails(form, store.settings.caching);
    const controls: Controls = {
      embargo: this.#embargo.render(form),
      offer: this.#moreFields.render(form),
    };
    return html`<fieldset class="stack wide" ?disabled=${locked}>
      <div class="stack">
        <div class="stack tight">
          <h1>${record ? msg('Edit record') : msg('New record')}</h1>
          <p class="muted">
            ${msg('A draft is private, and exists only in this browser until you publish it.')}
          </p>
        </div>
        ${this.#doubts ? html`<p class="notice caution">${describeDoubts({ doubts: this.#doubts })} ${msg('Please check this draft before you publish it.')}</p>` : nothing}
        ${draftNotices(this.archivelet, draft)}
        ${textArea({ ...metadataField(form, 'title'), lang: draft.version.metadata.language, rows: 2, oneLine: true, required: true })}
        ${this.#lookUp.render(form)} ${doiRequest(store, form)}
      </div>
      ${this.#files.render(form)}
      <draft-communities .archivelet=${this.archivelet} .draft=${draft}></draft-communities>
      ${authorFields(form)} ${descriptionFields(form, this.#subjects.render(form))}
      ${furtherFields(form, store.settings.caching, this.#startsOpen, controls)}
      ${advice(store, form)} ${this.#actions(form)}
    </fieldset>`;
  }

  #formOf(draft: Draft): DraftForm {
    const { store } = this.archivelet;
    const profiles = targetsOf(store, draft).map((id) => store.profileOf(id));
    const profile = this.#profile.of([profiles.length, ...profiles], () => jointProfile(profiles));
    return {
      draft,
      profile,
      problems: this.problems,
      places: this.#layout.placesOf(draft.version.metadata, profile),
      lists: this.#lists,
      include: (field) => {
        this.#layout.keep(field);
        this.requestUpdate();
      },
      clearProblems: (path) => this.#clearProblems(path),
      edit: (path, edit) => {
        this.#clearProblems(path);
        this.archivelet.autosave.edit(draft.id, edit);
      },
      focusOn: (selector) => void this.focusOn(selector),
      offerUndo: (text, undo) => this.#moreFieldsUndo(text, undo),
      latest: () => this.archivelet.autosave.draft(draft.id) ?? draft,
    };
  }

  #moreFieldsUndo(text: string, run: () => void): void {
    const { notices } = this.archivelet;
    if (this.#lastRemoval) notices.dismiss(this.#lastRemoval);
    this.#lastRemoval = { tone: 'good', text, action: { label: msg('Undo'), run } };
    notices.add(this.#lastRemoval);
  }

  #actions(form: DraftForm): TemplateResult {
    const { draft, profile } = form;
    const { failure, hasUnsaved } = this.archivelet.autosave;
    const whole = this.problems.find(({ path }) => !labelOf(path, profile));
    const refusal = whole
      ? describeProblem(whole, profile)
      : msg('Not published yet. Please check the marked fields.');
    const saving = hasUnsaved ? msg('Saving…') : msg('Draft saved');
    return html`<div class="actions row">
      ${clashWarning(form)} ${replacementWarning(this.archivelet, form)}
      <button
        class="primary"
        aria-describedby="overwriting replacement"
        ?disabled=${this.#files.busy}
        @click=${() => this.#publish(draft)}
      >
        ${msg('Publish')}
      </button>
      <button class="quiet" @click=${() => this.#discard(draft)}>${msg('Discard draft')}</button>
      <span class="saving small muted">${failure ? msg('Not saved') : saving}</span>
      ${this.problems.length > 0 ? html`<p class="refusal problem small" role="alert">${refusal}</p>` : nothing}
    </div>`;
  }

  #clearProblems(path: string): void {
    const left = this.problems.filter((problem) => problem.path && !isWithin(problem, path));
    // A new array would have every row of every list drawn again.
    if (left.length < this.problems.length) this.problems = left;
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

  async #publish(draft: Draft): Promise<void> {
    const { id, recordId, version } = draft;
    const { store, autosave, navigation } = this.archivelet;
    const days = [...this.#files.access.problems(draft), ...this.#embargo.problems(draft)];
    if (days.length > 0) return this.#refuse(days);
    // Problems count the entries of a list without its empty rows, so those go first.
    autosave.edit(id, { metadata: tidyLists(version.metadata) });
    const { moves } = navigation;
    let problems: Problem[] = [];
    this.closing = true;
    await this.archivelet.writePublicly(async () => {
      if (!(await autosave.flush())) return;
      problems = (await publish(store, [id])).get(id) ?? [];
      if (problems.length > 0 || navigation.moves !== moves) return;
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

  static override styles = [
    baseStyles,
    fieldStyles,
    fileStyles,
    entryStyles,
    subjectStyles,
    editorStyles,
  ];
}
