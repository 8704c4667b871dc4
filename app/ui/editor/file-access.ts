import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Draft } from '../../../core/archivelet/tables.ts';
import type { Problem } from '../../../core/profile-problems.ts';
import { embargoOn, type FileEntry, NO_END } from '../../../core/record.ts';
import { type Choice, selectField } from '../forms/fields.ts';
import type { ArchiveletElement } from '../state/archivelet-element.ts';
import { formatDate } from '../wording/formats.ts';
import { describeAccess } from '../wording/values.ts';
import { DayField } from './day-field.ts';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';
import { fileFault, isWholeDay, UNFINISHED } from './embargo.ts';
import { describeHolder, holderField, startsHeld } from './holder-field.ts';

/** What each choice stores at first. A day starts unfinished, so that the file is never open meanwhile. */
const EMBARGOES: Record<string, string> = { open: '', day: UNFINISHED, closed: NO_END };

function choiceOf({ embargo }: FileEntry): string {
  return !embargo ? 'open' : embargo === NO_END ? 'closed' : 'day';
}

function describeEffect({ embargo: own = '' }: FileEntry, all: string): string | undefined {
  if (all > own && all === NO_END)
    return msg('The embargo under More details keeps all files closed.');
  if (all > own && isWholeDay(all)) {
    return msg(
      str`The embargo under More details keeps all files closed until ${formatDate(all)}.`,
    );
  }
  return undefined;
}

/** When readers get each file. It stays out of sight for a file that is simply open. */
export class FileAccess {
  readonly #editor: ArchiveletElement;
  /** One for each file whose access is in view, by its hash. */
  readonly #days = new Map<string, DayField>();

  constructor(editor: ArchiveletElement) {
    this.#editor = editor;
  }

  /** What stops the draft from being published with its files' days as they are. */
  problems(draft: Draft): Problem[] {
    return draft.version.files.flatMap((file, index): Problem[] => {
      const partial = choiceOf(file) === 'day' && this.#days.get(file.sha256)?.partial;
      const faulty = partial || fileFault(this.#editor.archivelet, draft, file);
      return faulty ? [{ path: `files.${index}.embargo`, kind: 'invalid' }] : [];
    });
  }

  /** For a file that leaves the list, and with it whatever was half typed for it. */
  forget({ sha256 }: FileEntry): void {
    this.#days.delete(sha256);
  }

  /** Nothing once the fields are in view. */
  button(form: DraftForm, file: FileEntry): Part {
    if (file.embargo || this.#days.has(file.sha256)) return nothing;
    const show = (): void => {
      this.#dayOf(file);
      this.#editor.requestUpdate();
      form.focusOn(`#access-${file.sha256}`);
    };
    return html`<button class="quiet compact" aria-description=${file.name} @click=${show}>
      ${msg('Access')}
    </button>`;
  }

  fields(form: DraftForm, file: FileEntry, index: number): Part {
    const { sha256 } = file;
    const { store } = this.#editor.archivelet;
    const { version } = form.draft;
    const all = version.embargo;
    if (!file.embargo && !this.#days.has(sha256)) {
      const holder = describeHolder(store, form.draft, file);
      return all
        ? html`<p class="access small muted">${describeAccess(all)} · ${holder}</p>`
        : nothing;
    }
    const [day, id, path] = [this.#dayOf(file), `day-${sha256}`, `files.${index}.embargo`];
    const save = (embargo: string): void => form.edit(path, { access: { [sha256]: embargo } });
    const choices: Choice[] = [
      ['open', msg('Open to readers')],
      ['day', msg('Open from a day')],
      ['closed', msg('Closed, with no end')],
    ];
    const choose = (choice: string): void => {
      day.reset(id, true);
      // What is never to open has no day to miss, so it is not preselected for the portal.
      const held = choice === 'day' && startsHeld(store, form.draft, file);
      const keepsHolder =
        all !== '' ? choice !== 'closed' : Boolean(file.embargo) && choice === 'day';
      const access = { [sha256]: EMBARGOES[choice] ?? NO_END };
      form.edit(path, { access, ...(!keepsHolder && { held: { [sha256]: held } }) });
    };
    const dayField = (): TemplateResult =>
      day.render({
        id,
        label: msg('Opens on'),
        fault: fileFault(this.#editor.archivelet, form.draft, file),
        refused: form.problems.some((problem) => problem.path === path),
        saved: () =>
          form.latest().version.files.find((each) => each.sha256 === sha256)?.embargo ?? '',
        save: (given) => save(given || UNFINISHED),
      });
    return html`<div class="access fields" role="group" aria-description=${file.name}>
      ${selectField({ id: `access-${sha256}`, label: msg('Access'), hint: describeEffect(file, all), value: choiceOf(file), choices, onInput: choose })}
      ${choiceOf(file) === 'day' ? dayField() : nothing}
      ${holderField(store, form, { id: `holder-${sha256}`, files: embargoOn(file, version) ? [file] : [], day: embargoOn(file, version) })}
    </div>`;
  }

  #dayOf({ sha256 }: FileEntry): DayField {
    const day = this.#days.get(sha256) ?? new DayField(this.#editor);
    this.#days.set(sha256, day);
    return day;
  }
}
