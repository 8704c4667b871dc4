import { isDeepStrictEqual } from 'node:util';
import { type Item, typeOf } from '../../core/record.ts';
import type { Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';
import type { NewRows } from './new-rows.ts';
import { HIDDEN, itemIn, publicRecord, type PublicRecord, type RecordRow } from './record.ts';
import { OF_WORK } from './records.ts';
import type { Visibility } from './visibility.ts';
import { type FirstOrigin, ownWork } from './works.ts';

const NEXT_CHANGE = 'SELECT coalesce(max(change), 0) + 1 FROM records';
const COLUMNS = 'change, hidden, type, work, revision, datestamp, item, citation, doi';
const UPDATE = `UPDATE records SET (${COLUMNS}) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?`;
const INSERT = `INSERT INTO records (${COLUMNS}, added, key, source, identifier, local)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;

export interface RecordPlace extends Pick<RecordRow, 'key' | 'source' | 'local'> {
  origin: FirstOrigin;
}

/** Writes the table `records`, for `Catalogue` and `RepositoryRecords`. `WorkGroups` keeps its `work`. */
export class RecordWriter {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** With whatever is hidden in it. */
  row(key: string): RecordRow | undefined {
    return this.#database.get('SELECT * FROM records WHERE key = ?', key);
  }

  /** Stores what `visibilityOf` gave. Returns the record, unless it was so already. */
  write(
    before: RecordRow | undefined,
    place: RecordPlace,
    { item, hidden, citation, doi }: Visibility & { item: Item },
    now: Seconds,
  ): PublicRecord | undefined {
    const next = {
      hidden: HIDDEN.indexOf(hidden),
      citation: citation ? JSON.stringify(citation) : null,
      doi: doi ?? null,
    };
    const same =
      before?.hidden === next.hidden &&
      before.doi === next.doi &&
      isDeepStrictEqual(itemIn(before), item);
    if (same && before.citation === next.citation) return undefined;
    // Harvesters know a hidden record as deleted, so nothing that happens to it is news to them.
    const unseen = before !== undefined && (same || (before.hidden !== 0 && next.hidden !== 0));
    const row: RecordRow = {
      id: before?.id ?? 0,
      key: place.key,
      source: place.source,
      local: place.local,
      hidden: next.hidden,
      citation: next.citation,
      doi: next.doi,
      work: before?.work ?? ownWork(place.key),
      identifier: item.id,
      // A deletion must reach the set that listed the record, whatever a later edit called it.
      type: before && (same || next.hidden !== 0) ? before.type : typeOf(item),
      revision: item.lineage.revision,
      change: this.#database.number(NEXT_CHANGE),
      added: before?.added ?? now,
      datestamp: unseen ? before.datestamp : now,
      item: JSON.stringify(item),
    };
    const values = [
      row.change,
      row.hidden,
      row.type,
      row.work,
      row.revision,
      row.datestamp,
      row.item,
      row.citation,
      row.doi,
    ];
    if (before) this.#database.run(UPDATE, ...values, before.id);
    else
      row.id = this.#database.insert(
        INSERT,
        ...values,
        now,
        row.key,
        row.source,
        item.id,
        row.local,
      );
    return publicRecord(row, item);
  }

  /** Stores a repository's new record as listed. `json` is its item. */
  add(
    source: string,
    { key, revision, json }: { key: string; revision: string; json: string },
    [identifier, type, work]: NewRows,
    now: Seconds,
  ): Pick<RecordRow, 'id' | 'change'> {
    const change = this.#database.number(NEXT_CHANGE);
    const values = [change, 0, type, work, revision, now, json, null, null];
    return {
      id: this.#database.insert(INSERT, ...values, now, key, source, identifier, 0),
      change,
    };
  }

  /** Has a search index that follows the catalogue take the record again. */
  touch(id: number): void {
    this.#database.run(`UPDATE records SET change = (${NEXT_CHANGE}) WHERE id = ?`, id);
  }

  /** Makes news to harvesters of every listed record that has a value for this own field. */
  restampWith(ownField: string, now: Seconds): void {
    this.#database.run(
      'UPDATE records SET datestamp = ? WHERE local AND NOT hidden AND item ->> ? IS NOT NULL',
      now,
      `$.content.metadata.extra."${ownField}"`,
    );
  }

  /** The keys of repositories' records: those that are taken down, or those of one work. */
  repositoryKeys(which: 'taken-down' | { work: number }): string[] {
    return which === 'taken-down'
      ? this.#database.column('SELECT key FROM records WHERE hidden = 2 AND NOT local')
      : this.#database.column(`SELECT key FROM records WHERE ${OF_WORK} AND NOT local`, which.work);
  }

  /** A source's records that are neither withdrawn nor erased, in the order of datestamp and id. */
  standing(
    source: string,
    after: Pick<RecordRow, 'datestamp' | 'id'>,
    limit: number,
  ): Pick<RecordRow, 'datestamp' | 'id' | 'identifier'>[] {
    return this.#database.all(
      `SELECT datestamp, id, identifier FROM records
       WHERE source = ? AND (datestamp, id) > (?, ?) AND hidden NOT IN (1, 4) ORDER BY datestamp, id LIMIT ?`,
      source,
      after.datestamp,
      after.id,
      limit,
    );
  }
}
