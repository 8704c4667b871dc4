import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { licenceChoices } from '../../../core/vocabulary.ts';
import { type Choice, selectField, textArea, textField } from '../forms/fields.ts';
import { languageName } from '../wording/formats.ts';
import { typeLabels } from '../wording/vocabulary.ts';
import { type DraftForm, metadataField, problemAt } from './draft-form.ts';

export function descriptionFields(form: DraftForm, languages: Choice[]): TemplateResult {
  const { subjects, language, licence } = form.draft.version.metadata;
  const listed = language === '' || languages.some(([tag]) => tag === language);
  const unlisted: Choice[] = listed ? [] : [[language, languageName(language)]];
  const terms = licence
    ? msg('A licence cannot be taken back from those who received it.')
    : msg('Readers must ask you before reusing it.');
  return html`<section class="stack">
    <h2 class="ruled">${msg('Description')}</h2>
    ${textArea({ ...metadataField(form, 'abstract', msg('Abstract')), rows: 6 })}
    <div class="columns">
      ${textField(metadataField(form, 'date', msg('Date'), msg('A year, month or day: 2024, 2024-03 or 2024-03-18.')))}
      ${selectField({ ...metadataField(form, 'type', msg('Type')), choices: Object.entries(typeLabels()) })}
      ${selectField({ ...metadataField(form, 'language', msg('Language')), choices: [['', msg('Not stated')], ...languages, ...unlisted] })}
      ${selectField({
        ...metadataField(form, 'licence', msg('Licence'), terms),
        choices: [
          ['', msg('All rights reserved')],
          ...licenceChoices(licence).map(({ id, label }): Choice => [id, label]),
        ],
      })}
    </div>
    ${textArea({
      id: 'subjects',
      label: msg('Subjects'),
      hint: msg('One on each line.'),
      rows: 2,
      filled: form.draft.filled.includes('subjects'),
      value: subjects.join('\n'),
      problem: problemAt(form, 'metadata.subjects'),
      onInput: (text) =>
        form.edit('metadata.subjects', { metadata: { subjects: text.split('\n') } }),
    })}
  </section>`;
}
