import { msg, str } from '@lit/localize';
import { type FieldKey, specAt, valueAt } from '../../../core/archivelet/field-change.ts';
import { ownNeedOf, type Profile } from '../../../core/community.ts';
import { FIELD_SPECS, isBlank } from '../../../core/metadata/metadata.ts';
import { isPlain } from '../../../core/metadata/spec.ts';
import { needIn } from '../editor/field-layout.ts';
import type { Choice } from '../forms/fields.ts';
import { translated } from '../wording/translate.ts';
import type { Row } from './rows.ts';

/** The fields that are asked of one of these rows, or in which one has a value. */
export function fieldChoices(profile: Profile, rows: Row[]): Choice[] {
  const types = [...new Set(rows.map(({ version }) => version.metadata.type))];
  const isUsed = (key: FieldKey): boolean =>
    rows.some(({ version }) => !isBlank(valueAt(version.metadata, key)));
  const usual = FIELD_SPECS.filter(
    ([field]) => types.some((type) => needIn(profile, field, type) !== 'hidden') || isUsed(field),
  ).map(([field, { label }]): Choice => [field, translated(label)]);
  const own = profile.extraFields
    .filter(
      (field) =>
        types.some((type) => ownNeedOf(field, type) !== 'hidden') || isUsed(`extra.${field.id}`),
    )
    .map(({ id, label }): Choice => {
      const taken = usual.some(([, other]) => other === label);
      return [`extra.${id}`, taken ? msg(str`${label} (the community’s own)`) : label];
    });
  return [...usual, ...own];
}

export function actionChoices(key: FieldKey): Choice[] {
  const spec = specAt(key);
  const clear: Choice = ['clear', msg('Clear it')];
  if (!isPlain(spec)) {
    return [
      ['add', msg('Add to the list')],
      ['remove', msg('Remove from the list')],
      ['set', msg('Replace the whole list')],
      clear,
    ];
  }
  const set: Choice = ['set', msg('Set it')];
  return spec.needed ? [set] : [set, clear];
}
