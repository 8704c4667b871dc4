import type { CachedFile } from '../data-folder/databases.ts';

/** Every shared file is read again within about this many backups. */
export const TURNS = 30;
/** Reading this much takes no time to speak of, so a small cache is checked whole each time. */
const LEAST_BYTES = 32 * 1024 ** 2;

/** The hashes whose turn it is to be read again: the next ones after `last`, in a circle. */
export function dueForCheck(files: CachedFile[], last: string): string[] {
  const sorted = files.toSorted((a, b) => (a.sha256 < b.sha256 ? -1 : 1));
  const circle = [
    ...sorted.filter(({ sha256 }) => sha256 > last),
    ...sorted.filter(({ sha256 }) => sha256 <= last),
  ];
  let left = Math.max(LEAST_BYTES, bytesOf(files) / TURNS);
  const due: string[] = [];
  for (const { sha256, size } of circle) {
    if (left <= 0) break;
    due.push(sha256);
    left -= size;
  }
  return due;
}

export function bytesOf(files: { size: number }[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
