import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashFile } from '../../arc/cache/blobs.ts';
import { refuseNewer } from '../data-folder/data-folder.ts';
import { DatabaseReader } from '../data-folder/database-reader.ts';
import { cachedFiles, cachePath } from '../data-folder/databases.ts';
import { damagedBackup, type Manifest } from './manifest.ts';
import { copyAndHash } from './new-folder.ts';

function namedFiles(folder: string): Set<string> {
  const reader = new DatabaseReader(folder, tmpdir());
  try {
    refuseNewer(reader);
    return new Set(cachedFiles(reader).map(({ sha256 }) => sha256));
  } finally {
    reader.close();
  }
}

async function faultOf(folder: string, name: string, sha256: string): Promise<string | undefined> {
  if (!existsSync(join(folder, name))) return `${name} is missing`;
  const found = await hashFile(join(folder, name)).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'EIO') throw error;
  });
  return found === sha256 ? undefined : `${name} is not as it was saved`;
}

/**
 * Checks every byte of a backup, and writes nothing there. Returns the hashes of its cached files.
 * Backups share those, so one damaged file may be in them all, and `skipDamaged` does without it.
 */
export async function verifyBackup(
  folder: string,
  manifest: Manifest,
  skipDamaged = false,
): Promise<Set<string>> {
  for (const { name, sha256 } of manifest.files) {
    const fault = await faultOf(folder, name, sha256);
    if (fault) throw damagedBackup(fault);
  }
  const hashes = namedFiles(folder);
  for (const hash of manifest.lost) hashes.delete(hash);
  for (const hash of hashes) {
    const fault = await faultOf(folder, cachePath('.', hash), hash);
    if (!fault) continue;
    if (!skipDamaged) {
      throw damagedBackup(fault, ' To restore all but such files, add --skip-damaged.');
    }
    console.error(`Left out of the restore: ${fault}.`);
    hashes.delete(hash);
  }
  return hashes;
}

/** Copies one of a backup's files, and checks it again where it has arrived. */
export async function take(
  backup: string,
  name: string,
  sha256: string,
  to: string,
): Promise<void> {
  if ((await copyAndHash(join(backup, name), to)) !== sha256) {
    throw damagedBackup(`${name} did not arrive as it was saved`);
  }
}
