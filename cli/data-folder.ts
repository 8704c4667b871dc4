import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tryLock } from '../arc/locks.ts';
import { messageOf, UserError } from '../core/user-error.ts';

export function prepareDataFolder(path: string): string {
  const folder = resolve(path);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new UserError(
      `Cannot write to the data folder ${folder} (${messageOf(error)}). Choose another with --data.`,
    );
  }
  return folder;
}

/** Keeps a second server off one part's data, and returns the function that lets go. */
export function lockPart(folder: string, part: 'relay' | 'arc'): () => void {
  const release = tryLock(folder, part);
  if (release) return release;
  throw new UserError(`Another Kepler is using ${folder}. Stop it, or choose another --data.`);
}

/** The relay makes the secret; an Arc that shares its data folder finds it there. */
export function storedSecret(folder: string, create: boolean): string {
  const path = join(folder, 'relay-secret');
  if (!existsSync(path)) {
    if (!create) {
      throw new UserError(
        'Give --relay-secret. The relay keeps it in its data folder, in the file relay-secret.',
      );
    }
    writeFileSync(path, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  }
  return readFileSync(path, 'utf8').trim();
}
