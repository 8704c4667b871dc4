import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Claims, SourceFile } from '../catalogue/claims.ts';
import type { Database } from '../catalogue/database.ts';
import type { Submissions } from '../catalogue/submissions.ts';
import type { Blobs } from './blobs.ts';
import type { Copies } from './copies.ts';
import type { SetAside } from './set-aside.ts';

type Change = [sha256: string, sources: string[], write: () => void];

interface CacheDeps {
  database: Database;
  catalogue: Catalogue;
  submissions: Submissions;
  claims: Claims;
  copies: Copies;
  blobs: Blobs;
  setAside: SetAside;
}

/**
 * Keeps the bytes on disk in step with the claims on them, and fires `copy` when one comes or goes.
 * Only `delete` destroys bytes. Whatever else does not add up is set aside or marked as lost.
 */
export class Cache extends EventEmitter<{ copy: [source: string, sha256: string] }> {
  readonly #deps: CacheDeps;
  #bytes: number;
  /** Summed when first asked for, and kept up from then on. */
  readonly #bytesBySource = new Map<string, number>();

  constructor(deps: CacheDeps) {
    super();
    this.#deps = deps;
    this.#bytes = deps.copies.bytes();
  }

  /** All that is stored. A file that two archivelets hold counts once. */
  get bytes(): number {
    return this.#bytes;
  }

  bytesFor(source: string): number {
    const bytes = this.#bytesBySource.get(source) ?? this.#deps.copies.bytes(source);
    this.#bytesBySource.set(source, bytes);
    return bytes;
  }

  /** After an erasure, which deletes the rows of copies itself. */
  recount(): void {
    this.#bytes = this.#deps.copies.bytes();
    this.#bytesBySource.clear();
  }

  /** The path of verified bytes. Without them the copy counts as lost, so that it is made anew. */
  async use(sha256: string): Promise<string | undefined> {
    const { blobs, copies, setAside } = this.#deps;
    if (blobs.sizeOf(sha256) === undefined) {
      // The whole cache folder is missing, which `Health` reports, so the copy is not marked as lost.
      if (blobs.isGone) return undefined;
      this.#takeBack(sha256);
    }
    const intact = await blobs.isIntact(sha256);
    if (!intact && blobs.sizeOf(sha256) !== undefined) {
      setAside.add(blobs.path(sha256), `${sha256}.damaged`);
    }
    if (copies.isLost(sha256) === intact) this.#setLost(sha256, !intact);
    return intact ? blobs.path(sha256) : undefined;
  }

  /** Checks a source's copies while its tab is there to replace one that is damaged. */
  async audit(source: string, closing: AbortSignal): Promise<void> {
    for (const { sha256 } of this.#deps.copies.of(source)) {
      await this.use(sha256);
      await setImmediate(undefined, { signal: closing });
    }
  }

  /** The bytes go to disk before the row, so a crash leaves at worst a file for `sweep`. */
  add(verifiedPaths: ReadonlyMap<SourceFile, string>): void {
    const { blobs, copies, catalogue } = this.#deps;
    blobs.add([...verifiedPaths].map(([{ sha256 }, path]) => [sha256, path]));
    const files = [...verifiedPaths.keys()];
    for (const { sha256 } of files) if (copies.isLost(sha256)) this.#setLost(sha256, false);
    const write = (file: SourceFile): void => {
      copies.add(file);
      catalogue.noteCopy(file);
    };
    this.#changeAll(files.map((file) => [file.sha256, [file.source], () => write(file)]));
  }

  /** For an author's own choice and for the eviction of a popular copy, and nothing else. */
  delete(source: string, sha256: string): void {
    const { blobs, copies, setAside } = this.#deps;
    this.#change(sha256, [source], () => copies.delete(source, sha256));
    if (copies.holders(sha256).length > 0) return;
    blobs.remove(sha256);
    for (const path of setAside.pathsOf(sha256)) rmSync(path, { force: true });
  }

  /** Deletes those of these copies that no other record of the author's claims. */
  release(source: string, hashes: string[]): void {
    const { copies, claims } = this.#deps;
    for (const sha256 of hashes) {
      const copy = copies.find(source, sha256);
      if (copy && !claims.isClaimed(copy)) this.delete(source, sha256);
    }
  }

  /** Sets aside the bytes that nothing claims, as after a crash or a restore, and notes what is missing. */
  async sweep(closing: AbortSignal): Promise<void> {
    const { blobs, copies, setAside, claims, catalogue, submissions } = this.#deps;
    for (const source of copies.sources()) {
      if (blobs.isGone) return;
      // Claims are derived, so a missing one is believed only once the revisions have been asked.
      if (copies.of(source).some((copy) => !claims.isClaimed(copy)))
        catalogue.refresh(submissions.keysOf(source));
      for (const copy of copies.of(source)) this.#reconcile(copy);
      await setImmediate(undefined, { signal: closing });
    }
    if (blobs.isGone) return;
    for (const hashes of blobs.folders()) {
      for (const hash of hashes) {
        if (copies.holders(hash).length === 0) setAside.add(blobs.path(hash), hash);
      }
      await setImmediate(undefined, { signal: closing });
    }
  }

  #reconcile(copy: SourceFile): void {
    const { blobs, copies, claims } = this.#deps;
    const { source, sha256 } = copy;
    if (!claims.isClaimed(copy))
      return this.#change(sha256, [source], () => copies.delete(source, sha256));
    if (blobs.sizeOf(sha256) === undefined) this.#takeBack(sha256);
    const lost = blobs.sizeOf(sha256) === undefined;
    if (copies.isLost(sha256) !== lost) this.#setLost(sha256, lost);
  }

  #takeBack(sha256: string): void {
    const { blobs, copies, setAside } = this.#deps;
    const [path] = setAside.pathsOf(sha256);
    if (path && copies.holders(sha256).length > 0) blobs.add([[sha256, path]], false);
  }

  #setLost(sha256: string, lost: boolean): void {
    const { copies } = this.#deps;
    this.#change(sha256, copies.holders(sha256), () => copies.setLost(sha256, lost));
  }

  #change(...change: Change): void {
    this.#changeAll([change]);
  }

  /** The totals follow only once the transaction has been committed. */
  #changeAll(changes: Change[]): void {
    const { database, catalogue, copies } = this.#deps;
    let total = this.#bytes;
    const bySource = new Map<string, number>();
    database.transaction(() => {
      for (const [sha256, sources, write] of changes) {
        const what = copies.hasText(sha256) ? 'text' : 'copy';
        const count = (sign: 1 | -1): void => {
          total += sign * copies.bytesOf(sha256);
          for (const source of sources) {
            const bytes = bySource.get(source) ?? this.bytesFor(source);
            bySource.set(source, bytes + sign * copies.bytesIn(source, sha256));
          }
        };
        count(-1);
        write();
        count(1);
        for (const source of sources) catalogue.reindex(source, sha256, what);
      }
    });
    this.#bytes = total;
    for (const [source, bytes] of bySource) this.#bytesBySource.set(source, bytes);
    for (const [sha256, sources] of changes) {
      for (const source of sources) this.emit('copy', source, sha256);
    }
  }
}
