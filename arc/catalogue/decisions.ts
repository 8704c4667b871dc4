import type { Clock, Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';
import type { CatalogueJournal } from './journal.ts';

/** A reviewer's word on one digest of a record. */
export type Decision = { approved: true } | { approved: false; reason: string };

export interface Takedown {
  key: string;
  source: string;
  reason: string;
  since: Seconds;
}

/**
 * What the administrator has decided about records and archivelets. Each write is journalled, and
 * belongs in one transaction with the `Catalogue.refresh` of what it touches.
 */
export class Decisions {
  readonly #database: Database;
  readonly #journal: CatalogueJournal;
  readonly #clock: Clock;

  constructor(database: Database, journal: CatalogueJournal, clock: Clock) {
    this.#database = database;
    this.#journal = journal;
    this.#clock = clock;
  }

  on(key: string, digest: string): Decision | undefined {
    const sql = 'SELECT rejection FROM decisions WHERE key = ? AND digest = ?';
    const [reason] = this.#database.column<string | null>(sql, key, digest);
    if (reason === undefined) return undefined;
    return reason === null ? { approved: true } : { approved: false, reason };
  }

  /** An approval or, given a reason, a rejection. It replaces any earlier decision on that digest. */
  decide(key: string, digest: string, rejection?: string): void {
    this.#database.run('REPLACE INTO decisions VALUES (?, ?, ?)', key, digest, rejection ?? null);
    this.#journal.note({ type: rejection === undefined ? 'approval' : 'rejection', key, digest });
  }

  /** Whether any of the record's revisions stands rejected, also one that its author has replaced. */
  hasRejection(key: string): boolean {
    const sql = 'SELECT 1 FROM decisions WHERE key = ? AND rejection IS NOT NULL LIMIT 1';
    return this.#database.number(sql, key) === 1;
  }

  takeDown(
    { key, source, reason }: Omit<Takedown, 'since'>,
    { marks, origin }: { marks: string[]; origin?: number },
    since = this.#clock(),
  ): void {
    this.#database.run('REPLACE INTO takedowns VALUES (?, ?, ?, ?)', key, source, reason, since);
    for (const mark of marks)
      this.#database.run('REPLACE INTO takedown_marks VALUES (?, ?)', mark, key);
    this.#journal.note({ type: 'takedown', key, source, marks, origin });
  }

  undoTakedown(key: string): void {
    this.#database.run('DELETE FROM takedowns WHERE key = ?', key);
    this.#database.run('DELETE FROM takedown_marks WHERE key = ?', key);
    this.#journal.note({ type: 'takedown-undone', key });
  }

  takedown(key: string): Takedown | undefined {
    return this.#database.get('SELECT * FROM takedowns WHERE key = ?', key);
  }

  takedownMarks(key: string): string[] {
    return this.#database.column('SELECT mark FROM takedown_marks WHERE key = ?', key);
  }

  /** A takedown that left one of these marks. */
  takedownMarked(marks: string[]): Takedown | undefined {
    const sql = 'SELECT takedowns.* FROM takedown_marks JOIN takedowns USING (key) WHERE mark = ?';
    return marks.flatMap((mark) => this.#database.get<Takedown>(sql, mark) ?? [])[0];
  }

  /** The latest first. */
  takedowns(offset: number, limit: number): Takedown[] {
    const sql = 'SELECT * FROM takedowns ORDER BY since DESC, key LIMIT ? OFFSET ?';
    return this.#database.all(sql, limit, offset);
  }

  takedownCount(): number {
    return this.#database.number('SELECT count(*) FROM takedowns');
  }

  hasTakedown(source: string): boolean {
    return this.#database.number('SELECT 1 FROM takedowns WHERE source = ? LIMIT 1', source) === 1;
  }

  sourcesWithTakedowns(): string[] {
    return this.#database.column('SELECT DISTINCT source FROM takedowns');
  }

  block(source: string, reason: string): void {
    this.#database.run('REPLACE INTO blocks VALUES (?, ?)', source, reason);
    this.#journal.note({ type: 'block', source });
  }

  unblock(source: string): void {
    this.#database.run('DELETE FROM blocks WHERE source = ?', source);
    this.#journal.note({ type: 'unblock', source });
  }

  /** The reason, if the archivelet is blocked. */
  blockOf(source: string): string | undefined {
    return this.#database.column<string>('SELECT reason FROM blocks WHERE source = ?', source)[0];
  }

  blocks(): [source: string, reason: string][] {
    return [...this.#database.rows<[string, string]>('SELECT source, reason FROM blocks')];
  }
}
