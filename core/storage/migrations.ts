import { UserError } from '../user-error.ts';

/** The part of a better-sqlite3 database that is needed here, since core imports nothing of Node. */
interface SqliteDatabase {
  name: string;
  exec(sql: string): unknown;
  pragma(source: string, options?: { simple: boolean }): unknown;
  transaction(work: () => void): { immediate(): void };
}

/** How many of the steps a database has taken. Throws if it is from a newer release. */
export function schemaVersion(database: SqliteDatabase, steps: readonly string[]): number {
  const version = Number(database.pragma('user_version', { simple: true }));
  if (version <= steps.length) return version;
  throw new UserError(`${database.name} was written by a newer Kepler. Upgrade to open it.`);
}

/**
 * Brings a database up to date and makes its commits durable. Step N takes it from version N to
 * N + 1; released steps never change. A database from a newer release is refused untouched.
 */
export function migrate(database: SqliteDatabase, steps: readonly string[]): void {
  const found = schemaVersion(database, steps);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  if (found === steps.length) return;
  database
    .transaction(() => {
      // Another process may have got here first.
      for (const step of steps.slice(schemaVersion(database, steps))) database.exec(step);
      database.pragma(`user_version = ${steps.length}`);
    })
    .immediate();
}
