import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { blobPath } from '../arc/cache/blobs.ts';
import type { Copy } from '../arc/cache/cache.ts';
import { MIGRATIONS } from '../arc/catalogue/schema.ts';
import { schemaVersion } from '../core/migrations.ts';
import { UserError } from '../core/user-error.ts';
import { REGISTRY_MIGRATIONS } from '../relay/registry/sqlite-store.ts';

export const CATALOGUE = 'catalogue.sqlite';
export const REGISTRY = 'registry.sqlite';

/** Each database of a data folder, with the steps that make it. */
export const SCHEMAS = { [CATALOGUE]: MIGRATIONS, [REGISTRY]: REGISTRY_MIGRATIONS };
export type DatabaseName = keyof typeof SCHEMAS;

export type CachedFile = Omit<Copy, 'source'>;

/** A part that runs alone has only its own. */
export function databasesIn(folder: string): DatabaseName[] {
  return ([CATALOGUE, REGISTRY] as const).filter((name) => existsSync(join(folder, name)));
}

/** Reads a database as it is, with no migration, whether or not a server has it open. */
export function inspect<T>(path: string, read: (database: Sqlite.Database) => T): T {
  // Read-only, SQLite leaves behind the log files that it makes. Writable, it folds in one that it finds.
  const readonly = existsSync(`${path}-wal`);
  let database: Sqlite.Database | undefined;
  try {
    database = new Sqlite(path, { readonly, fileMustExist: true });
    return read(database);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    const advice = /CORRUPT|NOTADB/.test(error.code)
      ? 'It is damaged: restore a backup into a new folder.'
      : 'Check the room on the disk, and that this is the user that runs the server.';
    throw new UserError(`Cannot use ${path} (${error.message}). ${advice}`);
  } finally {
    database?.close();
  }
}

/** Checks all before any is opened for good, so that none is migrated beside one that is refused. */
export function refuseNewer(folder: string): void {
  for (const name of databasesIn(folder)) {
    inspect(join(folder, name), (database) => schemaVersion(database, SCHEMAS[name]));
  }
}

/** The files that a folder's catalogue says are in its cache. */
export function cachedFiles(folder: string): CachedFile[] {
  if (!databasesIn(folder).includes(CATALOGUE)) return [];
  const sql = 'SELECT sha256, size FROM copies GROUP BY sha256';
  return inspect(join(folder, CATALOGUE), (database) =>
    // A first start that was cut short leaves a catalogue with no tables.
    schemaVersion(database, MIGRATIONS) === 0 ? [] : database.prepare<[], CachedFile>(sql).all(),
  );
}

export function cachePath(folder: string, sha256: string): string {
  return blobPath(join(folder, 'cache'), sha256);
}

/** The first fault in a database's pages and indexes, if it has any. */
export function damageOf(path: string): string | undefined {
  const verdict = inspect(path, (database) =>
    String(database.pragma('integrity_check(1)', { simple: true })),
  );
  return verdict === 'ok' ? undefined : verdict.replaceAll('\n', ' ');
}
