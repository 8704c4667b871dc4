import type { BackupFailure } from '../../arc/backups/notes.ts';
import { formatSize } from '../../core/text/size.ts';
import type { Seconds } from '../../core/time.ts';
import { messageOf, UserError } from '../../core/user-error.ts';
import { cachePath } from '../data-folder/databases.ts';
import { explainSystemError } from '../system/system-errors.ts';
import type { Made } from './make.ts';
import { bytesOf, TURNS } from './rotation.ts';

export class Unmounted extends UserError {}

/** A full disk is reported by the system, by SQLite or by the check beforehand. */
const FULL = /The disk is full|There is no room/;

export function failureOf(error: unknown, time: Seconds): BackupFailure {
  const message = explainSystemError(error) ?? messageOf(error);
  if (error instanceof Unmounted) return { time, cause: 'unmounted', message };
  return { time, cause: FULL.test(message) ? 'full' : 'other', message };
}

/** What a backup that succeeded has found amiss. */
export function warningsOf({ lost, saved, rotted }: Made, dataDir: string): string[] {
  const rescued = saved.filter((file) => file.rescued).map(({ sha256 }) => sha256);
  return [
    ...lost.map((hash) => `Left out ${cachePath(dataDir, hash)}, which is missing or damaged.`),
    ...rescued.map(
      (hash) => `${cachePath(dataDir, hash)} is missing or damaged. Kept an earlier backup's copy.`,
    ),
    ...rotted.map(
      (path) =>
        `${path} is damaged, there and in each backup that shares it. The new one does not. Check that disk.`,
    ),
  ];
}

export function summaryOf({ good, saved, hasLinks }: Made): string[] {
  const shared = saved.filter((file) => file.shared);
  const checked = shared.filter((file) => file.checked);
  const lines = [`Saved the backup in ${good.path}. Cached files: ${saved.length}.`];
  if (!hasLinks) lines.push('That file system makes no hard links, so the files were copied.');
  if (shared.length === 0) return lines;
  const rest =
    checked.length < shared.length ? ` Each has its turn within about ${TURNS} backups.` : '';
  return [
    ...lines,
    `Shared with earlier backups: ${shared.length}. New room taken: ${formatSize(good.addedBytes)} of ${formatSize(good.bytes)}.`,
    `Shared files checked against their hashes: ${checked.length} (${formatSize(bytesOf(checked))}).${rest}`,
  ];
}
