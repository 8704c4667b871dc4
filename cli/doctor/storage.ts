import fs, { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import bytes from 'bytes';
import { hashFile } from '../../arc/cache/blobs.ts';
import { Journal, JOURNAL_FILES } from '../../core/storage/journal.ts';
import { formatTime } from '../../core/time.ts';
import { messageOf } from '../../core/user-error.ts';
import { SECRETS } from '../data-folder/data-folder.ts';
import type { DatabaseReader } from '../data-folder/database-reader.ts';
import {
  CACHE,
  type CachedFile,
  cachedFiles,
  cachePath,
  damageOf,
  type DatabaseName,
  SCHEMAS,
  versionOf,
} from '../data-folder/databases.ts';
import type { Role } from '../data-folder/folder-locks.ts';
import { adviceOn } from '../system/system-errors.ts';
import { type Finding, ok, problem, warning } from './finding.ts';

/** The databases need this much to go on writing. */
const LEAST_FREE = 200 * 1024 ** 2;
const FILES_NAMED = 20;

/** Windows has no such modes. */
function isShared(path: string): boolean {
  return process.platform !== 'win32' && (statSync(path).mode & 0o077) !== 0;
}

function checkAccess(folder: string): Finding {
  try {
    accessSync(folder, constants.R_OK | constants.W_OK);
  } catch (error) {
    return problem(`Cannot write to ${folder} (${messageOf(error)}). ${adviceOn(error) ?? ''}`);
  }
  return isShared(folder)
    ? warning(`Other users can look into the data folder. Run: chmod 700 ${folder}`)
    : ok(`The data folder ${folder} is writable, and closed to other users.`);
}

export function checkPermissions(folder: string): Finding[] {
  return [
    checkAccess(folder),
    ...SECRETS.map((name) => join(folder, name))
      .filter((path) => existsSync(path))
      .map((path) =>
        isShared(path)
          ? problem(`A secret is open to other users. Run: chmod 600 ${path}`)
          : ok(`Only its owner can read ${path}.`),
      ),
  ];
}

export function checkDatabase(reader: DatabaseReader, name: DatabaseName): Finding {
  const version = versionOf(reader, name);
  const damage = version > 0 && damageOf(reader, name);
  if (damage) {
    const advice = damage.derived
      ? 'Nothing is lost: the server rebuilds that part by itself, soon after its next start.'
      : 'Restore a backup with "kepler restore BACKUP --replace".';
    return problem(`${name} is damaged (${damage.name}: ${damage.reason}). ${advice}`);
  }
  const outlook = version < SCHEMAS[name].length ? ' The next start will upgrade it.' : '';
  return ok(`${name} is sound, at schema version ${version}.${outlook}`);
}

export function checkJournal(folder: string, role: Role): Finding {
  const name = JOURNAL_FILES[role];
  const { entries, started } = new Journal(fs, join(folder, name)).since(undefined);
  const gap = entries.findLast(
    (entry, index) => index > 0 && entry.after !== entries[index - 1]?.id,
  );
  return gap
    ? warning(
        `${name} has a gap before ${formatTime(gap.time)}. Keep a backup that is later than that.`,
      )
    : ok(`${name} has every change since ${formatTime(started)} (${entries.length} in all).`);
}

function freeIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

export function checkRoom(reader: DatabaseReader, budget: number): Finding {
  const { folder } = reader;
  if (freeIn(folder) < LEAST_FREE) {
    return problem(`Only ${bytes(freeIn(folder))} of disk is free. Make room on the disk now.`);
  }
  // The cache may have a disk of its own.
  const free = freeIn(existsSync(join(folder, CACHE)) ? join(folder, CACHE) : folder);
  const cached = cachedFiles(reader).reduce((sum, { size, lost }) => sum + (lost ? 0 : size), 0);
  const room = `${bytes(free)} of disk is free, and the cache holds ${bytes(cached)} of its ${bytes(budget)}.`;
  return free - LEAST_FREE < budget - cached
    ? warning(`${room} The disk would fill first: lower --cache-budget, or add room.`)
    : ok(room);
}

export async function checkCache(reader: DatabaseReader): Promise<Finding> {
  const pathOf = ({ sha256 }: CachedFile): string => cachePath(reader.folder, sha256);
  const files = cachedFiles(reader);
  // Hashing takes long, and an interruption should leave no copy of the catalogue behind.
  reader.close();
  const failed = new Set<string>();
  for (const file of files) {
    const found = await hashFile(pathOf(file)).catch(() => undefined);
    if (found !== file.sha256) failed.add(file.sha256);
  }
  // A running server may have let go of a file meanwhile.
  const bad = (failed.size > 0 ? cachedFiles(reader) : []).filter(({ sha256 }) =>
    failed.has(sha256),
  );
  if (bad.length === 0) return ok(`Every cached file matches its hash (${files.length} in all).`);
  const advice = `Cached files are missing, unreadable or damaged: ${bad.length} of ${files.length}. Put them back from a backup, or Arc copies them again when their authors are next online.`;
  // Arc is already waiting for the files that it knows to be lost.
  const level = bad.every(({ lost }) => lost) ? warning : problem;
  return level([advice, ...bad.slice(0, FILES_NAMED).map(pathOf)].join('\n'));
}
