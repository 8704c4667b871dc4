import { existsSync, lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { freshDraft } from '../../arc/background/leftovers.ts';
import { flush } from '../../arc/cache/blobs.ts';
import { REPLACED } from '../../core/storage/erasure.ts';
import { formatTime, type Seconds } from '../../core/time.ts';

/** After a crash or on a full disk, the file has either its old text or all of the new. */
export function writeWhole(path: string, text: string): void {
  const draft = freshDraft(path);
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    move(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Renames within one disk, and waits until the disk has the new name. */
export function move(from: string, to: string): void {
  makeFolder(dirname(to));
  renameSync(from, to);
  flush(dirname(to));
}

export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  makeFolder(dirname(path));
  mkdirSync(path, { recursive: true, mode: 0o700 });
  flush(dirname(path));
}

/** What a link to a disk that is not mounted looks like. */
export function isDanglingLink(path: string): boolean {
  return !existsSync(path) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Moves those of the entries that exist, links included. Returns whether there were any. */
export function moveEntries(names: string[], from: string, to: string): boolean {
  const found = names.filter((name) => lstatSync(join(from, name), { throwIfNoEntry: false }));
  for (const name of found) move(join(from, name), join(to, name));
  return found.length > 0;
}

/** An unused name, relative to the data folder, for what is set aside now. */
export function replacedName(folder: string, now: Seconds): string {
  const stem = join(REPLACED, formatTime(now).replaceAll(':', ''));
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (!existsSync(join(folder, name))) return name;
  }
}
