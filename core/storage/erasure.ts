// What Arc and the relay both need to erase an archivelet, whose id spells its author's name.
import { tokenHash } from '../tunnel/rules.ts';

const CHUNK_BYTES = 1024 ** 2;
/** More than an id with what stands around it, so that none is lost between two chunks. */
const OVERLAP_BYTES = 100;
const ID = String.raw`[a-z\d]+(?:-[a-z\d]+)+`;

/** Where each journal has ids. A day or the type of an event can look like one, and must stay. */
const ID_PLACES = {
  arc: new RegExp(`(?<="(?:source|id)":")${ID}(?=")`, 'g'),
  relay: new RegExp(`(?<=(?:"id":|[[,])")${ID}(?="[,\\]])`, 'g'),
};

/** Within a data folder: what a restore or an accepted loss has moved out of the way. */
export const REPLACED = 'replaced';

/** What the relay tells an erased archivelet, in the place of the reason for a block. */
export const ERASED_REASON =
  'The administrator has erased this archivelet for good, with its records and personal data.';

/** The part of `node:fs` that is needed here, since core imports nothing of Node. */
interface FileSystem {
  existsSync(path: string): boolean;
  readdirSync(path: string): string[];
  rmSync(path: string, options: { force: true }): void;
  openSync(path: string, flags: string): number;
  readSync(file: number, into: Uint8Array, offset: number, length: number, at: number): number;
  writeSync(file: number, text: string, at: number): number;
  fsyncSync(file: number): void;
  closeSync(file: number): void;
}

/** Stands for an erased archivelet wherever it must still be known again. */
export function aliasOf(id: string): string {
  return `erased-${tokenHash(id).slice(0, 20)}`;
}

/** Whether this is what `blankIds` has left of an id. */
export function isBlanked(id: string): boolean {
  return id.includes('_') && !id.includes('.');
}

/**
 * Overwrites the ids of erased archivelets in a journal, a chunk at each step. No byte moves, so
 * another process may append meanwhile, and a crash leaves every line readable.
 */
export function* blankIds(
  fs: FileSystem,
  path: string,
  role: keyof typeof ID_PLACES,
  aliases: ReadonlySet<string>,
): Generator<void> {
  if (aliases.size === 0 || !fs.existsSync(path)) return;
  const erased = new Map<string, boolean>();
  const bytes = new Uint8Array(CHUNK_BYTES + OVERLAP_BYTES);
  const file = fs.openSync(path, 'r+');
  try {
    for (let at = 0, length; (length = fs.readSync(file, bytes, 0, bytes.length, at)) > 0;) {
      const text = new TextDecoder('latin1').decode(bytes.subarray(0, length));
      for (const { 0: id, index } of text.matchAll(ID_PLACES[role])) {
        if (!erased.has(id)) erased.set(id, aliases.has(aliasOf(id)));
        if (erased.get(id)) fs.writeSync(file, '_'.repeat(id.length), at + index);
      }
      at += CHUNK_BYTES;
      yield;
    }
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

export function replacedFolders(fs: FileSystem, dataDir: string): string[] {
  const root = `${dataDir}/${REPLACED}`;
  return fs.existsSync(root) ? fs.readdirSync(root).map((name) => `${root}/${name}`) : [];
}

/** Deletes a database with its log, unless it is there and `isClean` vouches for it. */
export function deleteUnlessClean(
  fs: FileSystem,
  path: string,
  isClean: (path: string) => boolean,
): void {
  try {
    if (fs.existsSync(path) && isClean(path)) return;
  } catch {
    // Nobody can tell what a database holds that does not open.
  }
  const files = ['', '-wal', '-shm'].map((ending) => path + ending);
  for (const file of files) if (fs.existsSync(file)) fs.rmSync(file, { force: true });
}
