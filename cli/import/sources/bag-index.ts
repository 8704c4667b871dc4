// Which server wrote an export of Kepler's, when, and what its records.csv says of each record.
import Papa from 'papaparse';
import { unguarded } from '../../../core/bibliography/table/text-cells.ts';
import type { Export } from '../../../core/migration/export.ts';
import { RECORDS_FILE, STATES } from '../../export/states.ts';
import type { Hidden } from '../memory.ts';
import { textIn } from './bag-manifest.ts';

export interface BagRow {
  key: string;
  id: string;
  /** Within `data/`. Empty for a record that its author has withdrawn. */
  folder: string;
  hidden: Hidden;
}

export interface BagIndex {
  /** Both are empty if the bag does not say. */
  server: string;
  time: string;
  /** Absent unless the table is as the server wrote it. */
  rows?: BagRow[];
}

/** Nobody has decided against a record in these states. */
const WAITING: string[] = [STATES.review, STATES.invalid, STATES.outdated];

function rowOf({ Key = '', id = '', Folder = '', State = '' }: Record<string, string>): BagRow {
  const hidden = WAITING.includes(State) ? 'never-public' : 'withdrawn';
  const folder = Folder.replace(/^data\//, '').normalize();
  return { key: Key, id: unguarded(id), folder, hidden: State === STATES.published ? '' : hidden };
}

/** `intact` are the tag files that are as the tag manifest says. */
export async function readIndex(source: Export, top: string, intact: string[]): Promise<BagIndex> {
  const info = await textIn(source, `${top}bag-info.txt`);
  const valueOf = (label: string): string =>
    new RegExp(`^${label}: *(\\S+)`, 'm').exec(info)?.[1] ?? '';
  const index = { server: valueOf('Kepler-Server'), time: valueOf('Kepler-Export-Time') };
  if (!intact.includes(RECORDS_FILE) || !intact.includes('bag-info.txt')) return index;
  const text = await textIn(source, top + RECORDS_FILE);
  const table = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true });
  return { ...index, rows: table.data.map(rowOf) };
}
