// Reads a sheet as a spreadsheet has saved it.
import { readFileSync, statSync } from 'node:fs';
import Papa from 'papaparse';
import { MOST_ROWS_ABOVE } from '../../../core/bibliography/table/header.ts';
import { decodeText, lineThatSpoilsUtf8 } from '../../../core/text/decode.ts';
import { formatSize } from '../../../core/text/size.ts';
import { UserError } from '../../../core/user-error.ts';
import { keyOfHeading } from './columns.ts';
import { fitsWindows1252 } from './respelling.ts';

const MOST_BYTES = 200 * 1024 ** 2;
const SEPARATORS = [',', ';', '\t', '|'];

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  /** By the key of their columns. */
  cells: Map<string, string>;
  isTooLong: boolean;
}

export interface Sheet {
  rows: Row[];
  /** The headings of the columns that are not ours. */
  others: string[];
  /** Whether it may have been saved in an encoding that replaces most of the world's letters. */
  isNarrow: boolean;
}

function headerIn(rows: string[][]): number {
  return rows.slice(0, MOST_ROWS_ABOVE).findIndex((cells) => {
    const keys = cells.map(keyOfHeading);
    return keys.includes('id') && keys.filter(Boolean).length > 1;
  });
}

function csvRows(text: string, path: string): string[][] {
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(text, { delimiter, preview, newline: '\n' });
  const separator = SEPARATORS.find((each) => headerIn(parse(each, MOST_ROWS_ABOVE).data) >= 0);
  if (!separator) return [];
  const { data, errors } = parse(separator);
  if (!errors[0]) return data;
  throw new UserError(
    `${path}, row ${(errors[0].row ?? 0) + 1}: Its quotation marks do not pair up.`,
  );
}

async function workbookRows(bytes: Buffer<ArrayBuffer>, path: string): Promise<string[][]> {
  const { sheetsOf, textOf } = await import('../../../core/bibliography/table/workbook.ts');
  const sheets = await sheetsOf(new Blob([bytes]), MOST_BYTES * 2).catch(() => undefined);
  if (!Array.isArray(sheets))
    throw new UserError(`${path} cannot be read as a workbook. Save it as .xlsx or CSV.`);
  const tables = sheets.map(({ data }) => data.map((cells) => cells.map(textOf)));
  const [first = [], second] = tables.filter((rows) => headerIn(rows) >= 0);
  if (second) throw new UserError(`${path} has several sheets of records. Keep only one.`);
  return first;
}

function sheetOf(table: string[][], path: string, isNarrow: boolean): Sheet {
  const at = headerIn(table);
  const headings = table[at];
  if (!headings)
    throw new UserError(
      `${path} has no column "id" beside one to mend. Begin with kepler to-sheet.`,
    );
  const keys = headings.map(keyOfHeading);
  const twice = keys.findIndex((key, place) => key && keys.indexOf(key) !== place);
  if (twice >= 0) throw new UserError(`${path} has the column "${headings[twice]}" twice.`);
  const rows = table.flatMap((cells, index): Row[] => {
    const isHeader = keyOfHeading(cells[keys.indexOf('id')] ?? '') === 'id';
    if (index <= at || isHeader || cells.every((cell) => cell.trim() === '')) return [];
    const named = cells.flatMap((cell, place) =>
      keys[place] ? [[keys[place], cell] as const] : [],
    );
    const isTooLong = cells.slice(headings.length).some((cell) => cell.trim() !== '');
    return [{ number: index + 1, cells: new Map(named), isTooLong }];
  });
  const others = headings.filter((heading, place) => heading.trim() && !keys[place]);
  return { rows, others, isNarrow };
}

export async function readSheet(path: string): Promise<Sheet> {
  if (statSync(path).size > MOST_BYTES)
    throw new UserError(`${path} is larger than ${formatSize(MOST_BYTES)}. Split it.`);
  const bytes = readFileSync(path);
  const magic = bytes.toString('latin1', 0, 4);
  if (magic === 'PK\x03\x04') return sheetOf(await workbookRows(bytes, path), path, false);
  if (magic === '\xd0\xcf\x11\xe0')
    throw new UserError(`${path} is in the format of Excel 97–2003. Save it as .xlsx or CSV.`);
  const text = decodeText(bytes);
  const line = lineThatSpoilsUtf8(bytes, text);
  if (line) throw new UserError(`${path} has a byte in line ${line} that is not UTF-8.`);
  const isNarrow = text.length === bytes.length && fitsWindows1252(text);
  return sheetOf(csvRows(text.replace(/\r\n?/g, '\n'), path), path, isNarrow);
}
