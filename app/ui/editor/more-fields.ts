import { msg } from '@lit/localize';
import { html, nothing, type ReactiveElement } from 'lit';
import type { MetadataField } from '../../../core/metadata/metadata.ts';
import type { Spec } from '../../../core/metadata/spec.ts';
import { translated } from '../wording/translate.ts';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';
import { entryFormOf } from './entry-fields.ts';
import { fieldsIn } from './placed-fields.ts';
import { inSecondLanguage, secondLanguageHeading, secondLanguagePlace } from './second-language.ts';

/** The one control that leads to the fields which this type of work seldom needs. */
export class MoreFields {
  readonly #editor: ReactiveElement;
  #open = false;

  constructor(editor: ReactiveElement) {
    this.#editor = editor;
  }

  render(form: DraftForm): Part {
    const offered = fieldsIn(form, 'offered');
    const group =
      secondLanguagePlace(form) === 'offered' && offered.find(([field]) => inSecondLanguage(field));
    const fields = offered.filter((row) => row === group || !inSecondLanguage(row[0]));
    if (fields.length === 0) return nothing;
    const toggle = (): void => {
      this.#open = !this.#open;
      this.#editor.requestUpdate();
    };
    const buttons = fields.map(
      ([field, spec]) =>
        html`<button class="compact" @click=${() => this.#take(form, field, spec)}>
          ${inSecondLanguage(field) ? secondLanguageHeading() : translated(spec.label)}
        </button>`,
    );
    return html`<div class="offer stack tight">
      <p>
        <button id="offer" class="quiet compact" aria-expanded=${this.#open} @click=${toggle}>
          <span aria-hidden="true">${this.#open ? '−' : '+'}</span> ${msg('Other fields')}
        </button>
      </p>
      ${this.#open ? html`<div class="row" role="group" aria-labelledby="offer">${buttons}</div>` : nothing}
    </div>`;
  }

  #take(form: DraftForm, field: MetadataField, spec: Spec): void {
    this.#open = false;
    form.include(field);
    if (spec.kind === 'entries') form.lists.add(entryFormOf(form, field, spec));
    else form.focusOn(`#${field}`);
  }
}
