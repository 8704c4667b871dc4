import type { FieldKey } from '../../../core/archivelet/field-change.ts';
import type { Draft } from '../../../core/archivelet/tables.ts';
import type { Need, Profile } from '../../../core/community.ts';
import { type MetadataField, type PlainField, specOf } from '../../../core/metadata/metadata.ts';
import type { Problem } from '../../../core/profile-problems.ts';
import type { EntryLists } from '../forms/entry-lists.ts';
import type { Field } from '../forms/fields.ts';
import type { DraftEdit } from '../state/autosave.ts';
import { describeProblem } from '../wording/problems.ts';
import { translated } from '../wording/translate.ts';
import { needIn, type Places } from './field-layout.ts';

/** What the editor hands to each of its groups of fields. */
export interface DraftForm {
  draft: Draft;
  profile: Profile;
  problems: Problem[];
  places: Places;
  lists: EntryLists;
  /** `path` names the field as a problem would; its problems go, since they may be mended. */
  edit(path: string, edit: DraftEdit): void;
  clearProblems(path: string): void;
  /** Brings a field that is only offered into the form. */
  include(field: MetadataField): void;
  focusOn(selector: string): void;
  /** Says that something is removed, with the way to put it back. */
  offerUndo(text: string, undo: () => unknown): void;
  /** The draft as it is now, for a handler that outlives the render that made it. */
  latest(): Draft;
}

export function isWithin(problem: Problem, path: string): boolean {
  return problem.path === path || problem.path.startsWith(`${path}.`);
}

export function problemAt({ problems, profile }: DraftForm, path: string): string | undefined {
  const problem = problems.find((candidate) => isWithin(candidate, path));
  return problem && describeProblem(problem, profile);
}

export function shows({ places }: DraftForm, key: FieldKey): boolean {
  return places.get(key) === 'first' || places.get(key) === 'folded';
}

export function needAt({ profile, draft }: DraftForm, field: MetadataField): Need {
  return needIn(profile, field, draft.version.metadata.type);
}

/** What every control of a field shows around its value. */
export function frameOf(form: DraftForm, field: MetadataField): Omit<Field, 'value' | 'onInput'> {
  return {
    id: field,
    label: translated(specOf(field).label),
    problem: problemAt(form, `metadata.${field}`),
    filled: form.draft.filled.includes(field),
    need: needAt(form, field),
  };
}

export function metadataField(form: DraftForm, field: PlainField): Field {
  return {
    ...frameOf(form, field),
    value: form.draft.version.metadata[field] ?? '',
    onInput: (value) => form.edit(`metadata.${field}`, { metadata: { [field]: value } }),
  };
}
