import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';
import { ownFields, placedFields } from './placed-fields.ts';
import { secondLanguageFields, secondLanguagePlace } from './second-language.ts';

/** The fields that this type of work needs. `subjects` is the picker, where a community lists them. */
export function descriptionFields(form: DraftForm, subjects: Part | undefined): TemplateResult {
  return html`<section class="stack">
    <h2 class="ruled">${msg('Description')}</h2>
    <div class="fields">
      ${placedFields(form, 'first', ['paragraphs', 'line', 'choice'])} ${ownFields(form)}
      ${placedFields(form, 'first', ['words', 'entries'], { subjects })}
      ${secondLanguagePlace(form) === 'first' ? secondLanguageFields(form) : nothing}
    </div>
  </section>`;
}
