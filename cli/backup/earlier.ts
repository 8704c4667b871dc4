import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { BACKUP_MANIFEST } from '../data-folder/data-folder.ts';
import { type Manifest, readManifest } from './manifest.ts';

/** A finished backup of the same data folder. */
export interface Earlier {
  path: string;
  manifest: Manifest;
  device: number;
  /** When its manifest was written, by its disk's own clock. No file in it should be later. */
  finishedMs: number;
}

/** The folder above a backup may be one that this user can enter but not list. */
export function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function read(path: string, source: string, user: number): Earlier[] {
  try {
    const stats = lstatSync(path);
    // Another user could change a file after it has been shared.
    if (!stats.isDirectory() || stats.uid !== user) return [];
    const manifest = readManifest(path);
    const finishedMs = lstatSync(join(path, BACKUP_MANIFEST)).mtimeMs;
    return manifest.source === source ? [{ path, manifest, device: stats.dev, finishedMs }] : [];
  } catch {
    // Whatever is no whole backup is neither shared with nor pruned.
    return [];
  }
}

/** Those of the paths that are one user's backups of `source`, the latest first by no clock. */
export function earlierBackups(paths: string[], source: string, user: number): Earlier[] {
  return [...new Set(paths)]
    .flatMap((path) => read(path, source, user))
    .toSorted((a, b) => b.manifest.serial - a.manifest.serial);
}
