import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/**
 * Takes a lock that all processes on a data folder see, and returns the function that lets go.
 * SQLite's lock is the operating system's, so it ends with the process however that ends.
 */
export function tryLock(dataDir: string, name: string): (() => void) | undefined {
  mkdirSync(join(dataDir, 'locks'), { recursive: true });
  const lock = new Sqlite(join(dataDir, 'locks', name), { timeout: 0 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
