import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf, UserError } from '../../core/user-error.ts';
import { DatabaseReader, sizeOf } from './database-reader.ts';
import { DATABASE_OF, versionOf } from './databases.ts';
import { writeWhole } from '../system/durable-files.ts';
import { type Addresses, type Role, ROLES, writeAddresses } from './folder-locks.ts';
import { expectParts, requireParts } from './parts/expectation.ts';
import { adviceOn } from '../system/system-errors.ts';

export const SECRETS = ['admin-secret', 'relay-secret'] as const;
export const BACKUP_MANIFEST = 'kepler-backup.json';
/** Lies in a folder for as long as a backup is filling it. */
export const UNFINISHED = 'UNFINISHED';
/** Lies in a data folder for as long as a restore is at work on it. */
export const RESTORING = 'RESTORING';
/** Lies in RESTORING from the moment that the restore begins to replace what was there. */
export const RESTORE_PLAN = 'plan.json';

export function refuseBackup(folder: string): void {
  if (existsSync(join(folder, UNFINISHED))) {
    throw new UserError(
      `A backup or restore into ${folder} has not finished. If none is running, empty the folder and run it again.`,
    );
  }
  if (existsSync(join(folder, BACKUP_MANIFEST))) {
    throw new UserError(`${folder} is a backup. Make a data folder of it with "kepler restore".`);
  }
}

export function refuseUnfit(folder: string): void {
  refuseBackup(folder);
  const work = join(folder, RESTORING);
  if (!existsSync(work)) return;
  const wayBack = existsSync(join(work, RESTORE_PLAN))
    ? ''
    : ` It has replaced nothing yet: to do without it, remove ${work}.`;
  throw new UserError(
    `A restore into ${folder} has not finished. If none is running, run it again.${wayBack}`,
  );
}

/** Checks both before either is opened for good, so that none is migrated beside one that is refused. */
export function refuseNewer(reader: DatabaseReader, needed: readonly Role[] = ROLES): void {
  for (const role of ROLES) {
    try {
      versionOf(reader, DATABASE_OF[role]);
    } catch (error) {
      // Damage to the other role's database is not in this command's way.
      if (needed.includes(role) || !adviceOn((error as Error).cause)) throw error;
    }
  }
}

export function noData(folder: string): UserError {
  return new UserError(
    `${folder} has no Kepler data that this user can read. Name the server's folder with --data.`,
  );
}

/** Makes the folder if it is new. Otherwise it changes nothing, and throws unless the roles can run. */
export function prepareDataFolder(path: string, roles: Role[]): string {
  const folder = resolve(path);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const advice = adviceOn(error) ?? '';
    throw new UserError(
      `Cannot write to the data folder ${folder} (${messageOf(error)}). ${advice && `${advice} `}Another can be chosen with --data.`,
    );
  }
  refuseUnfit(folder);
  const reader = new DatabaseReader(folder);
  refuseNewer(reader, roles);
  requireParts(reader, roles);
  return folder;
}

/** For a server that has opened its parts. Until then, nothing says that the folder should have any. */
export function recordStart(folder: string, roles: Role[], addresses: Addresses): void {
  for (const role of roles) {
    // After an accepted loss the cache looks empty until Arc has noted each copy as lost.
    expectParts(folder, role, role === 'arc' ? ['cache'] : []);
    writeAddresses(folder, role, addresses);
  }
}

/** The relay makes the secret; an Arc that shares its data folder finds it there. */
export function storedSecret(folder: string, create: boolean): string {
  const path = join(folder, 'relay-secret');
  if (!sizeOf(path)) {
    if (!create) {
      throw new UserError(
        'Give --relay-secret. The relay keeps it in its data folder, in the file relay-secret.',
      );
    }
    writeWhole(path, `${randomBytes(32).toString('base64url')}\n`);
  }
  return readFileSync(path, 'utf8').trim();
}
