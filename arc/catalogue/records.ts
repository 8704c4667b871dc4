import { setImmediate } from 'node:timers/promises';
import type { Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';
import { recordKey } from './keys.ts';
import {
  isListed,
  type ListedRecord,
  publicRecord,
  type PublicRecord,
  type RecordRow,
} from './record.ts';
import { partitionOf, PARTITIONS } from './partitions.ts';

const COUNTED_AT_ONCE = 10_000;
/** The listed records of one work. */
export const OF_WORK = `${partitionOf('id')} IN ${PARTITIONS} AND work = ? AND NOT hidden`;

/** Records by the datestamps that they are stored under. Both bounds are inclusive. */
export interface RecordRange {
  from: Seconds;
  until: Seconds;
  only?: { local: 1 } | { source: string } | { type: string };
}

function conditionOf({ only = { all: true } }: { only?: object }): string {
  if ('local' in only) return 'local';
  if ('source' in only) return 'source = :source';
  return 'type' in only ? 'type = :type' : 'TRUE';
}

/** What readers may know of records. Every way out reads here, and gets no hidden content. */
export class Records {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  byKey(key: string): PublicRecord | undefined {
    return this.#select('WHERE key = ?', key)[0];
  }

  byId(id: number): PublicRecord | undefined {
    return this.#select('WHERE id = ?', id)[0];
  }

  byIdentifier(source: string, identifier: string): PublicRecord | undefined {
    return this.byKey(recordKey(source, identifier));
  }

  listed(ids: number[]): ListedRecord[] {
    return ids.map((id) => this.byId(id)).filter(isListed);
  }

  /** Every source's record of one paper: the community's own first, then the oldest. */
  ofWork({ work }: { work: number }): ListedRecord[] {
    const clause = `WHERE ${OF_WORK} ORDER BY local DESC, id LIMIT 50`;
    return this.#select(clause, work).filter(isListed);
  }

  changesAfter(change: number, limit: number): PublicRecord[] {
    return this.#select('WHERE change > ? ORDER BY change LIMIT ?', change, limit);
  }

  lastChange(): number {
    return this.#database.number('SELECT max(change) FROM records');
  }

  lastId(): number {
    return this.#database.number('SELECT max(id) FROM records');
  }

  /** In the order of datestamp and id, from a place in that order on. */
  inRange(
    range: RecordRange,
    after: { datestamp: Seconds; id: number } | undefined,
    limit: number,
  ): PublicRecord[] {
    const where = `WHERE ${conditionOf(range)} AND datestamp <= :until`;
    const given = { ...range.only, until: range.until };
    // Two queries, since each is then one step down an index however many share a second.
    const rest = after
      ? this.#select(`${where} AND datestamp = :datestamp AND id > :id ORDER BY id LIMIT :limit`, {
          ...given,
          ...after,
          limit,
        })
      : [];
    const later = this.#select(
      `${where} AND datestamp >= :from ORDER BY datestamp, id LIMIT :limit`,
      {
        ...given,
        from: after ? after.datestamp + 1 : range.from,
        limit: limit - rest.length,
      },
    );
    return [...rest, ...later];
  }

  /** A range that leaves some records out is counted in steps, with other work in between. */
  async countInRange(range: RecordRange): Promise<number> {
    const [database, condition] = [this.#database, conditionOf(range)];
    const { only = {}, until } = range;
    const latest = database.number('SELECT max(datestamp) FROM records');
    if (range.from <= this.earliestDatestamp() && until >= latest)
      return database.number(`SELECT sum(count) FROM record_counts WHERE ${condition}`, only);
    const within = `FROM records WHERE ${condition} AND datestamp BETWEEN :from AND :until`;
    for (let [from, count] = [range.from, 0]; ; await setImmediate()) {
      const [last = until] = database.column<Seconds>(
        `SELECT datestamp ${within} ORDER BY datestamp LIMIT 1 OFFSET ${COUNTED_AT_ONCE}`,
        { ...only, from, until },
      );
      count += database.number(`SELECT count(*) ${within}`, { ...only, from, until: last });
      if (last === until) return count;
      from = last + 1;
    }
  }

  earliestDatestamp(): Seconds {
    return this.#database.number('SELECT min(datestamp) FROM records');
  }

  #select(clause: string, ...parameters: unknown[]): PublicRecord[] {
    return this.#database
      .all<RecordRow>(`SELECT * FROM records ${clause}`, ...parameters)
      .map((row) => publicRecord(row));
  }
}
