import { DAY, type Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';
import type { Source } from './sources.ts';

/** A place in the alphabet of sources. The id tells namesakes apart. */
type Bookmark = Pick<Source, 'name' | 'id'>;

const LISTED = 'FROM records INDEXED BY records_listed WHERE NOT hidden AND source =';
const COUNT = 'SELECT sum(count) FROM record_counts WHERE NOT hidden';

/** Lists and counts for browsing. Each reads from an index, however large the catalogue is. */
export class Directory {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The sources of one kind that have a record to show, by name, from a bookmark on. */
  sources(kind: Source['kind'], from: Bookmark, limit: number): Source[] {
    const join =
      kind === 'archivelet' ? 'sources LEFT JOIN repositories' : 'repositories CROSS JOIN sources';
    return this.#database.all(
      `SELECT id, kind, name, last_seen AS lastSeen, base_url AS baseUrl FROM ${join} USING (id)
       WHERE name >= :name COLLATE NOCASE AND (name > :name COLLATE NOCASE OR id >= :id)
         AND kind = :kind AND EXISTS (SELECT 1 ${LISTED} sources.id)
       ORDER BY name COLLATE NOCASE, id LIMIT :limit`,
      { ...from, limit, kind },
    );
  }

  /** The ids of the sources that have a record or a tombstone, in order. */
  sourceIds(after: string, limit: number): string[] {
    const sql = `SELECT id FROM sources
      WHERE id > ? AND EXISTS (SELECT 1 FROM records WHERE source = sources.id) ORDER BY id LIMIT ?`;
    return this.#database.column(sql, after, limit);
  }

  /** Listed records: those of one source, or all. */
  recordCount(source?: string): number {
    return source === undefined
      ? this.#database.number(COUNT)
      : this.#database.number(`${COUNT} AND source = ?`, source);
  }

  localRecordCount(): number {
    return this.#database.number(`${COUNT} AND local`);
  }

  /** A source's listed records, in order: all, or so many after one. */
  recordIds(source: string, after = 0, limit = -1): number[] {
    const sql = `SELECT id ${LISTED} ? AND id > ? ORDER BY id LIMIT ?`;
    return this.#database.column(sql, source, after, limit);
  }

  /** The listed records whose ids lie in a range, both ends included. */
  keysBetween(first: number, last: number): { key: string; datestamp: Seconds }[] {
    const sql = 'SELECT key, datestamp FROM records WHERE id BETWEEN ? AND ? AND NOT hidden';
    return this.#database.all(sql, first, last);
  }

  /** How many of the community's listed records came on each day since 1970, from one day on. */
  publicationsByDay(first: number): [day: number, count: number][] {
    // No record's datestamp is before its arrival, and datestamps have an index.
    const sql = `SELECT added / ${DAY} AS day, count(*) FROM records
      WHERE local AND datestamp >= ? AND NOT hidden GROUP BY day`;
    return [...this.#database.rows<[number, number]>(sql, first * DAY)];
  }
}
