import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { GoodBackup } from '../../arc/backups/notes.ts';
import { hashFile } from '../../arc/cache/blobs.ts';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { formatTime, type Seconds } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import { noData, refuseNewer, refuseUnfit, SECRETS } from '../data-folder/data-folder.ts';
import { DatabaseReader, sizeOf } from '../data-folder/database-reader.ts';
import {
  CACHE,
  cachedFiles,
  CATALOGUE,
  DATABASE_OF,
  hasTables,
  REGISTRY,
} from '../data-folder/databases.ts';
import { type Role, ROLES } from '../data-folder/folder-locks.ts';
import { requireParts } from '../data-folder/parts/expectation.ts';
import { CacheCopy, type Saved } from './cache-copy.ts';
import { earlierBackups, entriesOf } from './earlier.ts';
import { fillFolder } from './fill-folder.ts';
import { type Manifest, writeManifest } from './manifest.ts';
import { allEnded, copyAndHash, flushEarly, nearestExisting } from './new-folder.ts';
import { bytesOf } from './rotation.ts';
import { snapshot } from './snapshot.ts';

/** Each round has only what changed during the last to copy, so two are nearly always enough. */
const MAX_ROUNDS = 10;

export interface BackupJob {
  dataDir: string;
  /** A new or empty folder. Earlier backups are looked for beside it. */
  folder: string;
  /** An earlier backup that may lie elsewhere. */
  last?: string;
  /** Taken before the job begins: a later change may be missing from the snapshots. */
  time: Seconds;
  /** Share no file with an earlier backup. */
  full?: boolean;
  schedule?: Manifest['schedule'];
  requireRoom?: (bytes: number) => void;
}

export interface Made {
  good: GoodBackup;
  saved: Saved[];
  /** The hashes that the catalogue goes on naming, though no good copy of their files is left. */
  lost: string[];
  rotted: string[];
  hasLinks: boolean;
}

/** A data folder that no server would start on. Nothing is written there, not even a note. */
export class UnfitSource extends UserError {}

/** Checks what can be checked before anything is written. */
export function refuseJob({ dataDir, folder }: Pick<BackupJob, 'dataDir' | 'folder'>): void {
  refuseUnfit(dataDir);
  if (!existsSync(dataDir)) throw noData(dataDir);
  const isInside = (realpathSync(nearestExisting(folder)) + sep).startsWith(
    realpathSync(dataDir) + sep,
  );
  if (isInside || folder.startsWith(dataDir + sep)) {
    throw new UserError('Put the backup outside the data folder, so that it outlives it.');
  }
}

function rolesIn(source: DatabaseReader): Role[] {
  try {
    refuseNewer(source);
    requireParts(source);
    const roles = ROLES.filter((role) => hasTables(source, DATABASE_OF[role]));
    if (roles.length === 0) throw noData(source.folder);
    return roles;
  } catch (error) {
    throw error instanceof UserError ? new UnfitSource(error.message) : error;
  }
}

/**
 * Copies the catalogue and exactly the files that the copy names. It returns the copy's hash, and those
 * of the lost files. A file that has gone meanwhile means that the catalogue has moved on, so that is copied again.
 */
async function copyArc(
  source: DatabaseReader,
  work: string,
  cache: CacheCopy,
): Promise<{ hash: string; lost: string[] }> {
  mkdirSync(join(work, CACHE));
  let gone = new Set<string>();
  for (let round = 1; ; round++) {
    snapshot(source, CATALOGUE, work);
    const files = cachedFiles(new DatabaseReader(work));
    // Together, since these are most of a later backup's time.
    const hashing = hashFile(join(work, CATALOGUE));
    await allEnded([hashing, flushEarly(join(work, CATALOGUE)), cache.match(files)]);
    const before = gone;
    const unexplained = files.filter(
      ({ sha256, lost }) => !lost && (cache.saved.get(sha256)?.rescued ?? true),
    );
    gone = new Set(unexplained.map(({ sha256 }) => sha256));
    if (round === MAX_ROUNDS || [...gone].every((sha256) => before.has(sha256))) {
      const lost = files.map(({ sha256 }) => sha256).filter((sha256) => !cache.saved.has(sha256));
      return { hash: await hashing, lost };
    }
  }
}

async function copyFolder(source: DatabaseReader, work: string, job: BackupJob): Promise<Made> {
  const { dataDir, folder, time, schedule, requireRoom = () => undefined } = job;
  const roles = rolesIn(source);
  const databases = roles.map((role) => DATABASE_OF[role]);
  requireRoom(bytesOf(databases.map((name) => statSync(join(dataDir, name)))));
  const [origin, { uid, dev }] = [realpathSync(dataDir), statSync(work)];
  const paths = [...entriesOf(dirname(folder)), ...(job.last ? [job.last] : [])];
  const earlier = earlierBackups(paths, origin, uid);
  const cache = new CacheCopy(work, { dataDir, earlier, share: !job.full, requireRoom });
  const { hash, lost = [] } = roles.includes('arc') ? await copyArc(source, work, cache) : {};
  const files: Manifest['files'] = hash ? [{ name: CATALOGUE, sha256: hash }] : [];
  // After the catalogue, so that it has the key of every author there.
  if (roles.includes('relay')) {
    snapshot(source, REGISTRY, work);
    files.push({ name: REGISTRY, sha256: await hashFile(join(work, REGISTRY)) });
  }
  // After the snapshots, so that each journal has every entry that its database has applied.
  for (const name of [...roles.map((role) => JOURNAL_FILES[role]), ...SECRETS]) {
    const path = join(dataDir, name);
    if (sizeOf(path)) files.push({ name, sha256: await copyAndHash(path, join(work, name)) });
  }
  const { checkedUpTo, rotted, hasLinks } = cache;
  const serial = (earlier[0]?.manifest.serial ?? 0) + 1;
  const created = formatTime(time);
  writeManifest(work, { created, source: origin, serial, checkedUpTo, schedule, files, lost });

  const saved = [...cache.saved.values()];
  const bytes = bytesOf(saved) + bytesOf(files.map(({ name }) => statSync(join(work, name))));
  const good = {
    time,
    path: folder,
    bytes,
    addedBytes: bytes - bytesOf(saved.filter(({ shared }) => shared)),
    lost: lost.length,
    rotted: rotted.length,
    sameDisk: dev === statSync(dataDir).dev,
    withRelay: roles.includes('relay'),
  };
  return { good, saved, lost, rotted, hasLinks };
}

/** A consistent copy of a data folder, whether or not a server is using it. It only reads there. */
export function makeBackup(job: BackupJob): Promise<Made> {
  return fillFolder(job.folder, (work) => {
    const source = new DatabaseReader(job.dataDir, work);
    return copyFolder(source, work, job).finally(() => source.close());
  });
}
