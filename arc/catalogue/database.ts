import Sqlite from 'better-sqlite3';
import { migrate } from '../../core/migrations.ts';

const MIGRATIONS = [
  `
  -- Values that the catalogue keeps about itself.
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO facts VALUES ('id', lower(hex(randomblob(8))));

  CREATE TABLE sources (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    last_seen INTEGER NOT NULL,
    -- The announced state that the last whole harvest began from, and that harvest's first responseDate.
    harvested_state TEXT,
    next_from TEXT
  ) STRICT, WITHOUT ROWID;

  -- Rows are never deleted: a withdrawal leaves a tombstone.
  CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL REFERENCES sources,
    identifier TEXT NOT NULL,
    -- Rises with everything that a search index must follow.
    change INTEGER NOT NULL UNIQUE,
    withdrawn INTEGER NOT NULL,
    added INTEGER NOT NULL,
    datestamp INTEGER NOT NULL,
    item TEXT NOT NULL,
    UNIQUE (source, identifier)
  ) STRICT;

  -- Every file that a published version offers. Unless caching is 'link', it is a claim on a copy.
  CREATE TABLE files (
    record INTEGER NOT NULL REFERENCES records,
    sha256 TEXT NOT NULL,
    size INTEGER NOT NULL,
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    caching TEXT NOT NULL,
    PRIMARY KEY (record, sha256, size)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX files_by_source ON files (source, sha256);

  -- A row means that this source itself delivered these bytes. Naming a hash earns none.
  CREATE TABLE copies (
    source TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (source, sha256)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX copies_by_hash ON copies (sha256);

  CREATE VIEW cached_files AS
    SELECT files.* FROM files JOIN copies USING (source, sha256, size) WHERE caching != 'link';

  -- Empty where a PDF gave no text, so that it is not tried again.
  CREATE TABLE texts (sha256 TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;

  CREATE TABLE reads (
    source TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    day INTEGER NOT NULL,
    record INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (source, sha256, day, record)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX reads_by_record ON reads (record);

  -- The embedded search index. Its rowid is the record's id.
  CREATE VIRTUAL TABLE words USING fts5 (
    title, creators, subjects, abstract, details, text,
    content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
  );
  `,
];

/** Arc's SQLite database, with each statement prepared once. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(path: string) {
    this.#sqlite = new Sqlite(path);
    migrate(this.#sqlite, MIGRATIONS);
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: unknown[]): number {
    return this.#prepared(sql).run(...parameters).changes;
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#prepared(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#prepared(sql).all(...parameters) as Row[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.all<object>(sql, ...parameters).map((row) => Object.values(row)[0] as Value);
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

  transaction<T>(work: () => T): T {
    return this.#sqlite.transaction(work).immediate();
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepared(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
