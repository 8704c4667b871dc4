import { chmodSync, existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { flush, hashFile } from '../../arc/cache/blobs.ts';
import { CACHE, cachePath } from '../data-folder/databases.ts';
import { makeFolder, move } from '../system/durable-files.ts';
import { take } from './verify.ts';

/**
 * Adds a backup's files to a cache, which stays in place since it may be a disk of its own. It only
 * adds and repairs, so the catalogue that is there loses nothing. Returns how many it copied.
 */
export async function mergeCache(
  backup: string,
  dataDir: string,
  hashes: string[],
): Promise<number> {
  const draft = join(dataDir, CACHE, 'restoring.tmp');
  const added: string[] = [];
  let copied = 0;
  makeFolder(dirname(draft));
  try {
    for (const hash of hashes) {
      const path = cachePath(dataDir, hash);
      if ((await hashFile(path).catch(() => undefined)) === hash) continue;
      await take(backup, cachePath('.', hash), hash, draft);
      chmodSync(draft, 0o600);
      flush(draft);
      if (!existsSync(path)) added.push(path);
      move(draft, path);
      copied++;
    }
  } catch (error) {
    // The disk may be full of them, and the server that was there should be able to start.
    for (const path of added) rmSync(path, { force: true });
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  return copied;
}
