// Fills the target of a backup or an export, so that no kill leaves it looking whole.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from '../../arc/background/locks.ts';
import { flush } from '../../arc/cache/blobs.ts';
import { UserError } from '../../core/user-error.ts';
import { UNFINISHED } from '../data-folder/data-folder.ts';
import { LOCKS } from '../data-folder/folder-locks.ts';
import { writeWhole } from '../system/durable-files.ts';
import { isEmpty, seal } from './new-folder.ts';

/** Held while the folder is being filled. Its file also shows that UNFINISHED is Kepler's. */
const LOCK = 'filling';
/** Within UNFINISHED: the names that are moved out of it at the end. */
const MOVING = join(LOCKS, 'moving.json');

function movedFrom(work: string): string[] {
  const path = join(work, MOVING);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as string[]) : [];
}

/** A target may hold nothing but what a killed run has left. */
export function refuseFilled(folder: string): void {
  const work = join(folder, UNFINISHED);
  const isOurs =
    existsSync(join(work, LOCKS, LOCK)) || (isEmpty(work, [LOCKS]) && isEmpty(join(work, LOCKS)));
  if (!isEmpty(folder, isOurs ? [UNFINISHED, ...movedFrom(work)] : []))
    throw new UserError(`${folder} is not empty. Name a new or empty folder.`);
}

function contentOf(work: string): string[] {
  return readdirSync(work).filter((name) => name !== LOCKS);
}

function discard(folder: string, work: string): void {
  const moved = movedFrom(work);
  for (const name of readdirSync(folder).filter((each) => moved.includes(each)))
    rmSync(join(folder, name), { recursive: true });
  rmSync(join(work, MOVING), { force: true });
  for (const name of contentOf(work)) rmSync(join(work, name), { recursive: true });
}

function moveOut(folder: string, work: string): void {
  const names = contentOf(work);
  writeWhole(join(work, MOVING), JSON.stringify(names));
  for (const name of names) renameSync(join(work, name), join(folder, name));
  flush(folder);
}

/**
 * Fills a new or empty folder, or leaves it empty. The work is done in a folder inside it, which goes
 * last: after a kill it is still there, so every command refuses the whole, and a rerun begins anew.
 */
export async function fillFolder<T>(
  folder: string,
  fill: (work: string) => Promise<T>,
): Promise<T> {
  refuseFilled(folder);
  const made = mkdirSync(folder, { recursive: true, mode: 0o700 });
  const work = join(folder, UNFINISHED);
  mkdirSync(work, { recursive: true, mode: 0o700 });
  const release = tryLock(work, LOCK);
  if (!release) throw new UserError(`Another backup or export is filling ${folder}.`);
  let result: T;
  try {
    discard(folder, work);
    result = await fill(work);
    // A process loses its lock by opening the lock's file.
    seal(work, [LOCKS]);
    chmodSync(folder, 0o700);
    moveOut(folder, work);
  } catch (error) {
    release();
    if (existsSync(work)) discard(folder, work);
    rmSync(work, { recursive: true, force: true });
    if (made && existsSync(folder)) rmdirSync(folder);
    throw error;
  }
  release();
  // In one step, since without its list a rerun could not tell the moved entries from a person's own.
  const spent = join(folder, '.finished');
  renameSync(work, spent);
  rmSync(spent, { recursive: true });
  flush(folder);
  return result;
}
