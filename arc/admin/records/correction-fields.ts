import { type FieldKey, ownIdOf, specAt, valueAt } from '../../../core/archivelet/field-change.ts';
import { needOf, RULED_FIELDS } from '../../../core/community.ts';
import { isBlank, type MetadataField } from '../../../core/metadata/metadata.ts';
import { type EntriesSpec, isFor, type PlainSpec } from '../../../core/metadata/spec.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { input, select, textArea } from '../../web/form-fields.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';
import { keysOf, rowsOf, type Sheet } from './correction-values.ts';
import { labelOf } from './description.ts';

type PartName = keyof Messages['correction']['parts'];

function control(
  context: AdminContext,
  key: FieldKey,
  spec: PlainSpec,
  field: { name: string; label: string },
  mayBeEmpty = !spec.needed,
): Markup {
  const { t } = context;
  const attributes = { dir: 'auto' };
  if (spec.kind === 'line') return input(context, { ...field, attributes });
  if (spec.kind !== 'choice')
    return textArea(context, { ...field, attributes: { ...attributes, rows: 8 } });
  const choices = Object.entries(spec.choices).map(([id, english]): [string, string] => [
    id,
    id === 'organisation' ? t.correction.organisation : t.choice(key as MetadataField, id, english),
  ]);
  const none = key === 'licence' ? t.record.allRights : '—';
  return select(context, field, {
    ...(mayBeEmpty && { '': none }),
    ...Object.fromEntries(choices),
  });
}

function hasMistake({ mistakes }: AdminContext, name: string): boolean {
  return Object.keys(mistakes).some((each) => each === name || each.startsWith(`${name}.`));
}

function entries(context: AdminContext, sheet: Sheet, key: FieldKey, spec: EntriesSpec): Markup {
  const { t, form, mistakes } = context;
  const [main = ''] = Object.keys(spec.parts);
  const rows = rowsOf(sheet, key).map((row) => {
    const prefix = `${key}.${row}`;
    const text = form.line(`${prefix}.${main}`);
    const parts = Object.entries(spec.parts).map(([part, partSpec]) => {
      const field = { name: `${prefix}.${part}`, label: t.correction.parts[part as PartName] };
      return control(context, key, partSpec, field, true);
    });
    const place = input(context, {
      name: `${prefix}.place`,
      label: t.correction.place,
      attributes: { type: 'number', min: 1 },
    });
    return html`<details class="entry-row" ${hasMistake(context, prefix) && 'open'}>
      <summary>${row + 1}. ${text || html`<em>${t.correction.add}</em>`}</summary>
      <div class="columns">${parts} ${place}</div>
    </details>`;
  });
  return html`<fieldset class="field">
    <legend>${labelOf(t, key, sheet.profile)}</legend>
    <p class="hint">${t.correction.removeHint(t.correction.parts[main as PartName])}</p>
    ${mistakes[key] && html`<p class="mistake">${mistakes[key]}</p>`} ${rows}
  </fieldset>`;
}

function fieldOf(context: AdminContext, sheet: Sheet, key: FieldKey): Markup {
  const { t } = context;
  const spec = specAt(key);
  const field = { name: key, label: labelOf(t, key, sheet.profile) };
  if (spec.kind === 'entries') return entries(context, sheet, key, spec);
  if (spec.kind === 'words') return textArea(context, { ...field, hint: t.correction.oneEachLine });
  const own = sheet.profile.extraFields.find(({ id }) => id === ownIdOf(key));
  if (own?.kind !== 'choice') return control(context, key, spec, field);
  // The record's value stays a choice, also if the profile has dropped it.
  const choices = ['', ...own.choices, valueAt(sheet.metadata, key) as string];
  return select(context, field, Object.fromEntries(choices.map((each) => [each, each || '—'])));
}

/** Those that have a value or are asked of this type of work come first, and the rest fold away. */
export function correctionFields(context: AdminContext, sheet: Sheet): Fragment {
  const { metadata, profile } = sheet;
  const comesFirst = (key: FieldKey): boolean => {
    const ruled = RULED_FIELDS.find((each) => each === key);
    const need = ruled && needOf(profile, ruled, metadata.type);
    const isAsked =
      need === 'required' || (need !== 'hidden' && isFor(specAt(key).first, metadata.type));
    return isAsked || ownIdOf(key) !== undefined || !isBlank(valueAt(metadata, key));
  };
  const keys = keysOf(sheet);
  const folded = keys.filter((key) => !comesFirst(key));
  const isOpen = folded.some((key) => hasMistake(context, key) || context.form.text(key));
  return html`${keys.filter(comesFirst).map((key) => fieldOf(context, sheet, key))}
    <details class="more" ${isOpen && 'open'}>
      <summary>${context.t.correction.more}</summary>
      ${folded.map((key) => fieldOf(context, sheet, key))}
    </details>`;
}
