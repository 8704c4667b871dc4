import type { Skipped } from '../../core/oai/lenient-response.ts';
import type { Clock, Seconds } from '../../core/time.ts';
import type { Tally } from './catalogue.ts';
import type { Database } from './database.ts';

const KEPT_FOR_EACH_SOURCE = 20;

export interface HarvestReport extends Tally {
  /** Records and deletions that have come so far, and how many the source says there are. */
  received: number;
  expected?: number;
  /** Our own records, which came back to us. */
  echoes: number;
  skipped: number;
  /** The first of the skipped records. */
  skips: Skipped[];
  /** Why deletions could not be looked for. The harvest itself stands. */
  warning?: string;
  error?: string;
}

export interface LoggedHarvest {
  id: number;
  source: string;
  started: Seconds;
  /** Null while it runs, and if its process was killed. */
  ended: Seconds | null;
  report: HarvestReport;
}

export function emptyReport(): HarvestReport {
  const tally = { added: 0, updated: 0, removed: 0, unchanged: 0 };
  return { ...tally, received: 0, echoes: 0, skipped: 0, skips: [] };
}

/** The latest harvests of each outside repository. */
export class HarvestLog {
  readonly #database: Database;
  readonly #clock: Clock;

  constructor(database: Database, clock: Clock) {
    this.#database = database;
    this.#clock = clock;
  }

  begin(source: string): number {
    return this.#database.transaction(() => {
      this.#database.run(
        `DELETE FROM harvests WHERE id IN (SELECT id FROM harvests WHERE source = ?
           ORDER BY id DESC LIMIT -1 OFFSET ${KEPT_FOR_EACH_SOURCE - 1})`,
        source,
      );
      return this.#database.insert(
        'INSERT INTO harvests (source, started, report) VALUES (?, ?, ?)',
        source,
        this.#clock(),
        JSON.stringify(emptyReport()),
      );
    });
  }

  note(id: number, report: HarvestReport, ended = false): void {
    const sql = 'UPDATE harvests SET report = ?, ended = ? WHERE id = ?';
    this.#database.run(sql, JSON.stringify(report), ended ? this.#clock() : null, id);
  }

  /** Newest first. */
  of(source: string): LoggedHarvest[] {
    return this.#database
      .all<Omit<LoggedHarvest, 'report'> & { report: string }>(
        'SELECT * FROM harvests WHERE source = ? ORDER BY id DESC',
        source,
      )
      .map((row) => ({ ...row, report: JSON.parse(row.report) as HarvestReport }));
  }
}
