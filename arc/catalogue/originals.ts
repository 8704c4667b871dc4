import type { DublinCore } from '../../core/formats/format.ts';
import type { Origin } from '../../core/oai/provenance.ts';
import type { Database } from './database.ts';
import type { ListedRecord, RecordRow } from './record.ts';

/** A repository's record as it came. */
export interface Original {
  datestamp: string;
  dublinCore: DublinCore;
  /** Its way to the repository that we have it from. */
  provenance: Origin[];
}

/** Stands in a stored original for a value that equals the abstract, which halves its size. */
export const SAME_AS_ABSTRACT = '';

/** The table `originals`. */
export class Originals {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  of({ id, local, content }: ListedRecord): Original | undefined {
    return local ? undefined : this.whole(id, content.metadata.abstract);
  }

  /** `abstract` is that of the record as it is stored. */
  whole(record: number, abstract: string): Original | undefined {
    const original = this.#stored(record);
    for (const element of original?.dublinCore ?? []) {
      if (element[1] === SAME_AS_ABSTRACT) element[1] = abstract;
    }
    return original;
  }

  /** The next records that have an original, by id: at least one, and else within both bounds. */
  after(
    record: number,
    most: { records: number; characters: number },
  ): Pick<RecordRow, 'id' | 'key'>[] {
    const rows = this.#database.all<{ id: number; key: string; size: number }>(
      `SELECT id, key, length(original) AS size FROM originals JOIN records ON id = record
       WHERE record > ? ORDER BY record LIMIT ?`,
      record,
      most.records,
    );
    let total = 0;
    return rows.filter(({ size }, place) => (total += size) <= most.characters || place === 0);
  }

  /** Empty for a garbled original too, which must not stop the indexing of all later records. */
  provenanceOf(record: number): Origin[] {
    const sql = `SELECT original -> 'provenance' FROM originals
      WHERE record = ? AND json_valid(original)`;
    return JSON.parse(this.#database.column<string | null>(sql, record)[0] ?? '[]') as Origin[];
  }

  /** `json` is an `Original`. A REPLACE makes FTS5 flush, so a new record gets a plain INSERT. */
  put(record: number, json: string, isNew: boolean): void {
    this.#database.run(
      isNew ? 'INSERT INTO originals VALUES (?, ?)' : 'REPLACE INTO originals VALUES (?, ?)',
      record,
      json,
    );
  }

  delete(record: number): void {
    this.#database.run('DELETE FROM originals WHERE record = ?', record);
  }

  #stored(record: number): Original | undefined {
    const sql = 'SELECT original FROM originals WHERE record = ?';
    return this.#database
      .column<string>(sql, record)
      .map((json) => JSON.parse(json) as Original)[0];
  }
}
