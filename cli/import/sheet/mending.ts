// What one row of a sheet changes in its record.
import { readRecordFile } from '../../../core/folder/record-file.ts';
import type { MetadataField, Person } from '../../../core/metadata/metadata.ts';
import { UserError } from '../../../core/user-error.ts';
import { accessOf, nameOf, setAccess, setEmbargo } from '../access.ts';
import type { Memory } from '../memory.ts';
import { type RecordFolder, recordText, setField } from '../record-folders.ts';
import type { KnownCells } from '../state.ts';
import { type Cells, cellsOf, headingOf } from './columns.ts';
import { cellText, damageIn, isUntouched } from './respelling.ts';
import type { Row } from './rows.ts';
import { accessIn, fieldValue, yesOrNo } from './values.ts';

/** `cellOf` cuts a text at this length, and adds an ellipsis. */
const LONGEST_CELL = 32_000;

export interface Mending {
  found: RecordFolder;
  memory: Memory | undefined;
  /** The texts that each cell may have without having been touched since. */
  known: KnownCells;
  isNarrow: boolean;
}

export interface Mended {
  changes: { key: string; before: string; after: string; typed: string }[];
  /** Edits that cannot be taken. */
  faults: string[];
  remarks: string[];
}

/** The row's cells under the keys of `Cells`. An access goes by the file that the sheet had there. */
function keyedCells({ cells }: Row, { known, isNarrow }: Mending, faults: string[]): Cells {
  const keyed: Cells = {};
  for (const [key, cell] of cells) {
    if (/^(metadata\.|embargo$|withdrawn$)/.test(key)) keyed[key] = cell;
    if (!/^file\.\d+\.access$/.test(key)) continue;
    const nameKey = key.replace('.access', '');
    const [names = [], shown] = [known[nameKey], cells.get(nameKey)];
    const name =
      shown === undefined ? names[0] : names.find((each) => isUntouched(each, shown, isNarrow));
    if (name && (shown !== undefined || new Set(names).size === 1)) keyed[`access.${name}`] = cell;
    else if (cell.trim() || shown?.trim())
      faults.push(`${headingOf(nameKey)}: A sheet cannot add or rename a file.`);
  }
  return keyed;
}

function set({ found, memory, isNarrow }: Mending, key: string, text: string): void {
  const { json, given, files } = found;
  const [kind, field = '', own] = key.split('.');
  if (kind === 'withdrawn') json.withdrawn = yesOrNo(text) || undefined;
  else if (kind === 'embargo') setEmbargo(json, accessIn(text));
  else if (kind === 'access') {
    const name = key.slice('access.'.length);
    if (!files.includes(name)) throw new UserError('The folder no longer has this file.');
    // A cell that was emptied by accident must open nothing.
    if (text === '') throw new UserError('Give open, closed or a day such as 2030-06-30.');
    setAccess(json, name, accessIn(text));
    for (const file of memory?.files ?? []) if (nameOf(file) === name) delete file.unstated;
  } else if (own) setField(json, key, text);
  else {
    const id = field as MetadataField;
    setField(json, key, fieldValue(id, text, given.metadata[id], isNarrow));
  }
}

/** Gives the cell's text afterwards. On a `UserError` the record is as it was. */
function edit(mending: Mending, key: string, text: string): string {
  const { found, memory } = mending;
  const before = structuredClone(found.json);
  try {
    set(mending, key, text);
    found.given = readRecordFile(Buffer.from(recordText(found.json)));
    return cellsOf(found, memory)[key] ?? '';
  } catch (error) {
    found.json = before;
    throw error;
  }
}

function peopleOf({ given: { metadata } }: RecordFolder): Person[] {
  return [...metadata.creators, ...(metadata.contributors ?? [])];
}

/** Changes `found` and `memory`, and writes nothing. */
export function mend(row: Row, mending: Mending): Mended {
  const { found, memory, known, isNarrow } = mending;
  const mended: Mended = { changes: [], faults: [], remarks: [] };
  const current = cellsOf(found, memory);
  const identified = peopleOf(found).filter(({ orcid }) => orcid);
  for (const [key, cell] of Object.entries(keyedCells(row, mending, mended.faults))) {
    const [before = '', texts = ['']] = [current[key], known[key]];
    const [heading, typed] = [headingOf(key), cellText(cell)];
    if (isUntouched(before, cell, isNarrow)) continue;
    if (texts.some((text) => isUntouched(text, cell, isNarrow))) {
      if (texts.length > 1 && isUntouched(texts[0] ?? '', cell, isNarrow))
        mended.remarks.push(
          `${heading} has its old value, which undoes nothing. Use a new sheet for that.`,
        );
      continue;
    }
    try {
      if (before.length > LONGEST_CELL && typed.endsWith('…'))
        throw new UserError('It is too long for a cell. Edit it in record.json.');
      const isList = /^metadata\.(creators|contributors|subjects|funding|related)$/.test(key);
      const damage = damageIn(isList ? '' : before, cell, !/^metadata\.(?!date$)/.test(key));
      if (damage) throw new UserError(damage);
      if (!texts.includes(before))
        throw new UserError(
          `It was also changed in the folder since, to “${before.slice(0, 200)}”, which stays.`,
        );
      const after = edit(mending, key, typed);
      if (after !== before) mended.changes.push({ key, before, after, typed });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mended.faults.push(`${heading}: ${error.message}`);
    }
  }
  for (const { name, orcid } of identified) {
    if (!peopleOf(found).some((person) => person.orcid === orcid))
      mended.remarks.push(
        `The ORCID iD ${orcid} goes with “${name}”. To keep it under another name, edit record.json.`,
      );
  }
  const opens = mended.changes.some(
    ({ key, after }) => key.startsWith('access.') && after === 'open',
  );
  if (opens && found.given.embargo)
    mended.remarks.push('Its files stay closed for as long as Embargo until says so.');
  const lifts = mended.changes.some(({ key, after }) => key === 'embargo' && after === '');
  if (lifts && found.files.some((name) => accessOf(found.json, name)))
    mended.remarks.push('A file whose own access is not open stays closed.');
  return mended;
}
