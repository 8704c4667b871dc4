import { chmodSync, constants, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { copyFile, mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { flush, hashFile } from '../../arc/cache/blobs.ts';

export function isEmpty(folder: string, ignored: string[] = []): boolean {
  const entries = existsSync(folder) ? readdirSync(folder) : [];
  // The top of a fresh file system has lost+found.
  return entries.every((name) => name === 'lost+found' || ignored.includes(name));
}

export function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

/** Makes a tree owner-only, and gets it to the disk. */
export function seal(folder: string, except: string[] = []): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (except.includes(entry.name)) continue;
    const path = join(folder, entry.name);
    // A file that is shared with an earlier backup was sealed with that one.
    if (entry.isFile() && statSync(path).nlink > 1) continue;
    chmodSync(path, entry.isDirectory() ? 0o700 : 0o600);
    if (entry.isDirectory()) seal(path);
    else flush(path);
  }
  flush(folder);
}

/** Unlike `Promise.all` it fails only once all have ended, so that none writes into a folder that is being removed. */
export async function allEnded(tasks: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

/** Starts a large file on its way to the disk, so that `seal` need not wait for it. */
export async function flushEarly(path: string): Promise<void> {
  const file = await open(path);
  await file.sync().finally(() => file.close());
}

/** Returns the hash of what arrived. */
export async function copyAndHash(from: string, to: string): Promise<string> {
  await mkdir(dirname(to), { recursive: true });
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  return hashFile(to);
}

/** Leaves nothing of a file that cannot be read or has another hash. A failure to write is thrown. */
export async function copyIfIntact(from: string, to: string, sha256: string): Promise<boolean> {
  const found = await copyAndHash(from, to).catch(async (error: unknown) => {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    if (code === 'EIO' && !(await hashFile(from).catch(() => undefined))) return undefined;
    throw error;
  });
  if (found !== sha256) rmSync(to, { force: true });
  return found === sha256;
}
