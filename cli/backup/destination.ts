import { existsSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { GoodBackup } from '../../arc/backups/notes.ts';
import { formatSize } from '../../core/text/size.ts';
import { UserError } from '../../core/user-error.ts';
import { nearestExisting } from './new-folder.ts';
import { Unmounted } from './outcome.ts';

/** Lies in the schedule's folder, and tells that from the bare mount point of a disk that has gone. */
export const MARKER = '.kepler-backups';
/** The schedule leaves this share of a disk free, up to a limit, since the server may need it. */
const RESERVE = { share: 0.05, bytes: 1024 ** 3 };

/** The folder is never made, since it would then be made on the disk below the mount point. */
export function requireDestination(folder: string, wasUsed: boolean): void {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Unmounted(`There is no folder ${folder}. Mount its disk, or make the folder.`);
  }
  const marker = join(folder, MARKER);
  if (existsSync(marker)) return;
  if (wasUsed) {
    throw new Unmounted(
      `${folder} is not the folder that took the last backup. Mount its disk. If it is a new disk, make an empty file ${marker}.`,
    );
  }
  writeFileSync(marker, '', { mode: 0o600, flush: true });
}

/** For the command: where the last backup went to another disk, the data's own disk means a bare mount point. */
export function requireSameMount(folder: string, dataDir: string, last?: GoodBackup): void {
  if (!last || last.sameDisk || dirname(last.path) !== dirname(folder) || existsSync(last.path))
    return;
  if (statSync(nearestExisting(folder)).dev !== statSync(dataDir).dev) return;
  throw new Unmounted(
    `The last backup in ${dirname(folder)} went to another disk, and this one would go to that of the data folder. Mount the disk, or name a folder elsewhere.`,
  );
}

export function requireRoom(folder: string, bytes: number): void {
  const { bavail, blocks, bsize } = statfsSync(folder);
  const needed = bytes + Math.min(RESERVE.bytes, blocks * bsize * RESERVE.share);
  // Some network file systems give no size at all.
  if (blocks === 0 || bavail * bsize >= needed) return;
  throw new UserError(
    `There is no room in ${folder}: the backup needs ${formatSize(needed)}, and ${formatSize(bavail * bsize)} are free. Delete old backups, or use a larger disk.`,
  );
}
