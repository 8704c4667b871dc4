import { chmodSync, existsSync, readdirSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { flush } from '../../arc/cache/blobs.ts';
import { JOURNAL_FOLDER } from '../../core/storage/journal.ts';
import { UserError } from '../../core/user-error.ts';
import { refuseBackup, RESTORE_PLAN, RESTORING } from '../data-folder/data-folder.ts';
import { CACHE, DATABASE_OF } from '../data-folder/databases.ts';
import { isDanglingLink, makeFolder } from '../system/durable-files.ts';
import { folderInUse, heldLocks, lockRole, LOCKS, ROLES } from '../data-folder/folder-locks.ts';
import type { RestoreSettings } from '../settings/settings.ts';
import { namedJournals } from './journals.ts';
import { readManifest } from './manifest.ts';
import { isEmpty } from './new-folder.ts';
import { prepare, type Restore } from './preparation.ts';
import { carryOut, type Plan, readPlan, writePlan } from './replacement.ts';
import { verifyBackup } from './verify.ts';

/** Lies in RESTORING if the folder was empty, so that a rerun needs no --replace. */
const WAS_EMPTY = 'was-empty';

function refuseTarget(dataDir: string): void {
  refuseBackup(dataDir);
  if (heldLocks(dataDir).length > 0) throw folderInUse(dataDir);
  for (const path of [CACHE, JOURNAL_FOLDER].map((name) => join(dataDir, name))) {
    if (!isDanglingLink(path)) continue;
    throw new UserError(
      `${path} is a link to ${readlinkSync(path)}, which is not there. Mount its disk, or remove the link if that is gone for good.`,
    );
  }
}

/** The plan goes last: while it is there, a rerun knows that the databases have been replaced. */
function removeWork(work: string): void {
  for (const name of readdirSync(work).filter((each) => each !== RESTORE_PLAN)) {
    rmSync(join(work, name), { recursive: true });
  }
  rmSync(work, { recursive: true });
  flush(join(work, '..'));
}

async function run(job: Restore, wasEmpty: boolean): Promise<void> {
  const { dataDir, work, request } = job;
  const unfinished = readPlan(dataDir);
  if (unfinished) {
    console.log('Finishing the restore that was cut short.');
    carryOut(dataDir, unfinished);
    removeWork(work);
    if (unfinished.request === request) return;
  }
  makeFolder(work);
  for (const name of readdirSync(work).filter((each) => each !== WAS_EMPTY)) {
    rmSync(join(work, name), { recursive: true });
  }
  const hadCache = existsSync(join(dataDir, CACHE));
  let plan: Plan;
  try {
    if (wasEmpty) {
      chmodSync(dataDir, 0o700);
      writeFileSync(join(work, WAS_EMPTY), '');
    }
    plan = await prepare(job);
    writePlan(dataDir, plan);
  } catch (error) {
    if (!hadCache) rmSync(join(dataDir, CACHE), { recursive: true, force: true });
    removeWork(work);
    throw error;
  }
  carryOut(dataDir, plan);
  removeWork(work);
}

/** Restores the roles that a backup has. A kill at any moment loses nothing, and a rerun finishes. */
export async function restore(from: string, settings: RestoreSettings): Promise<void> {
  const [backup, dataDir] = [resolve(from), resolve(settings.data)];
  const work = join(dataDir, RESTORING);
  const manifest = readManifest(backup);
  const roles = ROLES.filter((role) =>
    manifest.files.some(({ name }) => name === DATABASE_OF[role]),
  );
  const named = settings.journal === undefined ? {} : namedJournals(settings.journal, roles);
  const request = JSON.stringify([manifest.files, named]);
  refuseTarget(dataDir);
  const unfinished = readPlan(dataDir);
  const wasEmpty = isEmpty(dataDir, [RESTORING, LOCKS]) || existsSync(join(work, WAS_EMPTY));
  if (!settings.replace && !(unfinished ? unfinished.request === request : wasEmpty)) {
    throw new UserError(
      `${dataDir} is not empty. To restore over a stopped server's data, add --replace: it sets the databases aside and replays the journal.`,
    );
  }
  const hashes = await verifyBackup(backup, manifest, settings.skipDamaged);
  makeFolder(dataDir);
  const releases = ROLES.map((role) => lockRole(dataDir, role));
  try {
    // A harvest may have begun while the backup was being verified.
    if (heldLocks(dataDir).length > ROLES.length) throw folderInUse(dataDir);
    await run(
      { backup, dataDir, work, manifest, request, roles, named, hashes },
      wasEmpty && !unfinished,
    );
  } finally {
    for (const release of releases) release();
  }
}
