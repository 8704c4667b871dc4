// The table of DSpace's `metadata-export`, also after a spreadsheet has saved it.
import { MAX_ENTRIES } from '../../bibliography/collect.ts';
import { lineCounter } from '../../bibliography/line-counter.ts';
import type { Reason } from '../../bibliography/remarks.ts';
import { rowsOf } from '../../bibliography/table/csv.ts';
import { dayOfSerial } from '../../normalise/date.ts';
import { handleIn } from '../addresses.ts';
import { type Field, field } from '../fields/field.ts';
import type { Located, MovedRecord } from '../moved-record.ts';
import { readContents } from './contents.ts';
import { columnNamed, findDspaceHeader } from './csv-header.ts';
import { dspaceItem } from './item.ts';
import { dspaceField } from './qualified-dc.ts';

/** "Doe, Jane::KEY::600", with the key in an authority file and the confidence in it. */
const WITH_AUTHORITY = /^(.*?)::(.+)::-?\d+$/s;
/** "4/1/08" and "Apr-08", as a spreadsheet shows what it took for a date. */
const SHORT_YEAR = /^(\d\d?[/.-]\d\d?[/.-]|(?:\d\d?-)?\p{L}{3,4}-)(\d\d)$/u;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Undoes what a spreadsheet does to the date of a work. An embargo's end is never guessed. */
function withWholeDate(one: Field, notes: Reason[]): Field {
  const { key, value } = one;
  const isOfWork = key === 'date' || key === 'otherDate';
  const day = isOfWork || key === 'embargoEnd' ? dayOfSerial(value) : '';
  if (day) notes.push({ reason: 'serial-date', value, kept: day });
  const [, start, short] = (isOfWork && SHORT_YEAR.exec(value)) || [];
  if (!start) return day ? { ...one, value: day } : one;
  const recent = 2000 + Number(short);
  const year = String(recent > new Date().getFullYear() + 1 ? recent - 100 : recent);
  notes.push({ reason: 'short-year', value, kept: year });
  return { ...one, value: start + year };
}

function readRow(headings: string[], cells: string[], folder: string): MovedRecord {
  const [fields, notes, files]: [Field[], Reason[], string[]] = [[], [], []];
  const own = new Map<string, string>();
  for (const [place, heading] of headings.slice(0, cells.length).entries()) {
    const column = columnNamed(heading);
    const values = (cells[place] ?? '').split('||').filter((value) => value.trim());
    for (const written of values) {
      const [, value = written, authority] = WITH_AUTHORITY.exec(written) ?? [];
      if (column) {
        const one = dspaceField(column.name, value, column.language, authority);
        // A program that took a volume for a number writes "12.0".
        if (/^(volume|issue|pages|lastPage)$/.test(one.key ?? ''))
          one.value = one.value.replace(/^(\d+)\.0$/, '$1');
        fields.push(withWholeDate(one, notes));
      } else if (/^(file_?names?|files?|bitstreams?)(__|$)/i.test(heading)) {
        // SAFBuilder's form: options follow the name or the heading, after two underscores.
        const options = /__(?=(?:bundle|permissions|primary|description):)/gi;
        files.push((value + heading.replace(/^.*?(?=__|$)/, '')).replace(options, '\t'));
      } else if (/^(id|action|handle)$/i.test(heading))
        own.set(heading.toLowerCase(), value.trim());
      else fields.push(field(heading || `column ${place + 1}`, '', value));
    }
  }
  const contents = readContents(files, (name) => folder + name);
  const [id = '', written = ''] = [own.get('id'), own.get('handle')];
  const handle = handleIn(written) || handleIn(`hdl:${written}`);
  const item = dspaceItem([...fields, ...contents.fields], contents.files, handle);
  item.notes.push(...notes);
  if (UUID.test(id)) item.formerAddresses.push(`/items/${id}`);
  if (UUID.test(id) && !item.id.startsWith('hdl:')) item.id = `dspace:${id}`;
  if (/^(withdraw|expunge)$/i.test(own.get('action') ?? '')) item.hidden = 'withdrawn';
  return item;
}

/** Files that the table names are sought in `folder`. */
export function* readDspaceCsv(text: string, folder: string): Generator<Located> {
  const header = findDspaceHeader(text);
  const [first, ...rows] = header ? rowsOf(text, header) : [];
  if (!first?.cells) return yield { reason: 'no-header', line: 1 };
  if (rows.length > MAX_ENTRIES) return yield { reason: 'too-many', limit: MAX_ENTRIES, line: 1 };
  const headings = first.cells.map((cell) => cell.trim());
  const [headerText, lastNamed] = [first.cells.join(), headings.findLastIndex(Boolean)];
  const lineAt = lineCounter(text);
  for (const { cells, offset } of rows) {
    const line = lineAt(offset);
    const isOver = cells?.slice(headings.length).some((cell) => cell.trim());
    if (!cells) yield { reason: 'malformed', line };
    else if (isOver || cells.length <= lastNamed / 2) {
      yield { reason: 'cell-count', found: cells.length, expected: headings.length, line };
    } else if (cells.join() !== headerText) yield { ...readRow(headings, cells, folder), line };
  }
}
