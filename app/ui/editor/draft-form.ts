import { msg, str } from '@lit/localize';
import type { Problem } from '../../../core/profile.ts';
import type { MetadataField } from '../../../core/record.ts';
import type { Draft } from '../../store/database.ts';
import type { Field } from '../forms/fields.ts';
import type { DraftEdit } from '../state/autosave.ts';
import { formatCount } from '../wording/formats.ts';

/** What the editor hands to each of its groups of fields. */
export interface DraftForm {
  draft: Draft;
  problems: Problem[];
  /** `path` names the field as a problem would; its problems go, since they may be mended. */
  edit(path: string, edit: DraftEdit): void;
  focusOn(selector: string): void;
}

type TextKey = Exclude<MetadataField, 'creators' | 'subjects'>;

export function isWithin(problem: Problem, path: string): boolean {
  return problem.path === path || problem.path.startsWith(`${path}.`);
}

function describeInvalid(key: string | undefined): string {
  switch (key) {
    case 'orcid':
      return msg('This is not an ORCID iD. Check it for a mistyped digit.');
    case 'date':
      return msg('Please give a real year, month or day, with the year first.');
    case 'embargo':
      return msg('Please give a whole day, or clear this field.');
    case 'doi':
      return msg('A DOI looks like 10.1234/abcd.');
    case 'arxivId':
      return msg('An arXiv id looks like 2403.01234.');
    case 'url':
      return msg('A web address starts with https:// or http://.');
    default:
      return msg('This cannot be published as it is.');
  }
}

export function describeProblem({ path, kind, limit }: Problem): string {
  const key = path.split('.').at(-1);
  if (kind === 'invalid') return describeInvalid(key);
  if (kind === 'required') {
    return key === 'name' ? msg('Please name this author.') : msg('Please fill this in.');
  }
  if (limit === undefined)
    return msg('The description of this record is too long as a whole. Please shorten it.');
  return key === 'creators' || key === 'subjects' || key === 'files'
    ? msg(str`This list may have at most ${formatCount(limit)} entries.`)
    : msg(str`This may have at most ${formatCount(limit)} characters.`);
}

export function problemAt({ problems }: DraftForm, path: string): string | undefined {
  const problem = problems.find((candidate) => isWithin(candidate, path));
  return problem && describeProblem(problem);
}

export function metadataField(form: DraftForm, key: TextKey, label: string, hint?: string): Field {
  const path = `metadata.${key}`;
  return {
    id: key,
    label,
    hint,
    value: form.draft.version.metadata[key],
    problem: problemAt(form, path),
    filled: form.draft.filled.includes(key),
    onInput: (value) => form.edit(path, { metadata: { [key]: value } }),
  };
}
