import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isLocked, tryLock } from '../arc/locks.ts';
import { messageOf, UserError } from '../core/user-error.ts';
import { databasesIn, refuseNewer } from './databases.ts';

export const SECRETS = ['admin-secret', 'relay-secret'] as const;
export const BACKUP_MANIFEST = 'kepler-backup.json';
/** Lies in a folder for as long as a backup or a restore is filling it. */
export const UNFINISHED = 'UNFINISHED';

const PARTS = ['relay', 'arc'] as const;
type Part = (typeof PARTS)[number];

/** What a running part tells `kepler doctor` of itself. */
export interface Whereabouts {
  localUrl: string;
  publicUrl: string;
}

function refuseUnfit(folder: string): void {
  if (existsSync(join(folder, UNFINISHED))) {
    throw new UserError(
      `A backup or restore into ${folder} has not finished. If none is running, empty the folder and run it again.`,
    );
  }
  if (existsSync(join(folder, BACKUP_MANIFEST))) {
    throw new UserError(`${folder} is a backup. Make a data folder of it with "kepler restore".`);
  }
  refuseNewer(folder);
}

export function prepareDataFolder(path: string): string {
  const folder = resolve(path);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new UserError(
      `Cannot write to the data folder ${folder} (${messageOf(error)}). Choose another with --data.`,
    );
  }
  refuseUnfit(folder);
  return folder;
}

export function existingDataFolder(path: string): string {
  const folder = resolve(path);
  refuseUnfit(folder);
  if (databasesIn(folder).length > 0) return folder;
  throw new UserError(
    `${folder} has no Kepler data that this user can read. Name the server's folder with --data.`,
  );
}

function whereaboutsPath(folder: string, part: Part): string {
  return join(folder, 'locks', `${part}.json`);
}

/** Keeps a second server off one part's data, and returns the function that lets go. */
export function lockPart(folder: string, part: Part, whereabouts: Whereabouts): () => void {
  const release = tryLock(folder, part);
  if (!release) {
    throw new UserError(`Another Kepler is using ${folder}. Stop it, or choose another --data.`);
  }
  writeFileSync(whereaboutsPath(folder, part), JSON.stringify(whereabouts));
  return release;
}

export function runningParts(folder: string): (Whereabouts & { part: Part })[] {
  return PARTS.filter((part) => isLocked(folder, part)).map((part) => ({
    ...(JSON.parse(readFileSync(whereaboutsPath(folder, part), 'utf8')) as Whereabouts),
    part,
  }));
}

/** The relay makes the secret; an Arc that shares its data folder finds it there. */
export function storedSecret(folder: string, create: boolean): string {
  const path = join(folder, 'relay-secret');
  if (!existsSync(path)) {
    if (!create) {
      throw new UserError(
        'Give --relay-secret. The relay keeps it in its data folder, in the file relay-secret.',
      );
    }
    writeFileSync(path, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  }
  return readFileSync(path, 'utf8').trim();
}
