import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { migrate } from '../../core/storage/migrations.ts';
import Sqlite from '../../core/sqlite.ts';
import { UserError } from '../../core/user-error.ts';
import { makeFolder } from '../system/durable-files.ts';
import { STATE_FOLDER } from '../publish/database.ts';
import type { Memory } from './memory.ts';

const MIGRATIONS = [
  `CREATE TABLE records (id TEXT PRIMARY KEY, memory TEXT NOT NULL) STRICT;
   -- The record that is on its way from the staging folder to its place.
   CREATE TABLE arriving (id TEXT PRIMARY KEY, memory TEXT NOT NULL) STRICT;
   -- What else a record is known by, such as the identifier that OAI-PMH gives of a deleted one.
   CREATE TABLE aliases (alias TEXT PRIMARY KEY, id TEXT NOT NULL) STRICT;
   -- The cells of each spreadsheet as it was written, and as it has been applied since.
   CREATE TABLE sheet_rows (
     id TEXT NOT NULL, sheet TEXT NOT NULL, cells TEXT NOT NULL, PRIMARY KEY (id, sheet)
   ) STRICT;`,
];

/** By column, the text that a sheet was given, and then each that was applied from it. */
export type KnownCells = Record<string, string[]>;

/** `.kepler/import.sqlite`. One process has it at a time, by a lock that ends with the process. */
export class ImportState {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<string[]>>();

  constructor(root: string) {
    const path = join(root, STATE_FOLDER, 'import.sqlite');
    makeFolder(join(root, STATE_FOLDER));
    chmodSync(join(root, STATE_FOLDER), 0o700);
    this.#sqlite = new Sqlite(path, { timeout: 1000 });
    try {
      this.#sqlite.pragma('locking_mode = EXCLUSIVE');
      this.#sqlite.pragma('cache_size = -2000');
      this.#sqlite.exec('BEGIN EXCLUSIVE; COMMIT');
      migrate(this.#sqlite, MIGRATIONS);
      // A record whose row a power cut undoes is found again by the id in its record.json.
      this.#sqlite.pragma('synchronous = NORMAL');
    } catch (error) {
      this.#sqlite.close();
      throw explained(error, root, path);
    }
  }

  memoryOf(id: string): Memory | undefined {
    const json = this.#sql('SELECT memory FROM records WHERE id = ?').pluck().get(id);
    return json === undefined ? undefined : (JSON.parse(json as string) as Memory);
  }

  ids(): string[] {
    return this.#sql('SELECT id FROM records').pluck().all() as string[];
  }

  remember(id: string, memory: Memory): void {
    this.#sql('REPLACE INTO records VALUES (?, ?)').run(id, JSON.stringify(memory));
  }

  announce(id: string, memory: Memory): void {
    this.#sql('REPLACE INTO arriving VALUES (?, ?)').run(id, JSON.stringify(memory));
  }

  arriving(): Memory | undefined {
    const json = this.#sql('SELECT memory FROM arriving').pluck().get();
    return json === undefined ? undefined : (JSON.parse(json as string) as Memory);
  }

  endArrival(hasArrived: boolean): void {
    this.atOnce(() => {
      if (hasArrived) this.#sql('REPLACE INTO records SELECT * FROM arriving').run();
      this.#sql('DELETE FROM arriving').run();
    });
  }

  idOfAlias(alias: string): string | undefined {
    const query = this.#sql('SELECT id FROM aliases WHERE alias = ?');
    return query.pluck().get(alias) as string | undefined;
  }

  rememberAlias(alias: string, id: string): void {
    if (this.idOfAlias(alias) !== id)
      this.#sql('REPLACE INTO aliases VALUES (?, ?)').run(alias, id);
  }

  /** A record's rows by sheet. */
  sheetRows(id: string): Map<string, KnownCells> {
    const query = this.#sql('SELECT sheet, cells FROM sheet_rows WHERE id = ? ORDER BY rowid');
    const rows = query.raw().all(id) as [string, string][];
    return new Map(rows.map(([sheet, cells]) => [sheet, JSON.parse(cells) as KnownCells]));
  }

  rememberRow(id: string, sheet: string, cells: KnownCells): void {
    this.#sql('REPLACE INTO sheet_rows VALUES (?, ?, ?)').run(id, sheet, JSON.stringify(cells));
  }

  atOnce(work: () => void): void {
    this.#sqlite.transaction(work)();
  }

  close(): void {
    this.#sqlite.close();
  }

  #sql(text: string): Sqlite.Statement<string[]> {
    const statement = this.#statements.get(text) ?? this.#sqlite.prepare<string[]>(text);
    this.#statements.set(text, statement);
    return statement;
  }
}

function explained(error: unknown, root: string, path: string): unknown {
  const code = error instanceof Sqlite.SqliteError ? error.code : '';
  if (code.startsWith('SQLITE_BUSY'))
    return new UserError(`Another import is using ${root}. Stop it, or wait for it.`);
  if (!/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return error;
  return new UserError(
    `${path} is damaged. Move it away, and run again: the records in the folder are known by their ids.`,
  );
}
