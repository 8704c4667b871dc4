// Reads the table `facets`.
import { type Facet, FACETS } from '../../../core/vocabulary.ts';
import type { Database } from '../../catalogue/database.ts';
import { type FacetRow, packed, valueHashes } from './packing.ts';

const BATCH = 20_000;

/** A batch is a few large values, since each row that JavaScript is given costs a microsecond a column. */
const PACKED = `SELECT json_group_array(record) AS ids, CAST(group_concat(packed, '') AS BLOB) AS bytes,
    json_group_array(json_array(record, (SELECT source FROM records WHERE id = record), json(uncached)))
      FILTER (WHERE uncached IS NOT NULL) AS files,
    count(*) > count(packed) AS isOld
  FROM facets INDEXED BY facets_packed WHERE serial > ? AND serial <= ?`;
const UNPACKED = `SELECT work, local, date, title, title_length AS titleLength,
    abstract_length AS abstractLength, facet_values AS lists
  FROM facets WHERE serial > ? AND serial <= ?`;

export interface Batch {
  /** The serial that the next batch follows. */
  serial: number;
  ids: number[];
  /** The rows of those records, one after another. */
  bytes: Buffer;
  /** For a record with open files: its source, and those that only its tab can serve. */
  files: [id: number, source: string, uncached: string[]][];
}

export function garbled(): Error {
  return new Error('A row of the table facets is garbled');
}

function listsIn(json: string): string[][] {
  const lists = JSON.parse(json) as string[][];
  if (!Array.isArray(lists) || !lists.every((list) => Array.isArray(list))) throw garbled();
  return lists;
}

/** An upgraded catalogue has rows that are not packed, until it has been indexed anew. */
function packedNow(database: Database, range: number[]): Buffer {
  const rows = database.all<FacetRow & { lists: string | null }>(UNPACKED, ...range);
  return Buffer.concat(
    rows.map((row) =>
      packed(row, row.lists === null ? undefined : valueHashes(listsIn(row.lists))),
    ),
  );
}

/** The rows that were written after a serial, in order. */
export function* batchesAfter(database: Database, after: number): Iterable<Batch> {
  const last = database.number('SELECT max(serial) FROM facets');
  for (let serial = after; serial < last;) {
    const next = database.number('SELECT min(serial) FROM facets WHERE serial > ?', serial);
    const range = [serial, (serial = Math.min(last, next + BATCH))];
    type Found = { ids: string; bytes: Buffer; files: string; isOld: number };
    for (const { ids, bytes, files, isOld } of database.all<Found>(PACKED, ...range)) {
      yield {
        serial,
        ids: JSON.parse(ids) as Batch['ids'],
        bytes: isOld ? packedNow(database, range) : bytes,
        files: JSON.parse(files) as Batch['files'],
      };
    }
  }
}

/** One facet's values of each of these records, as they are spelled there. */
export function* valuesOfAll(
  database: Database,
  ids: number[],
  facet: Facet,
): Iterable<[id: number, values: string[]]> {
  const sql = `SELECT json_group_array(json_array(record, facet_values -> ?))
    FROM json_each(?) CROSS JOIN facets ON record = value WHERE facet_values IS NOT NULL`;
  for (let at = 0; at < ids.length; at += BATCH) {
    const asked = [`$[${FACETS.indexOf(facet)}]`, JSON.stringify(ids.slice(at, at + BATCH))];
    const [found = '[]'] = database.column<string>(sql, ...asked);
    for (const [id, values] of JSON.parse(found) as [number, unknown][]) {
      if (!Array.isArray(values)) throw garbled();
      yield [id, values as string[]];
    }
  }
}
