import Papa from 'papaparse';
import { withoutMarkup } from '../normalise/text.ts';
import { creatorNamed } from '../record.ts';
import { type Column, findHeader, type Header } from './columns.ts';
import { describe, type Description, type Found, splitKeywords } from './entry.ts';
import { splitNames } from './names.ts';

interface Row {
  offset: number;
  /** Undefined if its quotation marks do not pair up. */
  cells: string[] | undefined;
}

/** After a stray quotation mark, reading starts afresh on the next line. */
function rowsOf(text: string, { offset: start, separator }: Header): Row[] {
  const rows: Row[] = [];
  let offset = start;
  while (offset < text.length) {
    const from = offset;
    let stray = false;
    Papa.parse<string[]>(text.slice(from), {
      delimiter: separator,
      newline: '\n',
      step({ data, errors, meta }, parsing) {
        stray = errors.length > 0;
        if (stray) return parsing.abort();
        rows.push({ offset, cells: data });
        offset = from + meta.cursor;
      },
    });
    if (!stray) break;
    const end = text.indexOf('\n', offset) + 1 || text.length;
    // Web of Science quotes nothing, so there a title may well begin with a quotation mark.
    const cells = text.slice(offset, end).split(separator);
    const whole = separator === '\t' && cells.length >= (rows[0]?.cells?.length ?? 0);
    rows.push({ offset, cells: whole ? cells : undefined });
    offset = end;
  }
  return rows;
}

function describeRow(cells: string[], { places }: Header, bySemicolons: boolean): Description {
  const cell = (column: Column): string =>
    places[column].map((place) => cells[place]?.trim()).find(Boolean) ?? '';
  const text = (column: Column): string => withoutMarkup(cell(column));
  return describe({
    title: text('title'),
    creators: splitNames(text('creators'), bySemicolons).map(creatorNamed),
    abstract: text('abstract'),
    date: cell('date'),
    year: cell('year'),
    subjects: splitKeywords(text('subjects')),
    types: [cell('type')],
    language: cell('language'),
    licence: cell('licence'),
    venue: text(places.venue.length > 0 ? 'venue' : 'source'),
    volume: cell('volume'),
    issue: cell('issue'),
    pages: cell('pages'),
    lastPage: cell('lastPage'),
    publisher: text('publisher'),
    doi: cell('doi'),
    url: cell('url'),
    fileNames: cell('files').split(';'),
  });
}

export function* readCsv(text: string): Generator<Found> {
  const header = findHeader(text);
  if (!header) return yield { offset: 0, reason: 'no-header' };
  const [first, ...rows] = rowsOf(text, header);
  const headings = first?.cells ?? [];
  const bySemicolons = rows.some(({ cells }) =>
    header.places.creators.some((place) => /[;；|]/.test(withoutMarkup(cells?.[place] ?? ''))),
  );
  for (const { offset, cells } of rows) {
    if (!cells) {
      yield { offset, reason: 'malformed' };
      continue;
    }
    const found = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    // Files that were joined end to end repeat their header.
    if (found === 0 || headings.every((heading, place) => heading.trim() === cells[place]?.trim()))
      continue;
    const description = describeRow(cells, header, bySemicolons);
    const isFooter = found === 1 && description.metadata.title === '';
    if (found > headings.length)
      yield { offset, reason: 'cell-count', found, expected: headings.length };
    else yield isFooter ? { offset, reason: 'no-title' } : { offset, ...description };
  }
}
