import { msg, str } from '@lit/localize';
import type { Profile } from '../../../core/community.ts';
import { FIELDS } from '../../../core/metadata/fields.ts';
import { isPlain, type Spec, type Syntax, type Table } from '../../../core/metadata/spec.ts';
import * as syntaxes from '../../../core/metadata/syntax.ts';
import type { Problem } from '../../../core/profile-problems.ts';
import { formatCount, formatList, formatSize } from './formats.ts';
import { translated } from './translate.ts';
import { fieldLabels } from './vocabulary.ts';

/** The field that a problem's path lies in, such as `creators` or `extra.degree`. */
export function fieldOf(path: string): string {
  return /^(?:metadata\.|earlier\.\d+\.)?(extra\.[^.]+|[^.]*)/.exec(path)?.[1] ?? '';
}

/** Nothing for a problem of the whole record. */
export function labelOf(path: string, { extraFields }: Profile): string | undefined {
  const field = fieldOf(path);
  const labels: Record<string, string> = fieldLabels();
  return extraFields.find(({ id }) => field === `extra.${id}`)?.label ?? labels[field];
}

export function describeFileTypes({ fileTypes }: Profile): string {
  const endings = formatList(
    fileTypes.map((ending) => `.${ending}`),
    'disjunction',
  );
  return msg(str`This community takes only ${endings} files.`);
}

export function describeFileSize(limit: number): string {
  return msg(str`A file may be at most ${formatSize(limit)}.`);
}

export function describeFileCount(limit: number): string {
  return limit === 1
    ? msg('A record may have only one file.')
    : msg(str`A record may have at most ${formatCount(limit)} files.`);
}

export function describeRecordLimit(limit: number): string {
  return msg(
    str`This community’s limit on an archivelet’s records is ${formatCount(limit)}, withdrawn ones included. Its administrator can raise it.`,
  );
}

export function describeUnfinishedDay(): string {
  return msg('Please give a whole day, with all four digits of its year.');
}

/** The row of the table that a path leads to and, within a list of entries, the part. */
function specsAt(path: string): { spec?: Spec; part?: Spec } {
  const [, field = '', part = ''] = /metadata\.([^.]+)(?:\.\d+\.([^.]+))?/.exec(path) ?? [];
  const spec = (FIELDS as Table)[field];
  return { spec, part: spec?.kind === 'entries' ? spec.parts[part] : undefined };
}

function describeSyntax(syntax: Syntax | undefined): string | undefined {
  return new Map<Syntax | undefined, string>([
    [syntaxes.ORCID, msg('This is not an ORCID iD. Check it for a mistyped digit.')],
    [syntaxes.DATE, msg('Please give a real year, month or day, with the year first.')],
    [syntaxes.DOI, msg('A DOI looks like 10.1234/abcd.')],
    [syntaxes.ARXIV, msg('An arXiv id looks like 2403.01234.')],
    [syntaxes.WEB_ADDRESS, msg('A web address starts with https:// or http://.')],
    [syntaxes.ROR, msg('This is not a ROR id. Copy it from its page at ror.org.')],
    [syntaxes.ISBN, msg('This is not an ISBN of 10 or 13 digits. Check it for a mistyped one.')],
    [syntaxes.ISSN, msg('This is not an ISSN of 8 digits. Check it for a mistyped one.')],
    [syntaxes.FUNDER_ID, msg('Please give a ROR id, or a DOI such as 10.13039/501100001809.')],
    [syntaxes.WORK_ID, msg('Please give a DOI, an arXiv id or a web address.')],
  ]).get(syntax);
}

function describeInvalid(path: string): string {
  if (/^(files\.\d+\.)?embargo$/.test(path)) return describeUnfinishedDay();
  const { spec, part = spec } = specsAt(path);
  const stated = part && 'syntax' in part ? part.syntax : undefined;
  // Of a community's own fields, only a date can be malformed.
  const syntax = path.startsWith('metadata.extra.') ? syntaxes.DATE : stated;
  return describeSyntax(syntax) ?? msg('This cannot be published as it is.');
}

function describeLack(path: string): string {
  if (path === 'files') return msg('Please attach a file.');
  if (path.endsWith('.heldBy'))
    return msg(
      'This community requires that its portal holds an embargoed file. Please choose that, and not Link only.',
    );
  const { spec, part } = specsAt(path);
  if (spec?.kind !== 'entries') return msg('Please fill this in.');
  const noun = translated(spec.noun);
  return part ? msg(str`Please name this ${noun}.`) : msg(str`Please name at least one ${noun}.`);
}

function describeExcess(path: string, limit: number | undefined): string {
  if (limit === undefined) {
    return msg('The description of this record is too long as a whole. Please shorten it.');
  }
  if (path === 'records') return describeRecordLimit(limit);
  if (path === 'files') return describeFileCount(limit);
  if (/files\.\d+\.size$/.test(path)) return describeFileSize(limit);
  const { spec } = specsAt(path);
  return spec && !isPlain(spec) && path === `metadata.${fieldOf(path)}`
    ? msg(str`This list may have at most ${formatCount(limit)} entries.`)
    : msg(str`This may have at most ${formatCount(limit)} characters.`);
}

export function describeProblem({ path, kind, limit }: Problem, profile: Profile): string {
  switch (kind) {
    case 'invalid':
      return describeInvalid(path);
    case 'required':
      return describeLack(path);
    case 'too-long':
      return describeExcess(path, limit);
    case 'not-allowed':
      if (fieldOf(path) === 'files') return describeFileTypes(profile);
      return path === 'metadata.subjects'
        ? msg('Please keep only subjects from this community’s list.')
        : msg('This community does not allow this choice. Please make another.');
  }
}
