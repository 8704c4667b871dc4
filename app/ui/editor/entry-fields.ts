import { html, nothing, type TemplateResult } from 'lit';
import { type Entry, valueAt } from '../../../core/archivelet/field-change.ts';
import { twinRoles } from '../../../core/archivelet/twin-fields.ts';
import { FIELDS } from '../../../core/metadata/fields.ts';
import { FIELD_SPECS, type Metadata, type MetadataField } from '../../../core/metadata/metadata.ts';
import type { EntriesSpec } from '../../../core/metadata/spec.ts';
import { tidyMetadata } from '../../../core/metadata/tidy.ts';
import type { EntryForm } from '../forms/entry-row.ts';
import { filledNote, needNote } from '../forms/fields.ts';
import { describeProblem } from '../wording/problems.ts';
import { translated } from '../wording/translate.ts';
import { type DraftForm, needAt, problemAt, shows } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

/** The lists of entries that the metadata has, as they would be published. */
export function tidyLists(metadata: Metadata): Partial<Metadata> {
  const tidy = tidyMetadata(metadata);
  const lists = FIELD_SPECS.filter(([field, { kind }]) => kind === 'entries' && metadata[field]);
  return Object.fromEntries(lists.map(([field]) => [field, tidy[field] ?? []]));
}

export function entryFormOf(form: DraftForm, field: MetadataField, spec: EntriesSpec): EntryForm {
  const { profile, problems, draft } = form;
  const { metadata } = draft.version;
  const whole = `metadata.${field}`;
  const own = problems.find(({ path }) => path === whole);
  return {
    id: field,
    spec,
    profile,
    entries: valueAt(metadata, field) as Entry[],
    // A profile that requires contributors cannot be met by an own field.
    askedElsewhere:
      needAt(form, field) === 'required' ? [] : [...twinRoles(profile, metadata.type).keys()],
    preset: metadata.type === 'thesis' ? { role: 'supervisor' } : {},
    filled: draft.filled.includes(field),
    problems: problems.length > 0 && problems,
    problemAt: (path) =>
      path ? problemAt(form, `${whole}.${path}`) : own && describeProblem(own, profile),
    change(path, to) {
      const entries = to(valueAt(form.latest().version.metadata, field) as Entry[]);
      form.edit(path ? `${whole}.${path}` : whole, { metadata: { [field]: entries } });
    },
    focusOn: (selector) => form.focusOn(selector),
    offerUndo: (text, undo) => form.offerUndo(text, undo),
  };
}

/** A list of entries among the other fields of a section. */
export function entryFields(
  form: DraftForm,
  field: MetadataField,
  spec: EntriesSpec,
): TemplateResult {
  const list = entryFormOf(form, field, spec);
  return html`<section class="whole list">
    <div class="caption">
      <h3>${translated(spec.label)}</h3>
      ${needNote(needAt(form, field))}
      ${spec.hint ? html`<span class="hint">${translated(spec.hint)}</span>` : nothing}
    </div>
    ${list.filled ? filledNote() : nothing} ${form.lists.render(list)}
  </section>`;
}

export function authorFields(form: DraftForm): Part {
  if (!shows(form, 'creators')) return nothing;
  const list = entryFormOf(form, 'creators', FIELDS.creators);
  return html`<section class="stack">
    <div class="ruled row">
      <h2>${translated(FIELDS.creators.label)}</h2>
      ${needNote(needAt(form, 'creators'))} ${list.filled ? filledNote() : nothing}
    </div>
    ${form.lists.render(list)}
  </section>`;
}
