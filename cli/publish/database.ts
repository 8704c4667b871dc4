import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { migrate } from '../../core/storage/migrations.ts';
import Sqlite from '../../core/sqlite.ts';
import { UserError } from '../../core/user-error.ts';
import { makeFolder } from '../system/durable-files.ts';

export const STATE_FOLDER = '.kepler';
/** SQLite's application id, at byte 68, by which a stray copy is known to hold keys. */
export const SIGNATURE = Buffer.from('Kplr');

const MIGRATIONS = [
  `PRAGMA application_id = ${SIGNATURE.readInt32BE()};
   -- The engine's tables, and the folder's own.
   CREATE TABLE rows (
     kind TEXT NOT NULL, id TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (kind, id)
   ) STRICT;`,
];

/** Undefined deletes the row. */
export type RowChange = [kind: string, id: string, value: unknown];

export function databasePath(root: string): string {
  return join(root, STATE_FOLDER, 'archivelet.sqlite');
}

/** The database in `.kepler/`. One process has it at a time, by a lock that ends with the process. */
export class FolderDatabase {
  readonly dryRun: boolean;
  readonly #sqlite: Sqlite.Database;
  readonly #statements: Record<'get' | 'put' | 'remove', Sqlite.Statement<string[]>>;

  /** In a dry run nothing is created, and all that is written is rolled back. */
  constructor(root: string, dryRun: boolean) {
    const path = databasePath(root);
    if (!dryRun) {
      makeFolder(join(root, STATE_FOLDER));
      chmodSync(join(root, STATE_FOLDER), 0o700);
    }
    const sqlite = new Sqlite(dryRun && !existsSync(path) ? ':memory:' : path, { timeout: 1000 });
    try {
      sqlite.pragma('locking_mode = EXCLUSIVE');
      sqlite.pragma('cache_size = -2000');
      sqlite.exec('BEGIN EXCLUSIVE; COMMIT');
      migrate(sqlite, MIGRATIONS);
    } catch (error) {
      sqlite.close();
      throw explained(error, root);
    }
    if (dryRun) sqlite.exec('BEGIN');
    else chmodSync(path, 0o600);
    this.dryRun = dryRun;
    this.#sqlite = sqlite;
    this.#statements = {
      get: sqlite.prepare<string[]>('SELECT json FROM rows WHERE kind = ? AND id = ?').pluck(),
      put: sqlite.prepare('REPLACE INTO rows VALUES (?, ?, ?)'),
      remove: sqlite.prepare('DELETE FROM rows WHERE kind = ? AND id = ?'),
    };
  }

  get<T>(kind: string, id: string): T | undefined {
    const json = this.#statements.get.get(kind, id) as string | undefined;
    return json === undefined ? undefined : (JSON.parse(json) as T);
  }

  all<T>(kind: string): Map<string, T> {
    const query = this.#sqlite.prepare<string, [string, string]>(
      'SELECT id, json FROM rows WHERE kind = ?',
    );
    const rows = new Map<string, T>();
    for (const [id, json] of query.raw().iterate(kind)) rows.set(id, JSON.parse(json) as T);
    return rows;
  }

  /** All or nothing. Unless `durable`, a power cut may undo it. */
  write(changes: RowChange[], durable: boolean): void {
    if (changes.length === 0) return;
    const { put, remove } = this.#statements;
    if (!this.dryRun) this.#sqlite.pragma(`synchronous = ${durable ? 'FULL' : 'NORMAL'}`);
    this.#sqlite.transaction(() => {
      for (const [kind, id, value] of changes) {
        if (value === undefined) remove.run(kind, id);
        else put.run(kind, id, JSON.stringify(value));
      }
    })();
  }

  close(): void {
    this.#sqlite.close();
  }
}

function explained(error: unknown, root: string): unknown {
  const code = error instanceof Sqlite.SqliteError ? error.code : '';
  if (code.startsWith('SQLITE_BUSY'))
    return new UserError(`Another "kepler publish" is using ${root}. Stop it, or wait for it.`);
  if (!/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return error;
  return new UserError(
    `${databasePath(root)} is damaged. Move it away, and run again with --key and the recovery key beside it.`,
  );
}
