import type { Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';
import type { Source } from './sources.ts';

/** A place in the alphabet of sources. The id tells namesakes apart. */
type Bookmark = Pick<Source, 'name' | 'id'>;

const LISTED = 'FROM records INDEXED BY records_listed WHERE NOT withdrawn AND source =';

/** Lists for browsing. Each reads one page from an index, however large the catalogue is. */
export class Directory {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The sources of one kind that have a record to show, by name, from a bookmark on. */
  sources(kind: 'archivelets' | 'repositories', from: Bookmark, limit: number): Source[] {
    const join =
      kind === 'archivelets' ? 'sources LEFT JOIN repositories' : 'repositories CROSS JOIN sources';
    return this.#database.all(
      `SELECT id, name, last_seen AS lastSeen, base_url AS baseUrl FROM ${join} USING (id)
       WHERE name >= :name COLLATE NOCASE AND (name > :name COLLATE NOCASE OR id >= :id)
         AND (base_url IS NULL) = :local AND EXISTS (SELECT 1 ${LISTED} sources.id)
       ORDER BY name COLLATE NOCASE, id LIMIT :limit`,
      { ...from, limit, local: Number(kind === 'archivelets') },
    );
  }

  recordCount(source: string): number {
    return this.#database.number(`SELECT count(*) ${LISTED} ?`, source);
  }

  recordIds(source: string): number[] {
    return this.#database.column(`SELECT id ${LISTED} ? ORDER BY id`, source);
  }

  lastRecordId(): number {
    return this.#database.number('SELECT max(id) FROM records');
  }

  /** The listed records whose ids lie in a range, both ends included. */
  keysBetween(first: number, last: number): { key: string; datestamp: Seconds }[] {
    const sql = 'SELECT key, datestamp FROM records WHERE id BETWEEN ? AND ? AND NOT withdrawn';
    return this.#database.all(sql, first, last);
  }
}
