import type { MetadataField } from '../metadata/metadata.ts';
import { formatSize } from '../text/size.ts';

/** Why a whole bibliography is not read. `value` names its format, and `limit` is in bytes. */
export type Refusal =
  { reason: 'other-format'; value: string } | { reason: 'too-large'; limit: number };

/** Why something could not be read, or what to check in an entry that could. */
export type Reason =
  | Refusal
  | { reason: 'no-entries' | 'no-header' | 'damaged-workbook' | 'malformed' | 'empty' | 'deleted' }
  | { reason: 'no-title' | 'damaged-characters' | 'more-authors' | 'closed' }
  | { reason: 'cell-count'; found: number; expected: number }
  | {
      reason: 'unknown-format' | 'unknown-abbreviation' | 'ambiguous-date' | 'embargoed';
      value: string;
    }
  | { reason: 'unknown-value'; field: MetadataField; value: string }
  | { reason: 'too-many'; limit: number }
  | { reason: 'two-dates'; kept: string; other: string }
  | { reason: 'serial-date' | 'short-year'; value: string; kept: string }
  | { reason: 'missing-file' | 'damaged-file' | 'refused-file' | 'linked-files'; value: string }
  | { reason: 'withdrawn' | 'never-public' }
  | { reason: 'ambiguous-names'; value: string }
  | { reason: 'unknown-own-value'; label: string; value: string }
  | { reason: 'shortened'; field: MetadataField };

/** `line` is where the entry starts, counted from 1. */
export type Remark = Reason & { line: number };

const LONGEST_QUOTE = 80;

/** As much of a value as a remark shows. */
export function quoted(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1).toWellFormed()}…` : text;
}

export function remarkInEnglish(remark: Reason): string {
  switch (remark.reason) {
    case 'no-entries':
      return 'The file holds no entries.';
    case 'no-header':
      return 'No row names the columns. One is needed, with Title, and Authors or DOI.';
    case 'other-format':
      return `Kepler cannot read a bibliography in this format: ${remark.value}. Export it as RIS, BibTeX, CSV or .xlsx.`;
    case 'too-large':
      return `A bibliography may hold at most ${formatSize(remark.limit)}. Export it in several parts.`;
    case 'too-many':
      return `A bibliography may hold at most ${remark.limit.toLocaleString('en')} entries. Export it in several parts.`;
    case 'damaged-workbook':
      return 'The workbook is damaged. Save it again, or export it as CSV.';
    case 'two-dates':
      return `The entry is dated both ${remark.kept} and ${remark.other}. The first is kept.`;
    case 'ambiguous-names':
      return `The names in “${remark.value}” can be told apart in more than one way. Check them.`;
    case 'unknown-own-value':
      return `“${remark.value}” was not understood, and is left out of the field “${remark.label}”.`;
    case 'malformed':
      return 'The entry is cut off or malformed. Look for a missing bracket, quotation mark or comma.';
    case 'empty':
      return 'The entry has no title, author or identifier.';
    case 'deleted':
      return 'The record is marked as deleted.';
    case 'no-title':
      return 'The entry has no title.';
    case 'damaged-characters':
      return 'Some characters were lost when the file was saved, and show as �.';
    case 'serial-date':
      return `The date “${remark.value}” was read as a spreadsheet’s number for ${remark.kept}.`;
    case 'short-year':
      return `The year of “${remark.value}” has two digits, and was read as ${remark.kept}.`;
    case 'missing-file':
      return `The export lacks the file “${remark.value}”.`;
    case 'damaged-file':
      return `The file “${remark.value}” is damaged or cut off.`;
    case 'refused-file':
      return `The file “${remark.value}” is left out, since the community does not take it.`;
    case 'linked-files':
      return `The export only links to these files, which \`kepler import\` can fetch: ${remark.value}.`;
    case 'withdrawn':
      return 'The record was withdrawn from its repository.';
    case 'never-public':
      return 'The record was not public in its repository.';
    case 'more-authors':
      return 'The file names only the first authors.';
    case 'closed':
      return 'Access is restricted with no end that can be read, so the entry’s files stay closed.';
    case 'embargoed':
      return `The entry is under embargo, so its files stay closed until ${remark.value}.`;
    case 'cell-count':
      return `The row has ${remark.found} cells and the header ${remark.expected}. Put quotation marks around text that holds the separator.`;
    case 'unknown-format':
      return `The record is in the format “${remark.value}”. Kepler cannot read that one: export it as oai_dc.`;
    case 'unknown-abbreviation':
      return `No @string defines “${remark.value}”, so it is kept as written.`;
    case 'ambiguous-date':
      return `In “${remark.value}” day and month cannot be told apart, so only the year is kept. Write it as year-month-day.`;
    case 'unknown-value':
      return `“${remark.value}” was not understood, and is left out of the field “${remark.field}”.`;
    case 'shortened':
      return `The field “${remark.field}” was past its limit, and has been shortened.`;
  }
}
