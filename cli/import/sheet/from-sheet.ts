import { realpathSync } from 'node:fs';
import { UserError } from '../../../core/user-error.ts';
import { writeWhole } from '../../system/durable-files.ts';
import { counted, printable } from '../../publish/wording.ts';
import { existingFolder, foldersById, liesIn, readFolder, recordText } from '../record-folders.ts';
import type { ImportState, KnownCells } from '../state.ts';
import { withState } from '../workplace.ts';
import { cellsOf, headingOf, sheetIdOf } from './columns.ts';
import { mend, type Mended, type Mending } from './mending.ts';
import { cellText } from './respelling.ts';
import { readSheet, type Row, type Sheet } from './rows.ts';

const CONTEXT = 30;
const LONGEST_SHOWN = 160;

interface SheetContext {
  root: string;
  state: ImportState;
  folders: Map<string, string>;
  isNarrow: boolean;
  applies: boolean;
}

/** Of two long texts, the part where they begin to differ. */
function changeInWords(before: string, after: string): string {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start =
    Math.max(before.length, after.length) > LONGEST_SHOWN ? Math.max(0, same - CONTEXT) : 0;
  const shown = (text: string): string => {
    const part = text.slice(start, start + LONGEST_SHOWN).toWellFormed();
    const end = text.length > start + LONGEST_SHOWN ? '…' : '';
    return text === '' ? '(empty)' : `“${start > 0 ? '…' : ''}${part}${end}”`;
  };
  return `${shown(before)} → ${shown(after)}`;
}

/** With no mark of its sheet, a cell that any sheet had counts as untouched. */
function unionOf(rows: KnownCells[]): KnownCells {
  const keys = new Set(rows.flatMap((row) => Object.keys(row)));
  const textsOf = (key: string): string[] => [...new Set(rows.flatMap((row) => row[key] ?? ['']))];
  return Object.fromEntries([...keys].map((key) => [key, textsOf(key)]));
}

function mendRow(
  { root, state, folders, isNarrow, applies }: SheetContext,
  id: string,
  row: Row,
): [string, Mended] {
  if (row.isTooLong) throw new UserError('It has more cells than the header.');
  const name = folders.get(id) ?? /^folder:([^/\\.][^/\\]*)$/.exec(id)?.[1];
  const found = name === undefined ? undefined : readFolder(root, name);
  if (!found || sheetIdOf(found) !== id)
    throw new UserError(id ? `The folder has no record with the id “${id}”.` : 'It has no id.');
  const memory = state.memoryOf(id);
  const sheets = state.sheetRows(id);
  const mark = cellText(row.cells.get('sheet') ?? '').toLowerCase();
  const sheet = sheets.has(mark) ? mark : sheets.size === 1 ? [...sheets.keys()][0] : undefined;
  const asNow = Object.entries(cellsOf(found, memory)).map(([key, text]) => [key, [text]]);
  const known =
    sheets.get(sheet ?? '') ??
    unionOf(sheets.size > 0 ? [...sheets.values()] : [Object.fromEntries(asNow)]);
  const mending: Mending = { found, memory, known, isNarrow };
  const mended = mend(row, mending);
  if (!applies || mended.changes.length === 0) return [found.name, mended];
  // The state goes first: a file that is still closed after a crash is the smaller harm.
  if (memory) state.remember(id, memory);
  writeWhole(found.path, recordText(found.json));
  for (const { key, typed, after } of mended.changes) (known[key] ??= ['']).push(typed, after);
  if (sheets.size > 0) state.rememberRow(id, sheet ?? 'unmarked', known);
  return [found.name, mended];
}

function rowsById({ rows }: Sheet): [id: string, rows: Row[]][] {
  const groups = new Map<string | Row, [string, Row[]]>();
  for (const row of rows) {
    const id = cellText(row.cells.get('id') ?? '');
    if (!groups.get(id)?.[1].push(row)) groups.set(id || row, [id, [row]]);
  }
  return [...groups.values()];
}

function mendAll(
  context: SheetContext,
  sheet: Sheet,
): { records: number; cells: number; faults: number } {
  const counts = { records: 0, cells: 0, faults: 0 };
  for (const [id, [row, ...others]] of rowsById(sheet)) {
    if (!row) continue;
    let [name, mended]: [string, Mended] = [
      `Row ${row.number}`,
      { changes: [], faults: [], remarks: [] },
    ];
    try {
      const textOf = ({ cells }: Row): string => JSON.stringify([...cells]);
      const rival = others.find((other) => textOf(other) !== textOf(row));
      if (rival) throw new UserError(`Row ${rival.number} has the same id, and says otherwise.`);
      [name, mended] = mendRow(context, id, row);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mended.faults.push(error.message);
    }
    const { changes, faults, remarks } = mended;
    const lines = [
      ...changes.map(
        ({ key, before, after }) => `${headingOf(key)}: ${changeInWords(before, after)}`,
      ),
      ...faults.map((fault) => `Not taken (row ${row.number}). ${fault}`),
      ...remarks,
    ];
    if (lines.length > 0) console.log([name, ...lines].map(printable).join('\n  '));
    counts.records += Number(changes.length > 0);
    counts.cells += changes.length;
    counts.faults += faults.length;
  }
  return counts;
}

/** Shows what a sheet changes, and with `apply` writes it. It exits with 1 if an edit is not taken. */
export async function fromSheet(
  folder: string,
  path: string,
  { apply }: { apply?: boolean },
): Promise<void> {
  const root = existingFolder(folder);
  if (liesIn(root, realpathSync(path)))
    throw new UserError(`In ${folder} the sheet would be published. Move it out of there first.`);
  const sheet = await readSheet(path);
  for (const heading of sheet.others)
    console.error(printable(`The column “${heading}” is no field of a record, and is left out.`));
  const { isNarrow } = sheet;
  const { records, cells, faults } = await withState(root, (state) =>
    mendAll({ root, state, folders: foldersById(root), isNarrow, applies: apply === true }, sheet),
  );
  const changes = `${counted(cells, 'change')} in ${counted(records, 'record')}`;
  const end = apply ? ' written.' : '. Nothing is written yet: run this again with --apply.';
  console.log(cells === 0 ? 'The sheet changes nothing.' : changes + end);
  if (faults === 0) return;
  console.log(`${counted(faults, 'edit')} cannot be taken. Correct the sheet, and run this again.`);
  process.exitCode = 1;
}
