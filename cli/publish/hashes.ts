import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { holdsPrivateKey } from '../../core/archivelet/secrets.ts';
import { LIMITS } from '../../core/limits.ts';
import { formatSize } from '../../core/text/size.ts';
import { UserError } from '../../core/user-error.ts';
import { type FolderDatabase, type RowChange, SIGNATURE } from './database.ts';
import { stampAt, stampOf } from './disk-file.ts';
import type { Found } from './walk.ts';

export interface Hashed {
  sha256: string;
  /** What the first bytes show it to be. `key` is whatever holds a private key. */
  kind?: 'pdf' | 'key';
}

async function kindOf(head: Buffer<ArrayBuffer>): Promise<Hashed['kind']> {
  const isState = head.includes('SQLite format 3') && head.subarray(68, 72).equals(SIGNATURE);
  if (isState || (await holdsPrivateKey(new Blob([head])))) return 'key';
  return head.toString('latin1', 0, 5) === '%PDF-' ? 'pdf' : undefined;
}

/** Files' hashes, remembered by their stamps so that an unchanged file is never read again. */
export class Hashes {
  /** How many bytes have been read. */
  read = 0;
  readonly #database: FolderDatabase;
  readonly #known: Map<string, Hashed>;
  readonly #used = new Set<string>();
  readonly #buffer = Buffer.allocUnsafe(2 ** 20);
  #unsaved: RowChange[] = [];

  constructor(database: FolderDatabase) {
    this.#database = database;
    this.#known = database.all('hashes');
  }

  async of(found: Found): Promise<Hashed> {
    const stamp = stampOf(found.stats);
    this.#used.add(stamp);
    const known = this.#known.get(stamp);
    if (known) return known;
    if (found.stats.size > LIMITS.fileBytes)
      throw new UserError(`${found.name} is larger than ${formatSize(LIMITS.fileBytes)}.`);
    const hashed = await this.#hash(found.path);
    if (stampAt(found.path) !== stamp) throw new UserError(`${found.name} is still being written.`);
    this.#known.set(stamp, hashed);
    this.#unsaved.push(['hashes', stamp, hashed]);
    if (this.#unsaved.length >= 500 || found.stats.size > 2 ** 26) this.#save();
    return hashed;
  }

  /** Forgets the files that no one has asked about since the last call. */
  prune(): void {
    for (const stamp of this.#known.keys()) {
      if (this.#used.has(stamp)) continue;
      this.#known.delete(stamp);
      this.#unsaved.push(['hashes', stamp, undefined]);
    }
    this.#used.clear();
    this.#save();
  }

  #save(): void {
    this.#database.write(this.#unsaved, false);
    this.#unsaved = [];
  }

  async #hash(path: string): Promise<Hashed> {
    const [hash, buffer, descriptor] = [createHash('sha256'), this.#buffer, openSync(path, 'r')];
    try {
      let length = readSync(descriptor, buffer);
      const kind = await kindOf(buffer.subarray(0, Math.min(length, 256)));
      for (; length > 0; length = readSync(descriptor, buffer)) {
        hash.update(buffer.subarray(0, length));
        this.read += length;
        await setImmediate();
      }
      return { sha256: hash.digest('hex'), ...(kind && { kind }) };
    } finally {
      closeSync(descriptor);
    }
  }
}
