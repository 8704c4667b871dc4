import { constants, copyFileSync, existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { chmodSync, rmSync, statfsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { removeLeftovers } from '../../arc/background/leftovers.ts';
import Sqlite from '../../core/sqlite.ts';
import { messageOf, UserError } from '../../core/user-error.ts';
import { heldLocks } from './folder-locks.ts';
import { adviceOn } from '../system/system-errors.ts';

/** The endings of the files that hold a database's content: itself and either kind of log. */
const CONTENT = ['', '-wal', '-journal'];
const COPY_ATTEMPTS = 5;
const COPIES = 'kepler-read';

/** A database's file, and those that SQLite keeps beside it. */
export function filesOfDatabase(name: string): string[] {
  return [...CONTENT, '-shm'].map((ending) => name + ending);
}

export function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size;
}

function stampOf(path: string): string {
  return CONTENT.map((ending) => statSync(path + ending, { bigint: true, throwIfNoEntry: false }))
    .map((stats) => stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`)
    .join();
}

function open(path: string): Sqlite.Database {
  // Read-only, SQLite leaves behind the log files that it makes. Writable, it folds in one that it finds.
  const database = new Sqlite(path, { readonly: existsSync(`${path}-wal`), fileMustExist: true });
  try {
    // The first read is what needs a writable disk with room.
    database.pragma('user_version');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

function hasRoomTwice(folder: string, path: string): boolean {
  const { bavail, bsize } = statfsSync(folder);
  const size = CONTENT.reduce((sum, ending) => sum + (sizeOf(path + ending) ?? 0), 0);
  return bavail * bsize > 2 * size;
}

/**
 * Reads a folder's databases as they are, with no migration, whether or not a server has them open.
 *
 * Even to read, SQLite writes files beside a database. Given a scratch folder, this reads a copy
 * there instead: where nobody has the database open, and where SQLite cannot open it in place.
 */
export class DatabaseReader {
  readonly folder: string;
  readonly #scratch: string | undefined;
  #copies: string | undefined;
  /** By database: the state of the files that its copy was made from. */
  readonly #stamps = new Map<string, string>();

  constructor(folder: string, scratch?: string) {
    this.folder = folder;
    this.#scratch = scratch;
  }

  read<T>(name: string, work: (database: Sqlite.Database) => T): T {
    const path = join(this.folder, name);
    // Opening a file of no bytes would delete the log beside it, which may be all that is left.
    if (!sizeOf(path)) throw new UserError(`${path} is missing or empty.`);
    let database: Sqlite.Database | undefined;
    try {
      database = this.#open(path);
      return work(database);
    } catch (error) {
      const advice = adviceOn(error);
      if (advice) {
        throw new UserError(`Cannot use ${path} (${messageOf(error)}). ${advice}`, {
          cause: error,
        });
      }
      // Messages name the operator's file, and not its copy.
      if (error instanceof UserError && database) {
        throw new UserError(error.message.replace(database.name, () => path));
      }
      throw error;
    } finally {
      database?.close();
    }
  }

  /** Removes the copies. */
  close(): void {
    if (this.#copies) rmSync(this.#copies, { recursive: true, force: true });
    this.#copies = undefined;
    this.#stamps.clear();
  }

  #open(path: string): Sqlite.Database {
    const scratch = this.#scratch;
    if (!scratch) return open(path);
    const ways = [() => open(path), () => open(this.#copy(path, scratch))] as const;
    const idle = heldLocks(this.folder).length === 0;
    const copyFirst = idle && existsSync(scratch) && hasRoomTwice(scratch, path);
    const [first, second] = copyFirst ? [ways[1], ways[0]] : ways;
    try {
      return first();
    } catch (error) {
      if (/CORRUPT|NOTADB/.test(String((error as NodeJS.ErrnoException).code))) throw error;
      return second();
    }
  }

  /** A copy counts only if nothing was written to the database or its log while it was made. */
  #copy(path: string, scratch: string): string {
    if (!this.#copies) removeLeftovers(scratch, COPIES);
    this.#copies ??= mkdtempSync(join(scratch, `${COPIES}.${process.pid}.tmp`));
    const copy = join(this.#copies, basename(path), basename(path));
    for (let attempt = 0; this.#stamps.get(path) !== stampOf(path); attempt++) {
      if (attempt === COPY_ATTEMPTS) {
        throw new UserError(`${path} keeps changing, and cannot be opened. Stop what is using it.`);
      }
      const stamp = stampOf(path);
      this.#stamps.delete(path);
      rmSync(dirname(copy), { recursive: true, force: true });
      mkdirSync(dirname(copy));
      try {
        for (const ending of CONTENT.filter((each) => existsSync(path + each))) {
          copyFileSync(path + ending, copy + ending, constants.COPYFILE_FICLONE);
          chmodSync(copy + ending, 0o600);
        }
      } catch (error) {
        rmSync(dirname(copy), { recursive: true, force: true });
        throw new UserError(
          `Cannot copy ${path} to ${scratch} to read it there (${messageOf(error)}). ${adviceOn(error) ?? ''}`,
        );
      }
      this.#stamps.set(path, stamp);
    }
    return copy;
  }
}
