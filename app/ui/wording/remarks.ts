import { msg, str } from '@lit/localize';
import type { Reason } from '../../../core/bibliography/remarks.ts';
import { formatDate, formatCount, formatSize } from './formats.ts';
import { fieldLabels } from './vocabulary.ts';

/** Why an entry could not be read, or what to check in one that could. */
export function describeRemark(remark: Reason): string {
  switch (remark.reason) {
    case 'no-entries':
      return msg('No entries were found in this file.');
    case 'no-header':
      return msg('The table needs a row that names its columns, such as Title and Authors.');
    case 'other-format':
      return msg(
        str`Kepler cannot read a bibliography in this format: ${remark.value}. Export it as RIS, BibTeX, CSV or .xlsx.`,
      );
    case 'too-large':
      return msg(
        str`A bibliography may hold at most ${formatSize(remark.limit)}. Export it in several parts.`,
      );
    case 'too-many':
      return msg(
        str`A bibliography may hold at most ${formatCount(remark.limit)} entries. Export it in several parts.`,
      );
    case 'damaged-workbook':
      return msg('This workbook is damaged. Save it again, or export it as CSV.');
    case 'two-dates':
      return msg(
        str`This entry is dated both ${remark.kept} and ${remark.other}. The first is kept.`,
      );
    case 'ambiguous-names':
      return msg(
        str`The names in “${remark.value}” can be told apart in more than one way. Check them.`,
      );
    case 'unknown-own-value':
      return msg(str`${remark.label}: “${remark.value}” was not understood, and is left out.`);
    case 'malformed':
      return msg('This entry is cut off, or lacks a bracket, quotation mark or comma.');
    case 'empty':
      return msg('This entry gives no title, author or identifier.');
    case 'deleted':
      return msg('Its repository has deleted this record.');
    case 'no-title':
      return msg('This entry needs a title before it can be published.');
    case 'damaged-characters':
      return msg('Some characters were lost when the file was saved, and show as �.');
    case 'serial-date':
      return msg(
        str`The date “${remark.value}” was read as a spreadsheet’s number for ${remark.kept}.`,
      );
    case 'short-year':
      return msg(
        str`The year of “${remark.value}” has two digits, and was read as ${remark.kept}.`,
      );
    case 'missing-file':
      return msg(str`The export lacks the file “${remark.value}”.`);
    case 'damaged-file':
      return msg(str`The file “${remark.value}” is damaged or cut off, and is left out.`);
    case 'refused-file':
      return msg(
        str`The file “${remark.value}” is left out, since the community does not take it.`,
      );
    case 'linked-files':
      return msg(
        str`The export only links to these files, and a browser cannot fetch them: ${remark.value}. Drop them here, or move the repository with “kepler import”.`,
      );
    case 'withdrawn':
      return msg('This record was withdrawn from its repository.');
    case 'never-public':
      return msg('This record was not public in its repository.');
    case 'more-authors':
      return msg('The file cuts the list of authors short.');
    case 'closed':
      return msg(
        'The source restricts access with no end, so this entry’s files stay closed until you lift its embargo.',
      );
    case 'embargoed':
      return msg(
        str`The source has an embargo, so this entry’s files stay closed until ${formatDate(remark.value)}.`,
      );
    case 'cell-count':
      return msg(
        str`This row has ${remark.found} cells where the header has ${remark.expected}. Text that holds the separator needs quotation marks around it.`,
      );
    case 'unknown-format':
      return msg(
        str`Kepler cannot read the format “${remark.value}”. Export the records as oai_dc.`,
      );
    case 'unknown-abbreviation':
      return msg(
        str`The file never defines the abbreviation “${remark.value}”, so it stays as it is.`,
      );
    case 'ambiguous-date':
      return msg(
        str`“${remark.value}” could have the day or the month first, so only its year is kept.`,
      );
    case 'unknown-value':
      return msg(
        str`${fieldLabels()[remark.field]}: “${remark.value}” was not understood, and is left out.`,
      );
    case 'shortened':
      return msg(str`${fieldLabels()[remark.field]}: this was too long, and has been shortened.`);
  }
}
