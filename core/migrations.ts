import { UserError } from './user-error.ts';

/** The part of a better-sqlite3 database that is needed here, since core imports nothing of Node. */
interface SqliteDatabase {
  name: string;
  exec(sql: string): unknown;
  pragma(source: string, options?: { simple: boolean }): unknown;
  transaction(work: () => void): { immediate(): void };
}

/**
 * Brings a database up to date and makes its commits durable. Step N takes it from version N to
 * N + 1; released steps never change. A database from a newer release is refused untouched.
 */
export function migrate(database: SqliteDatabase, steps: readonly string[]): void {
  const version = (): number => Number(database.pragma('user_version', { simple: true }));
  if (version() > steps.length) {
    throw new UserError(`${database.name} was written by a newer Kepler. Upgrade to open it.`);
  }
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  if (version() === steps.length) return;
  database
    .transaction(() => {
      for (const step of steps.slice(version())) database.exec(step);
      database.pragma(`user_version = ${steps.length}`);
    })
    .immediate();
}
