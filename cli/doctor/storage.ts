import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import bytes from 'bytes';
import { hashFile } from '../../arc/cache/blobs.ts';
import { schemaVersion } from '../../core/migrations.ts';
import { SECRETS } from '../data-folder.ts';
import {
  cachedFiles,
  cachePath,
  damageOf,
  type DatabaseName,
  inspect,
  SCHEMAS,
} from '../databases.ts';
import { type Finding, ok, problem, warning } from './finding.ts';

/** The databases need this much to go on writing. */
const LEAST_FREE = 200 * 1024 ** 2;
const FILES_NAMED = 20;

/** Windows has no such modes. */
function isShared(path: string): boolean {
  return process.platform !== 'win32' && (statSync(path).mode & 0o077) !== 0;
}

export function checkPermissions(folder: string): Finding[] {
  accessSync(folder, constants.R_OK | constants.W_OK);
  return [
    isShared(folder)
      ? warning(`Other users can look into the data folder. Run: chmod 700 ${folder}`)
      : ok(`The data folder ${folder} is writable, and closed to other users.`),
    ...SECRETS.map((name) => join(folder, name))
      .filter((path) => existsSync(path))
      .map((path) =>
        isShared(path)
          ? problem(`A secret is open to other users. Run: chmod 600 ${path}`)
          : ok(`Only its owner can read ${path}.`),
      ),
  ];
}

export function checkDatabase(folder: string, name: DatabaseName): Finding {
  const path = join(folder, name);
  const damage = damageOf(path);
  if (damage) return problem(`${name} is damaged (${damage}). Restore a backup into a new folder.`);
  const version = inspect(path, (database) => schemaVersion(database, SCHEMAS[name]));
  const outlook = version < SCHEMAS[name].length ? ' The next start will upgrade it.' : '';
  return ok(`${name} is sound, at schema version ${version}.${outlook}`);
}

export function checkRoom(folder: string, budget: number): Finding {
  const { bavail, bsize } = statfsSync(folder);
  const free = bavail * bsize;
  const cached = cachedFiles(folder).reduce((sum, { size }) => sum + size, 0);
  const room = `${bytes(free)} of disk is free, and the cache holds ${bytes(cached)} of its ${bytes(budget)}.`;
  if (free < LEAST_FREE) return problem(`${room} Make room on the disk now.`);
  return free - LEAST_FREE < budget - cached
    ? warning(`${room} The disk would fill first: lower --cache-budget, or add room.`)
    : ok(room);
}

export async function checkCache(folder: string): Promise<Finding[]> {
  const files = cachedFiles(folder);
  const failed = new Set<string>();
  for (const { sha256 } of files) {
    const found = await hashFile(cachePath(folder, sha256)).catch(() => undefined);
    if (found !== sha256) failed.add(sha256);
  }
  // A running server may have let go of a file meanwhile.
  const bad = cachedFiles(folder).filter(({ sha256 }) => failed.has(sha256));
  if (bad.length === 0) return [ok(`Every cached file matches its hash (${files.length} in all).`)];
  const paths = bad.slice(0, FILES_NAMED).map(({ sha256 }) => cachePath(folder, sha256));
  const advice = `Cached files are missing, unreadable or damaged: ${bad.length} of ${files.length}. Put them back from a backup, or Arc copies them again when their authors are next online.`;
  return [problem([advice, ...paths].join('\n'))];
}
