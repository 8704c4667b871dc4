import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from '../../core/sqlite.ts';

function isBusy(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY';
}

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
    if (isBusy(error)) return undefined;
    throw error;
  }
}

/** Whether some process holds a lock, found out without taking it or writing anything. */
export function isLocked(dataDir: string, name: string): boolean {
  const path = join(dataDir, 'locks', name);
  if (!existsSync(path)) return false;
  const lock = new Sqlite(path, { readonly: true, timeout: 0 });
  try {
    lock.pragma('user_version');
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    lock.close();
  }
}
