import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { publicFiles } from '../core/record.ts';
import { CHUNK_BYTES } from '../core/tunnel/events.ts';
import { MAX_IDS, type Question, type Receipt } from '../core/tunnel/receipts.ts';
import type { Cache } from './cache/cache.ts';
import type { Copier } from './cache/copier.ts';
import type { Reads } from './cache/reads.ts';
import type { Catalogue, Entry } from './catalogue/catalogue.ts';
import type { Database } from './catalogue/database.ts';
import { recordPath } from './catalogue/keys.ts';
import type { RelayLink } from './relay-link.ts';

/** Under Socket.IO's limit of 1,000,000 bytes, and above the largest record with its lineage. */
const ANSWER_BYTES = 950_000;
const PROGRESS_MS = 200;

export interface ReceiptParts {
  database: Database;
  catalogue: Catalogue;
  cache: Cache;
  copier: Copier;
  reads: Reads;
  relay: RelayLink;
}

/** Tells authors what Arc holds of theirs, and hands it back when they ask. */
export class Receipts {
  readonly #parts: ReceiptParts;
  /** Files whose transfer has moved on since their authors were last told, by source. */
  readonly #moving = new Map<string, Set<string>>();
  #timer: NodeJS.Timeout | undefined;

  constructor(parts: ReceiptParts) {
    this.#parts = parts;
    parts.catalogue.on('offered', (source, ids) => this.#tell(source, ids));
    parts.reads.on('counted', (source, id) => this.#tell(source, [id]));
    parts.cache.on('copy', (source, sha256) => this.#tellOfFile(source, sha256));
    parts.copier.on('progress', (source, sha256) => {
      this.#moving.set(source, (this.#moving.get(source) ?? new Set<string>()).add(sha256));
      this.#timer ??= setTimeout(() => this.#tellOfProgress(), PROGRESS_MS);
    });
  }

  /** `source` is the id that the relay has checked, so an author reaches only their own. */
  async answer(source: string, question: Question): Promise<unknown> {
    const { catalogue } = this.#parts;
    switch (question.kind) {
      case 'all-receipts': {
        const ids = catalogue.localIdentifiers(source, question.after, MAX_IDS);
        return this.#page(source, ids, (entry) => this.#receipt(entry));
      }
      case 'receipts':
        return this.#page(source, question.ids, (entry) => this.#receipt(entry));
      case 'items':
        return this.#page(source, question.ids, ({ item }) => item);
      case 'bytes':
        return this.#bytes(source, question.sha256, question.start);
    }
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #page<T>(source: string, ids: string[], describe: (entry: Entry) => T): T[] {
    const page: T[] = [];
    let bytes = 0;
    for (const id of ids) {
      const entry = this.#parts.catalogue.byIdentifier(source, id);
      if (!entry) continue;
      const description = describe(entry);
      bytes += Buffer.byteLength(JSON.stringify(description)) + 1;
      if (bytes > ANSWER_BYTES && page.length > 0) break;
      page.push(description);
    }
    return page;
  }

  #receipt({ id, key, source, item }: Entry): Receipt {
    const { cache, copier, reads } = this.#parts;
    return {
      id: item.id,
      revision: item.lineage.revision,
      path: recordPath(key),
      reads: reads.ofRecord(id),
      copies: publicFiles(item).map(({ sha256, size }) =>
        cache.holds(id, { sha256, size }) && cache.blobs.exists(sha256)
          ? { sha256, state: 'held', received: size }
          : { sha256, ...copier.standing(source, sha256) },
      ),
    };
  }

  async #bytes(source: string, sha256: string, start: number): Promise<Buffer | null> {
    const { cache } = this.#parts;
    const path = cache.holdsFor(source, sha256) && (await cache.use(sha256));
    return path
      ? buffer(createReadStream(path, { start, end: start + 2 * CHUNK_BYTES - 1 }))
      : null;
  }

  #tellOfProgress(): void {
    this.#timer = undefined;
    for (const [source, hashes] of this.#moving) {
      for (const sha256 of hashes) this.#tellOfFile(source, sha256);
    }
    this.#moving.clear();
  }

  #tellOfFile(source: string, sha256: string): void {
    const ids = this.#parts.database.column<string>(
      `SELECT identifier FROM files JOIN records ON id = record
       WHERE files.source = ? AND sha256 = ?`,
      source,
      sha256,
    );
    this.#tell(source, ids);
  }

  /** Only a nudge: the tab then asks, so what it reads is never older than what it has. */
  #tell(source: string, ids: string[]): void {
    const { socket } = this.#parts.relay;
    // Tabs read all their receipts again when Arc reconnects, so nothing is kept for later.
    for (let start = 0; socket.connected && start < ids.length; start += MAX_IDS) {
      socket.emit('receipts-changed', source, ids.slice(start, start + MAX_IDS));
    }
  }
}
