import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { FileEntry } from '../../core/record.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Database } from '../catalogue/database.ts';
import type { Blobs } from './blobs.ts';

export interface Copy {
  source: string;
  sha256: string;
  size: number;
}

/** Which copies Arc holds, and for whom. Fires `copy` when one comes or goes. */
export class Cache extends EventEmitter<{ copy: [source: string, sha256: string] }> {
  readonly blobs: Blobs;
  readonly #database: Database;
  readonly #catalogue: Catalogue;
  #bytes: number;

  constructor(database: Database, catalogue: Catalogue, blobs: Blobs) {
    super();
    this.blobs = blobs;
    this.#database = database;
    this.#catalogue = catalogue;
    this.#bytes = database.number(
      'SELECT sum(size) FROM (SELECT size FROM copies GROUP BY sha256)',
    );
    catalogue.on('offered', (source) => this.release(source));
  }

  /** All that is stored. A file that two archivelets hold counts once. */
  get bytes(): number {
    return this.#bytes;
  }

  /** Whether this record may be served from a copy of this file. */
  holds(record: number, { sha256, size }: Pick<FileEntry, 'sha256' | 'size'>): boolean {
    const sql = 'SELECT 1 FROM cached_files WHERE record = ? AND sha256 = ? AND size = ?';
    return this.#database.number(sql, record, sha256, size) === 1;
  }

  holdsFor(source: string, sha256: string): boolean {
    const sql = 'SELECT 1 FROM cached_files WHERE source = ? AND sha256 = ?';
    return this.#database.number(sql, source, sha256) === 1;
  }

  isClaimed({ source, sha256, size }: Copy): boolean {
    const sql = `SELECT 1 FROM files
      WHERE source = ? AND sha256 = ? AND size = ? AND caching != 'link'`;
    return this.#database.number(sql, source, sha256, size) === 1;
  }

  /** The path of verified bytes. A damaged file is dropped instead, so that it is copied anew. */
  async use(sha256: string): Promise<string | undefined> {
    if (await this.blobs.isIntact(sha256)) return this.blobs.path(sha256);
    for (const source of this.holders(sha256)) this.drop(source, sha256);
    return undefined;
  }

  /** Checks a source's copies while its tab is there to replace one that is damaged. */
  async audit(source: string, closing: AbortSignal): Promise<void> {
    for (const sha256 of this.#hashesOf(source)) {
      await this.use(sha256);
      await setImmediate(undefined, { signal: closing });
    }
  }

  holders(sha256: string): string[] {
    return this.#database.column('SELECT source FROM copies WHERE sha256 = ?', sha256);
  }

  /** The bytes go to disk before the row, so a crash leaves at worst a file for `sweep`. */
  add({ source, sha256, size }: Copy, verifiedPath: string): void {
    this.blobs.add(sha256, verifiedPath);
    const first = this.holders(sha256).length === 0;
    this.#database.transaction(() => {
      this.#database.run('INSERT OR REPLACE INTO copies VALUES (?, ?, ?)', source, sha256, size);
      this.#reindex(source, sha256);
    });
    if (first) this.#bytes += size;
    this.emit('copy', source, sha256);
  }

  drop(source: string, sha256: string): void {
    let size = 0;
    const last = this.#database.transaction(() => {
      const sql = 'DELETE FROM copies WHERE source = ? AND sha256 = ? RETURNING size';
      size = this.#database.number(sql, source, sha256);
      this.#reindex(source, sha256);
      if (this.holders(sha256).length > 0) return false;
      this.#database.run('DELETE FROM texts WHERE sha256 = ?', sha256);
      return true;
    });
    if (last) {
      this.#bytes -= size;
      this.blobs.remove(sha256);
    }
    this.emit('copy', source, sha256);
  }

  /** Drops a source's copies that no published version claims any more. */
  release(source: string): void {
    const unclaimed = this.#database.column<string>(
      `SELECT sha256 FROM copies WHERE source = :source
       EXCEPT SELECT sha256 FROM cached_files WHERE source = :source`,
      { source },
    );
    for (const sha256 of unclaimed) this.drop(source, sha256);
  }

  /** After a crash or a restore: removes bytes with no row, and rows with no bytes or no claim. */
  async sweep(closing: AbortSignal): Promise<void> {
    for (const hashes of this.blobs.folders()) {
      for (const hash of hashes) if (this.holders(hash).length === 0) this.blobs.remove(hash);
      await setImmediate(undefined, { signal: closing });
    }
    for (const source of this.#database.column<string>('SELECT DISTINCT source FROM copies')) {
      this.release(source);
      for (const sha256 of this.#hashesOf(source)) {
        if (this.blobs.sizeOf(sha256) === undefined) this.drop(source, sha256);
      }
      await setImmediate(undefined, { signal: closing });
    }
  }

  #hashesOf(source: string): string[] {
    return this.#database.column('SELECT sha256 FROM copies WHERE source = ?', source);
  }

  #reindex(source: string, sha256: string): void {
    const hasText = this.#database.get('SELECT 1 FROM texts WHERE sha256 = ?', sha256);
    this.#catalogue.reindex(source, sha256, hasText ? 'text' : 'copy');
  }
}
