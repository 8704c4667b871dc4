import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { valueAt } from '../../../core/archivelet/field-change.ts';
import { allows } from '../../../core/archivelet/standard.ts';
import type { Need } from '../../../core/community.ts';
import { type Caching, CACHING_MODES } from '../../../core/vocabulary.ts';
import { type Choice, selectField } from '../forms/fields.ts';
import { allowedAmong } from '../forms/value-control.ts';
import { cachingEffects, cachingLabels } from '../wording/vocabulary.ts';
import { type DraftForm, needAt, problemAt, shows } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';
import { hasValue } from './field-layout.ts';
import { fieldsIn, placedFields } from './placed-fields.ts';
import { secondLanguageFields, secondLanguagePlace } from './second-language.ts';

/** The parts of the section that the editor keeps a state for. */
export interface Controls {
  embargo: TemplateResult;
  offer: Part;
}

function wants(form: DraftForm, need: Need): boolean {
  return fieldsIn(form, 'folded').some(([field]) => needAt(form, field) === need);
}

/** Whether the further fields hold something that the author should see without asking. */
export function hasFurtherDetails(form: DraftForm, usual: Caching): boolean {
  const { version, caching } = form.draft;
  return (
    fieldsIn(form, 'folded').some(([field]) => hasValue(valueAt(version.metadata, field))) ||
    Boolean(version.embargo || caching) ||
    wants(form, 'required') ||
    wants(form, 'recommended') ||
    !allows(form.profile.caching, usual)
  );
}

function cachingField(form: DraftForm, usual: Caching): TemplateResult {
  const { caching } = form.draft;
  const allowed = form.profile.caching;
  const asUsual: Choice = ['', msg(str`As usual (${cachingLabels()[usual]})`)];
  const values = allowed.length > 0 && allows(allowed, usual) ? ['', ...allowed] : allowed;
  return selectField({
    id: 'caching',
    label: msg('Copies of these files'),
    hint: cachingEffects()[caching ?? usual],
    value: caching ?? '',
    problem: problemAt(form, 'caching'),
    choices: allowedAmong([asUsual, ...Object.entries(cachingLabels())], values, caching ?? ''),
    onInput: (value) =>
      form.edit('caching', { caching: CACHING_MODES.find((mode) => mode === value) ?? null }),
  });
}

function fields(form: DraftForm, usual: Caching, { embargo, offer }: Controls): TemplateResult {
  return html`<div class="fields">
    ${placedFields(form, 'folded', ['line', 'choice'])}
    ${placedFields(form, 'folded', ['paragraphs', 'words', 'entries'])}
    ${secondLanguagePlace(form) === 'folded' ? secondLanguageFields(form) : nothing} ${embargo}
    ${cachingField(form, usual)} ${offer}
  </div>`;
}

/**
 * The fields that most papers can do without, folded away unless the community requires one.
 * `usual` is the archivelet's caching mode.
 */
export function furtherFields(
  form: DraftForm,
  usual: Caching,
  open: boolean,
  controls: Controls,
): TemplateResult {
  if (wants(form, 'required')) {
    return html`<section class="stack">
      <h2 class="ruled">${msg('More details')}</h2>
      ${fields(form, usual, controls)}
    </section>`;
  }
  const contents = shows(form, 'venue')
    ? msg('Journal, identifiers, embargo and copies')
    : msg('Embargo, copies and more');
  return html`<details ?open=${open}>
    <summary>${msg('More details')} <span class="small muted">${contents}</span></summary>
    ${fields(form, usual, controls)}
  </details>`;
}
