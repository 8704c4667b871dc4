import { aliasOf, isBlanked } from '../../core/storage/erasure.ts';
import { allFiles, type FileEntry, type Item } from '../../core/record.ts';
import type { Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';

/** What is left to do once an erasure has been committed. Each outlasts a crash, and can be repeated. */
export const STEPS = ['files', 'catalogue', 'meilisearch', 'relay'] as const;
export type Step = (typeof STEPS)[number];

/** An archivelet whose records are still being erased. */
export interface Unfinished {
  source: string;
  /** 1 if a file that another archivelet has is left to that one. */
  spare: number;
}

/** Every archivelet that a catalogue of any version names. An applicant may be only in the log, or only get mail. */
export function namedArchivelets(database: Database): string[] {
  const tables = ['blocks', 'subscriptions', 'confirmations'].filter((name) =>
    database.hasTable(name),
  );
  return database.column(`SELECT id FROM sources
    ${tables.map((table) => `UNION SELECT source FROM ${table}`).join(' ')}
    UNION SELECT substr(path, 20, instr(path || '#', '#') - 20) FROM actions
      WHERE path GLOB '/admin/archivelets/*'`);
}

/** What has been erased, as ids and hashes, so that it is refused when it comes again. */
export class Erasures {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  add(key: string, marks: string[], time: Seconds): void {
    this.#database.run('INSERT OR IGNORE INTO erasures VALUES (?, ?)', key, time);
    for (const mark of marks)
      this.#database.run('INSERT OR IGNORE INTO erased_marks VALUES (?)', mark);
  }

  has(key: string): boolean {
    return this.#database.number('SELECT 1 FROM erasures WHERE key = ?', key) === 1;
  }

  get any(): boolean {
    return this.#database.number('SELECT 1 FROM erasures LIMIT 1') === 1;
  }

  /** Whether these are the marks of an erased record, which has come under another key. */
  recognises(marks: string[]): boolean {
    const sql = 'SELECT 1 FROM erased_marks WHERE mark = ?';
    return marks.some((mark) => this.#database.number(sql, mark) === 1);
  }

  count(): number {
    return this.#database.number('SELECT count(*) FROM erasures');
  }

  /** The latest first. */
  page(offset: number, limit: number): { key: string; time: Seconds }[] {
    const sql = 'SELECT * FROM erasures ORDER BY time DESC, key LIMIT ? OFFSET ?';
    return this.#database.all(sql, limit, offset);
  }

  /** Has its bytes looked for on disk. One that is not `refused` is forgotten after that. */
  addFile(sha256: string, refused: boolean): void {
    this.#database.run(
      `INSERT INTO erased_files VALUES (:sha256, :refused, 1)
       ON CONFLICT DO UPDATE SET refused = max(refused, :refused), on_disk = 1`,
      { sha256, refused: Number(refused) },
    );
  }

  refusedIn(item: Item | undefined): FileEntry[] {
    const sql = 'SELECT refused FROM erased_files WHERE sha256 = ?';
    const files = item?.withdrawn === false ? allFiles(item.content) : [];
    return files.filter(({ sha256 }) => this.#database.number(sql, sha256) === 1);
  }

  refusedFiles(): string[] {
    return this.#database.column('SELECT sha256 FROM erased_files WHERE refused');
  }

  filesOnDisk(): string[] {
    return this.#database.column('SELECT sha256 FROM erased_files WHERE on_disk');
  }

  noteDeleted(hashes: string[]): void {
    this.#database.transaction(() => {
      const sql = 'UPDATE erased_files SET on_disk = 0 WHERE sha256 = ?';
      for (const sha256 of hashes) this.#database.run(sql, sha256);
      this.#database.run('DELETE FROM erased_files WHERE NOT refused AND NOT on_disk');
    });
  }

  /** Notes the revision that a tab has of a record which Arc will not store, for its receipt. */
  turnAway(source: string, identifier: string, revision: string, published: boolean): void {
    const sql = 'REPLACE INTO turned_away VALUES (?, ?, ?, ?)';
    this.#database.run(sql, source, identifier, revision, Number(published));
  }

  turnedAway(source: string, identifier: string): string | undefined {
    const sql = 'SELECT revision FROM turned_away WHERE source = ? AND identifier = ?';
    return this.#database.column<string>(sql, source, identifier)[0];
  }

  letIn(source: string, identifier: string): void {
    const sql = 'DELETE FROM turned_away WHERE source = ? AND identifier = ?';
    this.#database.run(sql, source, identifier);
  }

  /** `source` is null where the catalogue has nothing of it. */
  addArchivelet(alias: string, source: string | null, spare: boolean): void {
    const sql = 'REPLACE INTO erased_archivelets VALUES (?, ?, ?)';
    this.#database.run(sql, alias, source, Number(spare));
  }

  hasArchivelet(id: string): boolean {
    const sql = 'SELECT 1 FROM erased_archivelets WHERE alias = ?';
    return this.#database.number(sql, aliasOf(id)) === 1;
  }

  /** The same for a source as a row gives it, which the erasure or its replay may have replaced. */
  hasSource(source: string): boolean {
    const sql = 'SELECT 1 FROM erased_archivelets WHERE alias IN (?, ?)';
    return isBlanked(source) || this.#database.number(sql, source, aliasOf(source)) === 1;
  }

  unfinished(): Unfinished | undefined {
    return this.#database.get('SELECT * FROM erased_archivelets WHERE source IS NOT NULL');
  }

  /** Of those that are finished, so that no rule which the relay gets with them has their ids. */
  aliases(): string[] {
    return this.#database.column('SELECT alias FROM erased_archivelets WHERE source IS NULL');
  }

  requestSteps(steps: readonly Step[] = STEPS): void {
    const sql = 'INSERT INTO erasure_steps VALUES (?, 1) ON CONFLICT DO UPDATE SET turn = turn + 1';
    for (const step of steps) this.#database.run(sql, step);
  }

  /** 0 if it is not due. It rises with each erasure. */
  turnOf(step: Step): number {
    return this.#database.number('SELECT turn FROM erasure_steps WHERE step = ?', step);
  }

  /** The step stays due if there has been another erasure since it began. */
  noteDone(step: Step, turn: number): void {
    this.#database.run('DELETE FROM erasure_steps WHERE step = ? AND turn = ?', step, turn);
  }

  dueSteps(): Step[] {
    return STEPS.filter((step) => this.turnOf(step) > 0);
  }
}
