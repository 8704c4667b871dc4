import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { flush } from '../../arc/cache/blobs.ts';
import type { Seconds } from '../../core/time.ts';
import { BACKUP_MANIFEST } from '../data-folder/data-folder.ts';
import { cachePath } from '../data-folder/databases.ts';
import { move } from '../system/durable-files.ts';
import { isIntact } from './cache-copy.ts';
import { type Earlier, entriesOf } from './earlier.ts';

/** However old they are, so that a long shutdown leaves more than the one made after it. */
const ALWAYS_KEPT = 2;

export interface Retention {
  /** Stands for one schedule of one data folder. */
  owner: string;
  keep: Seconds;
  /** The latest time that is surely past. */
  trusted: Seconds;
}

/** A hidden name for a backup that is being made or deleted. */
export function draftPath(folder: string, owner: string): string {
  return join(folder, `.unfinished-${owner}-${randomBytes(4).toString('hex')}`);
}

/** The manifest goes first, so that what a kill leaves is no backup to any command. */
function remove(draft: string): void {
  rmSync(join(draft, BACKUP_MANIFEST), { force: true });
  flush(draft);
  rmSync(draft, { recursive: true });
}

/** Removes what this schedule left when it was killed. */
export function removeDrafts(folder: string, owner: string): void {
  for (const path of entriesOf(folder)) {
    if (basename(path).startsWith(`.unfinished-${owner}-`)) remove(path);
  }
}

/** Of backups with the latest first. One that was renamed is no longer the schedule's. */
function expired(backups: Earlier[], { owner, keep, trusted }: Retention): Earlier[] {
  const own = backups.filter(
    ({ path, manifest: { schedule } }) =>
      schedule?.owner === owner && schedule.name === basename(path),
  );
  let next = Infinity;
  return own.filter(({ manifest }, rank) => {
    const stamped = Date.parse(manifest.created) / 1000;
    // One that a wrong clock has dated in the future is at least as old as the next.
    next = stamped > trusted ? Math.min(stamped, next) : stamped;
    return rank >= ALWAYS_KEPT && trusted - next > keep;
  });
}

async function hasAny({ path }: Earlier, hashes: string[]): Promise<boolean> {
  for (const hash of hashes) if (await isIntact(cachePath(path, hash), hash)) return true;
  return false;
}

/**
 * Runs only after a backup has succeeded. `lost` are the files which that one lacks: a backup with a
 * good copy of any stays. Returns the paths that it has deleted.
 */
export async function prune(
  backups: Earlier[],
  lost: string[],
  retention: Retention,
): Promise<string[]> {
  const deleted: string[] = [];
  for (const backup of expired(backups, retention).toReversed()) {
    if (await hasAny(backup, lost)) continue;
    const draft = draftPath(dirname(backup.path), retention.owner);
    move(backup.path, draft);
    remove(draft);
    deleted.push(backup.path);
  }
  return deleted;
}
