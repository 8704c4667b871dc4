import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { type MetadataField, specOf } from '../../../core/metadata/metadata.ts';
import { plainControl } from '../forms/value-control.ts';
import { type DraftForm, metadataField } from './draft-form.ts';
import { type Place, PLACES } from './field-layout.ts';

/** These come and go together. */
const SECOND_LANGUAGE = ['secondLanguage', 'secondTitle', 'secondAbstract'] as const;

export function inSecondLanguage(field: MetadataField): boolean {
  return SECOND_LANGUAGE.some((member) => member === field);
}

/** The group is wherever its foremost field is. */
export function secondLanguagePlace({ places }: DraftForm): Place {
  const taken = SECOND_LANGUAGE.map((field) => places.get(field));
  return PLACES.find((place) => taken.includes(place)) ?? 'hidden';
}

export function secondLanguageHeading(): string {
  return msg('Title and abstract in a second language');
}

export function secondLanguageFields(form: DraftForm): TemplateResult {
  const lang = form.draft.version.metadata.secondLanguage;
  const controls = SECOND_LANGUAGE.map((key) => {
    if (form.places.get(key) === 'hidden') return nothing;
    const field = metadataField(form, key);
    if (key === 'secondLanguage') return plainControl(specOf(key), field, form.profile);
    // Scripts find the record's own title by any label that has the word "title" in it.
    const label = key === 'secondTitle' ? msg('Heading in a second language') : field.label;
    return plainControl(specOf(key), { ...field, label, lang, width: 'whole' }, form.profile);
  });
  return html`<section class="whole list">
    <div class="caption"><h3>${secondLanguageHeading()}</h3></div>
    <div class="fields">${controls}</div>
  </section>`;
}
