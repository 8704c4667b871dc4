import type { Metadata } from '../../metadata/metadata.ts';
import { dayOfSerial } from '../../normalise/date.ts';
import { withoutMarkup } from '../../normalise/text.ts';
import { describe, type Description, type Found } from '../entry.ts';
import type { Reason } from '../remarks.ts';
import type { Naming } from '../sorting/people.ts';
import { sortValues, withRest } from '../sorting/sort.ts';
import { Values } from '../values.ts';
import { EXACT_HEADING, withExact } from './exact.ts';
import type { KeyedColumn } from './header.ts';
import { slotOf, TABLE_LAYOUT } from './headings.ts';
import { unguarded } from './text-cells.ts';

export interface Row {
  offset: number;
  /** Undefined if its quotation marks do not pair up. */
  cells: string[] | undefined;
}

/**
 * Without what programs add for a spreadsheet's sake: `="0028"` to keep a zero, an apostrophe
 * before what looks like a formula or a number, and the `.0` of a number in a column that has gaps.
 */
function cellText(cell = ''): string {
  return unguarded(cell.trim().replace(/^="(.*)"$|^(\d+)\.0$/, '$1$2'));
}

export function describeRow(cells: string[], columns: KeyedColumn[], naming: Naming): Description {
  // Only the row's own cells, or short rows under a very wide header would each cost its width.
  const values = new Values(
    columns.slice(0, cells.length).map(({ heading, key, target }, place) => {
      const isName = target === 'title' || target.startsWith('extra.');
      const cell = cells[place] ?? '';
      return {
        name: heading,
        key,
        value: isName && /^\d/.test(cell) ? unguarded(cell.trim()) : cellText(cell),
      };
    }),
  );
  const stated = sortValues(values, TABLE_LAYOUT, naming);
  stated.fileNames = stated.fileNames?.flatMap((names) => names.split(/[;|\n]/));
  const [value = '', kept] = [stated.date, dayOfSerial(stated.date ?? '')];
  if (kept) stated.date = kept;
  const description = describe(withRest(stated, values));
  // Old workbooks from a Mac count from 1904, which a number does not show.
  if (kept) description.notes.push({ reason: 'serial-date', value, kept });
  return description;
}

/** A row of one of our own exports. Remarks on a cell go where its exact value replaces it. */
function describeExactly(cells: string[], columns: KeyedColumn[], place: number): Description {
  const plain = describeRow(
    cells.map((cell, at) => (at === place ? '' : cell)),
    columns,
    'semicolons',
  );
  const json = cellText(cells[place]);
  if (!json) return plain;
  const exact = withExact(plain.metadata, json, (field) => {
    const cell = cells[columns.findIndex(({ target }) => target === field)];
    return cell === undefined ? undefined : cellText(cell);
  });
  if (!exact) return describeRow(cells, columns, 'semicolons');
  const isSettled = (note: Reason): boolean =>
    'field' in note
      ? exact.fields.some((field) => field === note.field)
      : note.reason === 'ambiguous-names' && exact.fields.includes('creators');
  return {
    ...plain,
    metadata: exact.metadata,
    notes: plain.notes.filter((note) => !isSettled(note)),
  };
}

function isFooter({ title, creators, doi }: Metadata, cellCount: number): boolean {
  const label = title || (creators[0]?.name ?? '');
  const isTotal = /^((grand |sub)?total|sum|合计|总计):?$/i.test(label) && !(title && creators[0]);
  return !doi && (isTotal || (cellCount === 1 && !/[\p{L}\d]/u.test(title)));
}

/** `headings` are the cells of the header as they stand, and `rows` those below it. */
export function* readRows(
  headings: string[],
  columns: KeyedColumn[],
  rows: Row[],
): Generator<Found> {
  const hasNames = columns.map(({ key }) => /^(creators|coauthors)$/.test(slotOf(key) ?? ''));
  const bySemicolons = rows.some(({ cells }) =>
    cells?.some((cell, place) => hasNames[place] && /[;；|]/.test(withoutMarkup(cell))),
  );
  const exactPlace = headings.findIndex((heading) => heading.trim() === EXACT_HEADING);
  for (const { offset, cells } of rows) {
    if (!cells) {
      yield { offset, reason: 'malformed' };
      continue;
    }
    const found = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    // Files that were joined end to end repeat their header.
    const isRepeated = headings.every((heading, place) => heading.trim() === cells[place]?.trim());
    if (isRepeated) continue;
    if (found > headings.length) {
      yield { offset, reason: 'cell-count', found, expected: headings.length };
      continue;
    }
    const description =
      exactPlace >= 0
        ? describeExactly(cells, columns, exactPlace)
        : describeRow(cells, columns, bySemicolons ? 'semicolons' : 'list');
    yield isFooter(description.metadata, found)
      ? { offset, reason: 'empty' }
      : { offset, ...description };
  }
}
