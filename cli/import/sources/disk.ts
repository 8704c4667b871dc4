// A folder on the disk as an export. Nothing outside it is read, whatever a path or a link says.
import { accessSync, constants, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Export } from '../../../core/migration/export.ts';
import { DiskFile, stampAt, stampOf } from '../../publish/disk-file.ts';
import { FileFault } from '../receive.ts';
import { liesIn } from '../record-folders.ts';

export function diskFile(path: string): DiskFile {
  const stats = statSync(path, { bigint: true });
  return new DiskFile(path, stampOf(stats), Number(stats.size));
}

/** Throws a `FileFault` unless the path names an ordinary file within the folder. */
export function fileIn(folder: string, path: string): DiskFile {
  const outside = new FileFault('Its path leads out of the export.');
  const parts = path.split(/[/\\]/);
  if (parts.includes('..') || parts[0] === '') throw outside;
  let real: string;
  try {
    real = realpathSync.native(join(folder, path));
  } catch {
    throw new FileFault('The export does not have it.');
  }
  if (!liesIn(folder, real)) throw outside;
  // An export that lies in someone's home folder must not be able to name their keys.
  const folders = relative(folder, real).split(sep).slice(0, -1);
  if (folders.some((name) => name.startsWith('.')))
    throw new FileFault('It is in a hidden folder.');
  if (!statSync(real).isFile()) throw new FileFault('It is not an ordinary file.');
  return diskFile(real);
}

/** Undefined for a path that `fileIn` refuses. */
export function stampIn(folder: string, path: string): string | undefined {
  try {
    return stampAt(fileIn(folder, path).path);
  } catch {
    return undefined;
  }
}

function canList(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export interface DiskExport extends Export {
  /** Folders that may not be read, and links that are not followed. */
  unread: string[];
}

/** `target` is the folder that is imported into, which may lie within this one. */
export function diskExport(folder: string, target: string): DiskExport {
  const [files, unread] = [new Map<string, number>(), [] as string[]];
  const walk = (prefix: string): void => {
    for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
      const [path, whole] = [prefix + entry.name, join(folder, prefix, entry.name)];
      if (entry.isDirectory()) {
        if (entry.name.startsWith('.') || whole === target) continue;
        if (canList(whole)) walk(`${path}/`);
        else unread.push(path);
        continue;
      }
      try {
        files.set(path, entry.isFile() ? statSync(whole).size : fileIn(folder, path).size);
      } catch {
        unread.push(path);
      }
    }
  };
  walk('');
  return {
    files,
    unread,
    open: (path) => fileIn(folder, path).stream(),
    stampOf: (path) => stampIn(folder, path),
  };
}
