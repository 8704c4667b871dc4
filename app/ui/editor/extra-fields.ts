import { msg } from '@lit/localize';
import type { TemplateResult } from 'lit';
import type { ExtraField } from '../../../core/community.ts';
import { type Choice, type Field, selectField, textField } from '../forms/fields.ts';
import { allowedAmong, dateHint, type DraftForm, problemAt } from './draft-form.ts';

function extraField(
  form: DraftForm,
  { id, label, kind, need, choices }: ExtraField,
): TemplateResult {
  const { extra } = form.draft.version.metadata;
  const path = `metadata.extra.${id}`;
  const given = extra?.[id] ?? '';
  const field: Field = {
    id: `extra_${id}`,
    label,
    need,
    value: given,
    problem: problemAt(form, path),
    onInput: (value) => form.edit(path, { metadata: { extra: { ...extra, [id]: value } } }),
  };
  if (kind === 'text') return textField(field);
  if (kind === 'date') return textField({ ...field, hint: dateHint() });
  const value = choices.find((choice) => choice.toLowerCase() === given.toLowerCase()) ?? given;
  const all = [...new Set([...choices, value])].filter(Boolean).map((one): Choice => [one, one]);
  const blank: Choice = ['', need === 'required' ? msg('Choose…') : msg('Not stated')];
  return selectField({ ...field, value, choices: [blank, ...allowedAmong(all, choices, value)] });
}

/** The community's own fields. */
export function extraFields(form: DraftForm): TemplateResult[] {
  return form.profile.extraFields
    .filter(({ id, need }) => need !== 'hidden' || form.troubled.has(`extra.${id}`))
    .map((field) => extraField(form, field));
}
