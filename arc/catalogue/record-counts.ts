import type { Database } from './database.ts';

/** The fact that holds the id of the last record that has been counted. */
const COUNTED = 'counted-records';

/** Keeps the table `record_counts`. A trigger follows the records that it has counted already. */
export class RecordCounts {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Counts the records that are new. Every transaction that adds any ends with this. */
  readonly countNew = (): void => {
    const database = this.#database;
    database.run(
      `INSERT INTO record_counts
       SELECT source, type, hidden, local, count(*) FROM records NOT INDEXED WHERE id > ? GROUP BY 1, 2, 3, 4
       ON CONFLICT DO UPDATE SET count = count + excluded.count`,
      Number(database.fact(COUNTED) ?? 0),
    );
    database.setFact(COUNTED, String(database.number('SELECT max(id) FROM records')));
  };

  /** Fills an empty table. */
  recount(): void {
    this.#database.deleteFact(COUNTED);
    this.countNew();
  }
}
