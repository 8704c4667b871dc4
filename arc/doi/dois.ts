import type { DoiCandidate, DoiRules } from '../../core/doi.ts';
import { DAY, type Seconds } from '../../core/time.ts';
import type { DocumentType } from '../../core/vocabulary.ts';
import type { Database } from '../catalogue/database.ts';
import type { CatalogueJournal, DoiEvent } from '../catalogue/journal.ts';
import type { FaultKind } from './datacite-client.ts';

const RULES = 'doi-rules';
const WAITING = 'wanted != sent';
const FAILED = `${WAITING} AND fault IS NOT NULL`;

/** What the journal keeps of a DOI. */
export type Assignment = Omit<DoiEvent, 'type'>;

/** A row of `dois`. It is in the queue while `wanted` differs from `sent`. */
export interface DoiRow extends Assignment {
  wanted: string;
  sent: string;
  failures: number;
  due: Seconds;
  fault: FaultKind | null;
  reason: string;
}

export interface DoiCounts {
  findable: number;
  hidden: number;
  waiting: number;
  failed: number;
}

/** A listed record of the community's own that has no row here. */
export interface Unassigned extends DoiCandidate {
  source: string;
  identifier: string;
}

/** The community's DOIs, which are also the queue of what DataCite has yet to hear. */
export class Dois {
  readonly #database: Database;
  readonly #journal: CatalogueJournal;

  constructor(database: Database, journal: CatalogueJournal) {
    this.#database = database;
    this.#journal = journal;
  }

  /** What was chosen for another prefix, such as a test account's, registers nothing under this one. */
  rules(prefix: string): DoiRules {
    const stored = JSON.parse(this.#database.fact(RULES) ?? 'null') as DoiRules | null;
    return stored?.prefix === prefix ? stored : { prefix, types: [], onRequest: false };
  }

  setRules(rules: DoiRules): void {
    this.#database.transaction(() => {
      this.#database.setFact(RULES, JSON.stringify(rules));
      this.#journal.note({ type: 'doi-rules', rules });
    });
  }

  find(key: string): DoiRow | undefined {
    return this.#database.get('SELECT * FROM dois WHERE key = ?', key);
  }

  /** The record's DOI, if it resolves. */
  registered(key: string): string | undefined {
    const sql = "SELECT doi FROM dois WHERE key = ? AND stage = 'registered'";
    return this.#database.column<string>(sql, key)[0];
  }

  keys(): string[] {
    return this.#database.column('SELECT key FROM dois');
  }

  keysOf(source: string): string[] {
    return this.#database.column('SELECT key FROM dois WHERE source = ?', source);
  }

  assign({ key, source, doi, stage, asked, trial }: Assignment): void {
    const assignment = { key, source, doi, stage, asked, trial };
    this.#database.transaction(() => {
      this.#database.run(
        `INSERT INTO dois (key, source, doi, stage, asked, trial)
         VALUES (:key, :source, :doi, :stage, :asked, :trial)
         ON CONFLICT (key) DO UPDATE SET (doi, stage, asked, trial) = (:doi, :stage, :asked, :trial)`,
        assignment,
      );
      // What the rules alone have put here follows from them again after a restore.
      if (asked || stage !== 'new') this.#journal.note({ type: 'doi', ...assignment });
    });
  }

  remove(key: string): void {
    this.#database.run('DELETE FROM dois WHERE key = ?', key);
  }

  /** Removes the DOIs of DataCite's test service, and returns their records' keys. */
  removeTrials(): string[] {
    return this.#database.column('DELETE FROM dois WHERE trial RETURNING key');
  }

  /** Notes what DataCite should hold. News gets a fresh hearing, whatever failed before. */
  want(key: string, digest: string, hidden: boolean): void {
    this.#database.run(
      'UPDATE dois SET wanted = :digest, hidden = :hidden, due = 0 WHERE key = :key AND wanted != :digest',
      { key, digest, hidden: Number(hidden) },
    );
  }

  /** Hiding goes first, and updates go before a backlog of new DOIs. No wait is longer than a day. */
  next(now: Seconds): DoiRow | undefined {
    return this.#database.get(
      `SELECT * FROM dois WHERE ${WAITING} AND (due <= :now OR due > :now + ${DAY})
       ORDER BY hidden DESC, failures, stage != 'registered' LIMIT 1`,
      { now },
    );
  }

  /** A request may take effect and lose its answer, so from here on nobody knows what DataCite holds. */
  noteSending(key: string): void {
    this.#database.run("UPDATE dois SET sent = '' WHERE key = ?", key);
  }

  noteSent(key: string, digest: string): void {
    const sql = "UPDATE dois SET sent = ?, failures = 0, fault = NULL, reason = '' WHERE key = ?";
    this.#database.run(sql, digest, key);
  }

  /** The wait applies only if the record has not changed while the request was under way. */
  noteFailure({ key, wanted }: DoiRow, fault: FaultKind, reason: string, due: Seconds): void {
    this.#database.run(
      `UPDATE dois SET failures = failures + 1, fault = :fault, reason = :reason,
         due = iif(wanted = :wanted, :due, 0) WHERE key = :key`,
      { key, wanted, fault, reason, due },
    );
  }

  /** They count as waiting until they fail again. */
  retryAll(): void {
    this.#database.run(`UPDATE dois SET due = 0, fault = NULL WHERE ${FAILED}`);
  }

  /** After a restore, DataCite may hold a later state of any record. */
  forgetSent(): void {
    this.#database.run("UPDATE dois SET sent = '', due = 0");
  }

  counts(): DoiCounts {
    const count = (where: string): number =>
      this.#database.number(`SELECT count(*) FROM dois WHERE ${where}`);
    return {
      findable: count("stage = 'registered' AND NOT hidden"),
      hidden: count("stage = 'registered' AND hidden"),
      waiting: count(`${WAITING} AND fault IS NULL`),
      failed: count(FAILED),
    };
  }

  failures(offset: number, limit: number): DoiRow[] {
    const sql = `SELECT * FROM dois WHERE ${FAILED} ORDER BY hidden DESC, key LIMIT ? OFFSET ?`;
    return this.#database.all(sql, limit, offset);
  }

  unassigned(): Unassigned[] {
    type Row = Omit<Unassigned, 'metadata'> & { type: DocumentType; doi: string };
    return this.#database
      .all<Row>(
        `SELECT source, identifier, type, item ->> '$.content.metadata.doi' AS doi,
           coalesce(item ->> '$.content.doiPrefix', '') AS doiPrefix
         FROM records WHERE local AND NOT hidden AND key NOT IN (SELECT key FROM dois)`,
      )
      .map(({ type, doi, ...rest }) => ({ ...rest, metadata: { type, doi } }));
  }
}
