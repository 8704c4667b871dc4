import { migrate } from '../../core/storage/migrations.ts';
import Sqlite from '../../core/sqlite.ts';
import { MIGRATIONS } from './schema.ts';

type Handler<Value> = (values: Value[]) => void;
type Deferred = Map<Handler<never>, unknown[]>;

/** Arc's SQLite database, with each statement prepared once. */
export class Database {
  readonly path: string;
  readonly #sqlite: Sqlite.Database;
  /** By the form in which they give rows. */
  readonly #statements = {
    object: new Map<string, Sqlite.Statement>(),
    raw: new Map<string, Sqlite.Statement>(),
    pluck: new Map<string, Sqlite.Statement>(),
  };
  readonly #deferred: Record<'before' | 'after', Deferred> = {
    before: new Map(),
    after: new Map(),
  };

  constructor(path: string, { readonly = false, upgrade = true } = {}) {
    this.path = path;
    this.#sqlite = new Sqlite(path, { readonly });
    // Takes effect in a new file only. Most records fill a page of the usual size badly.
    this.#sqlite.pragma('page_size = 8192');
    if (!readonly && upgrade) migrate(this.#sqlite, MIGRATIONS);
    // A large harvest rewrites the same index pages over and over; these keep that cheap.
    this.#sqlite.pragma('cache_size = -32000');
    this.#sqlite.pragma('wal_autocheckpoint = 8000');
    // Zeroes a deleted row within its page, at no cost in writes. An erasure does the rest.
    this.#sqlite.pragma('secure_delete = FAST');
  }

  /** How many of the schema's steps it has taken. */
  get version(): number {
    return Number(this.#sqlite.pragma('user_version', { simple: true }));
  }

  /** Differs after any write, by this process or another. */
  get edition(): string {
    const [own, others] = ['SELECT total_changes()', 'PRAGMA data_version'];
    return `${this.number(own)} ${this.number(others)}`;
  }

  /** For statements that run once. */
  exec(sql: string): void {
    this.#sqlite.exec(sql);
  }

  /** Writes `sqlite_schema` itself. Other connections notice only with the next CREATE. */
  editSchema(sql: string): void {
    this.#sqlite.unsafeMode(true).pragma('writable_schema = ON');
    try {
      this.#sqlite.exec(sql);
    } finally {
      this.#sqlite.pragma('writable_schema = RESET');
      this.#sqlite.unsafeMode(false);
    }
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: unknown[]): number {
    return this.#prepared(sql).run(...parameters).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...parameters: unknown[]): number {
    return Number(this.#prepared(sql).run(...parameters).lastInsertRowid);
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#prepared(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#prepared(sql).all(...parameters) as Row[];
  }

  /** Rows as arrays, one at a time. No other statement may run until the last is read. */
  rows<Row extends unknown[]>(sql: string, ...parameters: unknown[]): Iterable<Row> {
    return this.#prepared(sql, 'raw').iterate(...parameters) as Iterable<Row>;
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.#prepared(sql, 'pluck').all(...parameters) as Value[];
  }

  /** The one number that a query gives, or 0 where it gives none. */
  number(sql: string, ...parameters: unknown[]): number {
    return this.column<number | null>(sql, ...parameters)[0] ?? 0;
  }

  fact(name: string): string | undefined {
    return this.column<string>('SELECT value FROM facts WHERE name = ?', name)[0];
  }

  setFact(name: string, value: string): void {
    this.run('INSERT OR REPLACE INTO facts VALUES (?, ?)', name, value);
  }

  deleteFact(name: string): void {
    this.run('DELETE FROM facts WHERE name = ?', name);
  }

  hasTable(name: string): boolean {
    return this.number('SELECT 1 FROM sqlite_schema WHERE name = ?', name) === 1;
  }

  /** Inside another transaction, it is simply a part of that one. */
  transaction<T>(work: () => T): T {
    if (this.#sqlite.inTransaction) return work();
    let result: T;
    try {
      result = this.#sqlite
        .transaction(() => {
          const done = work();
          this.#runDeferred('before');
          return done;
        })
        .immediate();
    } catch (error) {
      for (const deferred of Object.values(this.#deferred)) deferred.clear();
      throw error;
    }
    this.#runDeferred('after');
    return result;
  }

  /** All that `work` reads is of one moment, whatever other connections write meanwhile. */
  snapshot<T>(work: () => T): T {
    return this.#sqlite.transaction(work).deferred();
  }

  /**
   * Calls `handler` once, with all the values that this transaction gave it: as the last step
   * before the commit, or after it. A rollback drops them.
   */
  onCommit<Value>(when: 'before' | 'after', handler: Handler<Value>, value: Value): void {
    this.transaction(() => {
      const values = this.#deferred[when].get(handler) ?? [];
      values.push(value);
      this.#deferred[when].set(handler, values);
    });
  }

  /**
   * For what can be fetched again and is promised to no one. It does not wait for the disk, so it
   * survives a crash, and a power cut undoes it whole.
   */
  quickTransaction<T>(work: () => T): T {
    if (this.#sqlite.inTransaction) return work();
    this.#sqlite.pragma('synchronous = NORMAL');
    try {
      return this.transaction(work);
    } finally {
      this.#sqlite.pragma('synchronous = FULL');
    }
  }

  /** As `quickTransaction`, but it does not wait for another process that writes: it gives false. */
  unlessBusy(work: () => void): boolean {
    const patience = Number(this.#sqlite.pragma('busy_timeout', { simple: true }));
    this.#sqlite.pragma('busy_timeout = 0');
    try {
      this.quickTransaction(work);
      return true;
    } catch (error) {
      if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return false;
      throw error;
    } finally {
      this.#sqlite.pragma(`busy_timeout = ${patience}`);
    }
  }

  /** Writes the log back into the file, as far as no reader needs it. It waits for nobody. */
  checkpoint(): void {
    this.#sqlite.pragma('wal_checkpoint(PASSIVE)');
  }

  close(): void {
    this.#sqlite.close();
  }

  #runDeferred(when: 'before' | 'after'): void {
    const due = [...this.#deferred[when]];
    // A handler may start a transaction of its own.
    this.#deferred[when].clear();
    for (const [handler, values] of due) handler(values as never[]);
  }

  #prepared(sql: string, form: 'object' | 'raw' | 'pluck' = 'object'): Sqlite.Statement {
    let statement = this.#statements[form].get(sql);
    if (statement) return statement;
    statement = this.#sqlite.prepare(sql);
    this.#statements[form].set(sql, form === 'object' ? statement : statement[form]());
    return statement;
  }
}
