import { subtle } from 'node:crypto';
import { existsSync, linkSync, lstatSync, mkdirSync, rmSync, type Stats, statSync } from 'node:fs';
import { readFile, stat as statOf } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hashFile } from '../../arc/cache/blobs.ts';
import { UserError } from '../../core/user-error.ts';
import { type CachedFile, cachePath } from '../data-folder/databases.ts';
import type { Earlier } from './earlier.ts';
import { allEnded, copyIfIntact } from './new-folder.ts';
import { bytesOf, dueForCheck } from './rotation.ts';

/** How FAT, exFAT and some network file systems say that they have no hard links. */
const NO_LINKS = /^(EPERM|ENOTSUP|EOPNOTSUPP|ENOSYS|EXDEV)$/;

/** A file of up to this size is read whole, since only then can another thread hash it. */
const READ_WHOLE = 16 * 1024 ** 2;
const CHECKS_AT_ONCE = 3;

export interface CacheSources {
  dataDir: string;
  /** The latest first. Any of them can stand in for a live copy that is lost. */
  earlier: Earlier[];
  /** Whether to link to their files. */
  share: boolean;
  /** Told how much is about to be copied, and throws if that is too much. */
  requireRoom: (bytes: number) => void;
}

export interface Saved extends CachedFile {
  shared: boolean;
  /** Whether this backup has read its bytes. */
  checked: boolean;
  /** The live copy is missing or damaged, so this is an earlier backup's. */
  rescued: boolean;
}

async function hashOf(path: string): Promise<string> {
  if ((await statOf(path)).size > READ_WHOLE) return hashFile(path);
  return Buffer.from(await subtle.digest('SHA-256', await readFile(path))).toString('hex');
}

export async function isIntact(path: string, sha256: string): Promise<boolean> {
  return (await hashOf(path).catch(() => undefined)) === sha256;
}

function look(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    // A file on a failing disk counts as missing.
    return undefined;
  }
}

/**
 * Fills a new backup's cache. A file that an earlier backup has becomes a hard link to that, so each
 * backup is a whole folder of ordinary files, and deleting one takes nothing from another.
 */
export class CacheCopy {
  readonly saved = new Map<string, Saved>();
  /** Files of the latest earlier backup that have proved to be damaged. */
  readonly rotted: string[] = [];
  /** The hash at which the rotating check has stopped. */
  checkedUpTo: string;
  hasLinks = true;
  readonly #work: string;
  readonly #sources: CacheSources;
  readonly #linkable: Earlier[];
  readonly #folders = new Set<string>();
  #due: Set<string> | undefined;

  constructor(work: string, sources: CacheSources) {
    this.#work = work;
    this.#sources = sources;
    const { dev } = statSync(work);
    this.#linkable = sources.share ? sources.earlier.filter(({ device }) => device === dev) : [];
    this.checkedUpTo = this.#linkable[0]?.manifest.checkedUpTo ?? '';
  }

  /** Makes the cache hold exactly these files, as far as a good copy of each is left anywhere. */
  async match(files: CachedFile[]): Promise<void> {
    const named = new Set(files.map(({ sha256 }) => sha256));
    for (const sha256 of this.saved.keys()) if (!named.has(sha256)) this.#remove(sha256);
    if (!this.#due) {
      const due = dueForCheck(files, this.checkedUpTo);
      [this.#due, this.checkedUpTo] = [new Set(due), due.at(-1) ?? ''];
    }
    const lacking = (): CachedFile[] => files.filter(({ sha256 }) => !this.saved.has(sha256));
    const doubtful = lacking().flatMap((file) => this.#link(file) ?? []);
    const checks = Array.from({ length: CHECKS_AT_ONCE }, async () => {
      for (let next; (next = doubtful.shift());)
        if (!(await this.#check(next.saved))) this.#noteRot(next.saved, next.earlier);
    });
    await allEnded(checks);
    // A disk that has spoilt one file may have spoilt more, so none is taken on trust.
    for (const saved of this.rotted.length > 0 ? this.saved.values() : []) {
      if (!saved.checked && !(await this.#check(saved))) this.#noteRot(saved, this.#linkable[0]);
    }
    this.#sources.requireRoom(bytesOf(lacking()));
    for (const file of lacking()) await this.#copy(file);
  }

  /** Returns the link if its bytes have to be checked. */
  #link(file: CachedFile): { saved: Saved; earlier: Earlier } | undefined {
    const { sha256, size } = file;
    const to = cachePath(this.#work, sha256);
    for (const earlier of this.hasLinks ? this.#linkable : []) {
      const from = cachePath(earlier.path, sha256);
      const stats = look(lstatSync, from);
      if (!stats?.isFile()) continue;
      const live = look(statSync, cachePath(this.#sources.dataDir, sha256));
      // Some tool has merged the two, and damage to the live file would reach every backup.
      if (live?.ino === stats.ino && live.dev === stats.dev) return undefined;
      if (!this.#tryLink(from, to)) return undefined;
      const rescued = Boolean(file.lost) || live?.size !== size;
      const saved = { ...file, shared: true, checked: false, rescued };
      this.saved.set(sha256, saved);
      const isChanged = stats.size !== size || stats.mtimeMs > earlier.finishedMs;
      // The rotation has not been through a file that only an older backup has.
      const isTrusted =
        !this.#due?.has(sha256) && !rescued && !isChanged && earlier === this.#linkable[0];
      return isTrusted ? undefined : { saved, earlier };
    }
    return undefined;
  }

  #tryLink(from: string, to: string): boolean {
    if (!this.#folders.has(dirname(to))) {
      this.#requireDisk();
      mkdirSync(dirname(to), { recursive: true });
      this.#folders.add(dirname(to));
    }
    try {
      linkSync(from, to);
      return true;
    } catch (error) {
      // The file is copied instead, also where it has too many links or has just been pruned.
      if (NO_LINKS.test(String((error as NodeJS.ErrnoException).code))) this.hasLinks = false;
      return false;
    }
  }

  async #check(saved: Saved): Promise<boolean> {
    saved.checked = await isIntact(cachePath(this.#work, saved.sha256), saved.sha256);
    if (!saved.checked) this.#remove(saved.sha256);
    return saved.checked;
  }

  /** Damage that only an older backup has was reported by the one that first left it behind. */
  #noteRot({ sha256 }: Saved, earlier: Earlier | undefined): void {
    if (earlier && earlier === this.#linkable[0]) this.rotted.push(cachePath(earlier.path, sha256));
  }

  async #copy(file: CachedFile): Promise<void> {
    const { dataDir, earlier } = this.#sources;
    const { sha256 } = file;
    for (const folder of [dataDir, ...earlier.map(({ path }) => path)]) {
      this.#requireDisk();
      if (!(await copyIfIntact(cachePath(folder, sha256), cachePath(this.#work, sha256), sha256)))
        continue;
      this.saved.set(sha256, {
        ...file,
        shared: false,
        checked: true,
        rescued: folder !== dataDir,
      });
      return;
    }
  }

  #remove(sha256: string): void {
    rmSync(cachePath(this.#work, sha256));
    this.saved.delete(sha256);
  }

  /** Going on would make the folders anew, below the mount point. */
  #requireDisk(): void {
    if (!existsSync(this.#work)) throw new UserError(`${this.#work} has gone. Check its disk.`);
  }
}
