import { existsSync, rmSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { Blobs, hashFile } from '../../arc/cache/blobs.ts';
import { Cache } from '../../arc/cache/cache.ts';
import { openHoldings } from '../../arc/catalogue/holdings.ts';
import { formatTime, systemClock } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import { existingDataFolder, SECRETS } from '../data-folder.ts';
import {
  cachedFiles,
  cachePath,
  CATALOGUE,
  damageOf,
  databasesIn,
  inspect,
  REGISTRY,
} from '../databases.ts';
import { type Manifest, writeManifest } from './manifest.ts';
import { copyAndHash, fillFolder } from './new-folder.ts';

/** Each round has only what changed during the last to copy, so two are nearly always enough. */
const MAX_ROUNDS = 10;

/** One transaction's view of a database, which holds up no writer. */
function snapshot(from: string, to: string): void {
  rmSync(to, { force: true });
  inspect(from, (database) => database.prepare('VACUUM INTO ?').run(to));
  const damage = damageOf(to);
  if (damage) throw new UserError(`${from} is damaged (${damage}). No backup was made.`);
}

/** Takes files out of the copied catalogue, so that a restored server asks their tabs again. */
function forget(work: string, hashes: string[]): void {
  const { database, catalogue } = openHoldings(work, systemClock);
  const cache = new Cache(database, catalogue, new Blobs(join(work, 'cache')));
  for (const hash of hashes) for (const source of cache.holders(hash)) cache.drop(source, hash);
  database.close();
}

/**
 * Copies the catalogue and exactly the files that the copy names. A file that has gone meanwhile
 * means that the catalogue has moved on, so that is copied again. Returns the files that are lost:
 * those that it goes on naming, though they are missing or damaged.
 */
async function copyHoldings(dataDir: string, work: string): Promise<string[]> {
  const blobs = new Blobs(join(work, 'cache'));
  const copied = new Set<string>();
  const copy = (hash: string): Promise<string | undefined> =>
    copyAndHash(cachePath(dataDir, hash), blobs.path(hash)).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    });
  let lost: string[] = [];
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    snapshot(join(dataDir, CATALOGUE), join(work, CATALOGUE));
    const named = new Set(cachedFiles(work).map(({ sha256 }) => sha256));
    for (const hash of named) {
      if (!copied.has(hash) && (await copy(hash)) === hash) copied.add(hash);
    }
    for (const hash of [...blobs.folders()].flat()) {
      if (named.has(hash) && copied.has(hash)) continue;
      blobs.remove(hash);
      copied.delete(hash);
    }
    const before = new Set(lost);
    lost = [...named].filter((hash) => !copied.has(hash));
    if (lost.every((hash) => before.has(hash))) break;
  }
  if (lost.length > 0) forget(work, lost);
  return lost;
}

/** A consistent copy of a data folder, whether or not a server is using it. */
export async function backup(target: string, data: string): Promise<void> {
  const dataDir = existingDataFolder(data);
  const folder = resolve(target);
  if (folder.startsWith(dataDir + sep)) {
    throw new UserError('Put the backup outside the data folder, so that it outlives it.');
  }
  const databases = databasesIn(dataDir);
  const { lost, kept } = await fillFolder(folder, async (work) => {
    const missed = databases.includes(CATALOGUE) ? await copyHoldings(dataDir, work) : [];
    // After the catalogue, so that it has the key of every author there.
    if (databases.includes(REGISTRY)) snapshot(join(dataDir, REGISTRY), join(work, REGISTRY));
    const files: Manifest['files'] = [];
    for (const name of databases) files.push({ name, sha256: await hashFile(join(work, name)) });
    for (const name of SECRETS.filter((secret) => existsSync(join(dataDir, secret)))) {
      files.push({ name, sha256: await copyAndHash(join(dataDir, name), join(work, name)) });
    }
    writeManifest(work, { created: formatTime(systemClock()), files });
    return { lost: missed, kept: cachedFiles(work).length };
  });
  for (const hash of lost) {
    console.error(`Left out ${cachePath(dataDir, hash)}, which is missing or damaged.`);
  }
  console.log(`Saved the backup in ${folder}. Cached files: ${kept}.`);
}
