import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { flush } from '../../arc/cache/blobs.ts';
import { type Changes, type News, noRows, type Storage } from '../../core/archivelet/storage.ts';
import { TABLES } from '../../core/archivelet/tables.ts';
import { makeFolder, move } from '../system/durable-files.ts';
import { type FolderDatabase, type RowChange, STATE_FOLDER } from './database.ts';
import { DiskFile, stampAt, stampOf } from './disk-file.ts';

/** Where some bytes lay when they were hashed. */
export interface Place {
  path: string;
  stamp: string;
  size: number;
}

function placeAt(path: string): Place {
  const stats = statSync(path, { bigint: true });
  return { path, stamp: stampOf(stats), size: Number(stats.size) };
}

/** An archivelet whose rows are in `.kepler/`, and whose files stay where their author put them. */
export class FolderStorage implements Storage {
  readonly selective = true;
  /** How many bytes have come back from Arc. */
  received = 0;
  readonly #database: FolderDatabase;
  readonly #keptFolder: string;
  /** What came back from Arc, by SHA-256. */
  readonly #kept = new Map<string, Place>();
  #found: ReadonlyMap<string, Place[]> = new Map();
  /** The hashes that the store takes to be at hand. */
  readonly #told = new Set<string>();
  #outdated = true;
  #opened = false;
  #alongside: RowChange[] = [];

  constructor(database: FolderDatabase, root: string) {
    this.#database = database;
    this.#keptFolder = join(root, STATE_FOLDER, 'files');
    for (const name of existsSync(this.#keptFolder) ? readdirSync(this.#keptFolder) : []) {
      const path = join(this.#keptFolder, name);
      if (!name.endsWith('.part')) this.#kept.set(name, placeAt(path));
      else if (!database.dryRun) rmSync(path);
    }
  }

  /** The folder's files as a scan has just found them, by SHA-256. */
  find(places: ReadonlyMap<string, Place[]>): void {
    this.#found = places;
    this.#outdated = true;
  }

  /** Stores a row of the folder's own in the transaction that is under way. */
  alongside(change: RowChange): void {
    this.#alongside.push(change);
  }

  read(): Promise<News | undefined> {
    return Promise.resolve(this.#news());
  }

  async transact(work: (news: News | undefined) => Changes, durable: boolean): Promise<void> {
    this.#alongside = [];
    const { rows, files } = work(await this.read());
    const changes = TABLES.flatMap((table) =>
      [...rows[table]].map(([id, row]): RowChange => [table, id, row]),
    ).concat(this.#alongside);
    // Receipts are asked for again at each login, so they need not wait for the disk.
    this.#database.write(changes, durable && changes.length > rows.receipts.size);
    for (const [sha256, bytes] of files) this.#keep(sha256, bytes);
  }

  file(sha256: string): Promise<Blob | undefined> {
    const place = [...(this.#found.get(sha256) ?? []), this.#kept.get(sha256)].find(
      (each) => each && stampAt(each.path) === each.stamp,
    );
    return Promise.resolve(place && new DiskFile(place.path, place.stamp, place.size));
  }

  async gather(chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
    makeFolder(this.#keptFolder);
    const path = join(this.#keptFolder, `${crypto.randomUUID()}.part`);
    try {
      await writeFile(path, this.#counted(chunks), { mode: 0o600 });
      flush(path);
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
    const { stamp, size } = placeAt(path);
    return new DiskFile(path, stamp, size);
  }

  async *#counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      this.received += chunk.length;
      yield chunk;
    }
  }

  #keep(sha256: string, bytes: Blob | undefined): void {
    const path = join(this.#keptFolder, sha256);
    if (bytes instanceof DiskFile) {
      move(bytes.path, path);
      this.#kept.set(sha256, placeAt(path));
      this.#told.add(sha256);
    } else if (bytes) {
      throw new Error('A folder keeps only the bytes that it has gathered');
    } else {
      // The author's own file stays, and the store hears of it again.
      if (this.#kept.delete(sha256) && !this.#database.dryRun) rmSync(path, { force: true });
      this.#told.delete(sha256);
      this.#outdated = true;
    }
  }

  #news(): News | undefined {
    if (!this.#outdated) return undefined;
    const [whole, rows, files] = [!this.#opened, noRows(), new Map<string, boolean>()];
    for (const table of whole ? TABLES : [])
      Object.assign(rows, { [table]: this.#database.all(table) });
    for (const sha256 of new Set([...this.#told, ...this.#found.keys(), ...this.#kept.keys()])) {
      const present = this.#found.has(sha256) || this.#kept.has(sha256);
      if (present !== this.#told.has(sha256)) files.set(sha256, present);
      if (present) this.#told.add(sha256);
      else this.#told.delete(sha256);
    }
    [this.#opened, this.#outdated] = [true, false];
    return { whole, rows, files };
  }
}
