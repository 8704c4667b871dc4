// The controls that the table and the profile put in one place of the form.
import { repeat } from 'lit/directives/repeat.js';
import { type ExtraField, ownNeedOf } from '../../../core/community.ts';
import {
  FIELD_SPECS,
  type MetadataField,
  type PlainField,
} from '../../../core/metadata/metadata.ts';
import type { Spec } from '../../../core/metadata/spec.ts';
import { ownControl, plainControl, wordsControl } from '../forms/value-control.ts';
import { type DraftForm, frameOf, metadataField, problemAt, shows } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';
import { entryFields } from './entry-fields.ts';
import type { Place } from './field-layout.ts';
import { inSecondLanguage } from './second-language.ts';

/** The editor itself puts these above the rest. */
const AT_THE_TOP: readonly MetadataField[] = ['title', 'doi', 'creators'];

export function fieldsIn({ places }: DraftForm, place: Place): [MetadataField, Spec][] {
  return FIELD_SPECS.filter(
    ([field]) => places.get(field) === place && !AT_THE_TOP.includes(field),
  );
}

function control(form: DraftForm, field: MetadataField, spec: Spec): Part {
  const { metadata } = form.draft.version;
  if (spec.kind === 'entries') return entryFields(form, field, spec);
  if (spec.kind === 'words') {
    return wordsControl(frameOf(form, field), (metadata[field] ?? []) as string[], (words) =>
      form.edit(`metadata.${field}`, { metadata: { [field]: words } }),
    );
  }
  const lang = spec.kind === 'paragraphs' ? metadata.language : undefined;
  return plainControl(spec, { ...metadataField(form, field as PlainField), lang }, form.profile);
}

/** Keyed, so that a control keeps its focus when another appears before it. */
export function placedFields(
  form: DraftForm,
  place: Place,
  kinds: Spec['kind'][],
  special: Partial<Record<MetadataField, Part>> = {},
): unknown {
  return repeat(
    fieldsIn(form, place).filter(
      ([field, { kind }]) => kinds.includes(kind) && !inSecondLanguage(field),
    ),
    ([field]) => field,
    ([field, spec]) => special[field] ?? control(form, field, spec),
  );
}

function ownField(form: DraftForm, own: ExtraField): Part {
  const { extra, type } = form.draft.version.metadata;
  const path = `metadata.extra.${own.id}`;
  const value = extra?.[own.id] ?? '';
  return ownControl(own, {
    id: `extra_${own.id}`,
    label: own.label,
    need: ownNeedOf(own, type),
    value,
    filled: value !== '' && form.draft.filled.includes('extra'),
    problem: problemAt(form, path),
    onInput: (text) => form.edit(path, { metadata: { extra: { ...extra, [own.id]: text } } }),
  });
}

/** The community's own fields. */
export function ownFields(form: DraftForm): unknown {
  return repeat(
    form.profile.extraFields.filter(({ id }) => shows(form, `extra.${id}`)),
    ({ id }) => id,
    (own) => ownField(form, own),
  );
}
