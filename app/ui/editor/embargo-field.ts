import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Draft } from '../../../core/archivelet/tables.ts';
import type { Problem } from '../../../core/profile-problems.ts';
import { type FileEntry, NO_END } from '../../../core/record.ts';
import type { ArchiveletElement } from '../state/archivelet-element.ts';
import { DayField } from './day-field.ts';
import type { DraftForm } from './draft-form.ts';
import { earlierVersions } from './earlier-versions.ts';
import { versionFault } from './embargo.ts';
import { holderField, holdersOf, startsHeld } from './holder-field.ts';

/** A file with an access of its own has its own holder too. */
function coveredIn({ version }: Draft): FileEntry[] {
  return version.files.filter(({ embargo }) => !embargo);
}

/** The embargo of all a version's files. */
export class EmbargoField {
  readonly #editor: ArchiveletElement;
  readonly #day: DayField;
  /** The holder that the author has picked. It outlasts emptying the day to type another. */
  #held: boolean | undefined;

  constructor(editor: ArchiveletElement) {
    this.#editor = editor;
    this.#day = new DayField(editor);
  }

  /** What stops the draft from being published with the field as it is. */
  problems(draft: Draft): Problem[] {
    const faulty = this.#day.partial || versionFault(this.#editor.archivelet, draft);
    return faulty ? [{ path: 'embargo', kind: 'invalid' }] : [];
  }

  render(form: DraftForm): TemplateResult {
    const { archivelet } = this.#editor;
    const { embargo } = form.draft.version;
    const clear = (): void => {
      this.#day.reset('embargo');
      form.edit('embargo', { embargo: '' });
      form.focusOn('#embargo');
    };
    const field = this.#day.render({
      id: 'embargo',
      label: msg('Embargo until'),
      hint:
        embargo === NO_END
          ? msg(
              'All files are closed, with no end. Give a day on which they open, or press No embargo.',
            )
          : msg('Readers see only the description until this day.'),
      fault: versionFault(archivelet, form.draft),
      refused: form.problems.some(({ path }) => path === 'embargo'),
      saved: () => form.latest().version.embargo,
      save: (day) => this.#save(form, day),
      button: embargo
        ? html`<button class="quiet compact" @click=${clear}>${msg('No embargo')}</button>`
        : undefined,
    });
    const holder = holderField(archivelet.store, form, {
      id: 'holder',
      files: embargo ? coveredIn(form.draft) : [],
      day: embargo,
      onChoice: (held) => (this.#held = held),
    });
    return html`<div class="stack tight">
      ${field}${holder}${embargo ? earlierVersions(archivelet, form.draft) : nothing}
    </div>`;
  }

  #save(form: DraftForm, embargo: string): void {
    const [{ store }, draft] = [this.#editor.archivelet, form.latest()];
    const closed = embargo && !draft.version.embargo ? coveredIn(draft) : [];
    const held = holdersOf(closed, (file) => this.#held ?? startsHeld(store, draft, file));
    form.edit('embargo', { embargo, held });
  }
}
