import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { LICENCES, licenceChoices } from '../../../core/vocabulary.ts';
import { type Choice, selectField, textArea } from '../forms/fields.ts';
import { languageName } from '../wording/formats.ts';
import { typeLabels } from '../wording/vocabulary.ts';
import {
  allowedAmong,
  dateHint,
  type DraftForm,
  metadataChoice,
  metadataField,
  metadataText,
  type Part,
  shows,
} from './draft-form.ts';
import { extraFields } from './extra-fields.ts';

function licenceField(form: DraftForm): Part {
  const { licence } = form.draft.version.metadata;
  const { licences, fields } = form.profile;
  const known = licences.length > 0 ? LICENCES : licenceChoices(licence);
  const choices = known.map(({ id, label }): Choice => [id, label]);
  const hint =
    licence || fields.licence === 'required'
      ? msg('A licence cannot be taken back from those who received it.')
      : msg('Readers must ask you before reusing it.');
  const blank = msg('All rights reserved');
  return metadataChoice(form, 'licence', allowedAmong(choices, licences, licence), { blank, hint });
}

export function descriptionFields(
  form: DraftForm,
  languages: Choice[],
  subjects: Part,
): TemplateResult {
  const { language, type } = form.draft.version.metadata;
  const listed = language === '' || languages.some(([tag]) => tag === language);
  const unlisted: Choice[] = listed ? [] : [[language, languageName(language)]];
  const types = allowedAmong(Object.entries(typeLabels()), form.profile.types, type);
  return html`<section class="stack">
    <h2 class="ruled">${msg('Description')}</h2>
    ${shows(form, 'abstract') ? textArea({ ...metadataField(form, 'abstract'), rows: 6 }) : nothing}
    <div class="columns">
      ${metadataText(form, 'date', dateHint())}
      ${selectField({ ...metadataField(form, 'type'), choices: types })}
      ${metadataChoice(form, 'language', [...languages, ...unlisted])} ${licenceField(form)}
      ${extraFields(form)}
    </div>
    ${subjects}
  </section>`;
}
