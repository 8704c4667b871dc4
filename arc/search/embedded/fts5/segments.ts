// FTS5 writes the index, and this folder reads it. SQL gives a word's occurrences only as a row each,
// which is too slow for common words. The format is in "FTS5 Data Structures" of SQLite's manual.
import type { Database } from '../../../catalogue/database.ts';
import type { Deleted, Piece } from './doclist.ts';
import { Leaf, type LeafTerm } from './leaf.ts';
import { corruption, Varints } from './varints.ts';

/** Follows the structure record's cookie where rows can be deleted without their text. */
const STRUCTURE_V2 = 0xff_00_00_01;
const STRUCTURE = 'SELECT block FROM words_data WHERE id = 10';
const PAGE = 'SELECT block FROM words_data WHERE id = (:segment << 37) | :page';
/** The pages after one, up to the next that has a term. As one value, since each costs the collector. */
const FOLLOWING = `SELECT CAST(group_concat(block, '') AS BLOB) AS bytes, json_group_array(length(block)) AS sizes
  FROM words_data WHERE id > (:segment << 37) | :page AND id <= (:segment << 37) | coalesce(
    (SELECT pgno >> 1 FROM words_idx WHERE segid = :segment AND term > :key ORDER BY term LIMIT 1), :last)`;
const TOMBSTONES = `SELECT block FROM words_data
  WHERE id >= (:segment | 65536) << 37 AND id < ((:segment | 65536) + 1) << 37`;
/** Of each segment, the pages on which a term of each range may begin. */
const PAGES_OF_RANGES = `
  WITH ranges AS MATERIALIZED (
    SELECT CAST('0' || (value ->> 0) AS BLOB) AS low, CAST('0' || (value ->> 1) AS BLOB) AS high
    FROM json_each(:ranges))
  SELECT DISTINCT segid AS segment, pgno >> 1 AS page
  FROM json_each(:segments) AS segments CROSS JOIN ranges CROSS JOIN words_idx
  WHERE segid = segments.value AND term <= high AND term >= coalesce(
    (SELECT max(term) FROM words_idx WHERE segid = segments.value AND term <= low), x'')`;

const BEGINS_A_PAGE = `SELECT 1 FROM json_each(:segments) CROSS JOIN words_idx ON segid = value
  WHERE term >= CAST(:start AS BLOB) AND term < CAST(:start || char(0x10ffff) AS BLOB) LIMIT 1`;

interface Segment {
  first: number;
  last: number;
  deleted: Deleted;
}

interface Page {
  segment: number;
  page: number;
  leaf: Leaf;
  terms: LeafTerm[];
}

/** A term as `LeafTerm` has it. All those of the main index begin with 0. */
export function keyOf(term: string): string {
  return Buffer.from(`0${term}`).toString('latin1');
}

/** A search has read as much of the index as it may. */
export class OverBudget extends Error {}

/** The index at one moment, so it holds only within one transaction. */
export class Segments {
  readonly #database: Database;
  readonly #segments = new Map<number, Segment>();
  readonly #pages = new Map<string, Page>();
  #bytesLeft: number;

  /** `budget` is how many bytes of doclists it gives in all. */
  constructor(database: Database, budget: number) {
    this.#database = database;
    this.#bytesLeft = budget;
    const [bytes = Buffer.alloc(0)] = database.column<Buffer>(STRUCTURE);
    if (bytes.length < 8 || bytes.readUInt32BE(4) !== STRUCTURE_V2) throw corruption('structure');
    const input = new Varints(bytes, 8);
    const take = (count: number): number[] => {
      if (input.at + count > bytes.length) throw corruption('structure');
      return Array.from({ length: count }, () => input.next());
    };
    for (let [levels = 0] = take(3); levels > 0; levels--) {
      for (let [, count = 0] = take(2); count > 0; count--) {
        const [id = 0, first = 0, last = 0, , , tombstonePages] = take(8);
        // A merge that is under way may have emptied it.
        if (first === 0) continue;
        this.#segments.set(id, {
          first,
          last,
          deleted: tombstonePages ? this.#deleted(id) : undefined,
        });
      }
    }
  }

  /** The doclists of the terms within these inclusive ranges that are wanted, by their keys. */
  read(ranges: [string, string][], isWanted: (key: string) => boolean): Map<string, Piece[]> {
    const found = new Map<string, Piece[]>();
    for (const { segment, page, leaf, terms } of this.#pagesOf(ranges)) {
      const { last = 0, deleted } = this.#segments.get(segment) ?? {};
      for (const term of terms) {
        if (!isWanted(term.key)) continue;
        const pieces = found.get(term.key) ?? [];
        found.set(term.key, pieces);
        const bytes = leaf.bytes.subarray(term.start, term.end);
        this.#spend(bytes.length);
        if (bytes.length > 0) pieces.push({ bytes, first: 0, deleted });
        if (term !== terms.at(-1) || page === last) continue;
        for (const next of this.#following({
          segment,
          page,
          last,
          key: Buffer.from(term.key, 'latin1'),
        })) {
          const { bytes: rest, first: start } = next.continuation();
          pieces.push({ bytes: rest, first: start, deleted });
          if (next.hasTerms) break;
        }
      }
    }
    return found;
  }

  /** Those of the beginnings that any term has. The first such term begins a page, or follows on one. */
  present(beginnings: string[]): string[] {
    const pages = [...this.#pagesOf(beginnings.map((each) => [each, each]))];
    const segments = JSON.stringify([...this.#segments.keys()]);
    return beginnings.filter((beginning) => {
      const start = keyOf(beginning);
      return (
        pages.some(({ terms }) => terms.some(({ key }) => key.startsWith(start))) ||
        this.#database.number(BEGINS_A_PAGE, { segments, start: `0${beginning}` }) === 1
      );
    });
  }

  #pagesOf(ranges: [string, string][]): Set<Page> {
    const places = this.#database.all<{ segment: number; page: number }>(PAGES_OF_RANGES, {
      ranges: JSON.stringify(ranges),
      segments: JSON.stringify([...this.#segments.keys()]),
    });
    // A merge takes a segment's first pages, and leaves them listed.
    const first = (segment: number): number => this.#segments.get(segment)?.first ?? 0;
    return new Set(
      places.map(({ segment, page }) => this.#page(segment, Math.max(page, first(segment)))),
    );
  }

  #following(place: { segment: number; page: number; last: number; key: Buffer }): Leaf[] {
    const found = this.#database.get<{ bytes: Buffer | null; sizes: string }>(FOLLOWING, place);
    if (!found?.bytes) throw corruption('segment');
    const { bytes, sizes } = found;
    this.#spend(bytes.length);
    let at = 0;
    return (JSON.parse(sizes) as number[]).map(
      (size) => new Leaf(bytes.subarray(at, (at += size))),
    );
  }

  #spend(bytes: number): void {
    if ((this.#bytesLeft -= bytes) < 0) throw new OverBudget();
  }

  /** Kept, since a query's words and their forms ask for the same few pages again and again. */
  #page(segment: number, page: number): Page {
    let known = this.#pages.get(`${segment} ${page}`);
    if (known) return known;
    const [block] = this.#database.column<Buffer>(PAGE, { segment, page });
    const leaf = new Leaf(block);
    this.#pages.set(`${segment} ${page}`, (known = { segment, page, leaf, terms: leaf.terms() }));
    return known;
  }

  /** Tombstone pages are hash tables of ids: a header of 8 bytes, the first of which is a slot's size. */
  #deleted(segment: number): Uint8Array {
    const ids: number[] = [];
    for (const [page] of this.#database.rows<[Buffer]>(TOMBSTONES, { segment })) {
      const slot = page[0] === 4 ? 4 : 8;
      for (let end = 8 + slot; end <= page.length; end += slot) {
        const id = page.readUInt32BE(end - 4);
        if (id > 0) ids.push(id);
      }
    }
    const deleted = new Uint8Array((ids.reduce((a, b) => Math.max(a, b), 0) >>> 3) + 1);
    for (const id of ids) deleted[id >> 3] = (deleted[id >> 3] ?? 0) | (1 << (id & 7));
    return deleted;
  }
}
