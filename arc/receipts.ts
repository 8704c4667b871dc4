import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Clock } from '../core/time.ts';
import { CHUNK_BYTES } from '../core/tunnel/events.ts';
import {
  type CopyReceipt,
  MAX_IDS,
  MAX_PERIODS,
  type Question,
  type Receipt,
} from '../core/tunnel/receipts.ts';
import { monthOf, monthsLater } from '../core/usage/figures.ts';
import type { Attempt } from './background/attempt.ts';
import type { Blobs } from './cache/blobs.ts';
import type { Cache } from './cache/cache.ts';
import type { Copier } from './cache/copier.ts';
import { holdingFor } from './catalogue/correction.ts';
import { recordKey, recordPath } from './catalogue/keys.ts';
import type { Registrar } from './doi/registrar.ts';
import type { RelayLink } from './link/relay-link.ts';
import type { Stores } from './assembly/stores.ts';
import type { UsageCounter } from './usage/counter.ts';
import type { WorkQueue } from './background/work-queue.ts';

/** Under Socket.IO's limit of 1,000,000 bytes, and above the largest record with its lineage. */
const ANSWER_BYTES = 950_000;
const PROGRESS_MS = 200;

export interface ReceiptDeps extends Stores {
  blobs: Blobs;
  cache: Cache;
  copier: Copier;
  counter: UsageCounter;
  clock: Clock;
  audits: WorkQueue;
  relay: RelayLink;
  registrar: Registrar | undefined;
}

/** Stops short where the answer would outgrow a message. */
function page<T>(ids: string[], describe: (id: string) => T | undefined): T[] {
  const descriptions: T[] = [];
  let bytes = 0;
  for (const id of new Set(ids)) {
    const description = describe(id);
    if (!description) continue;
    bytes += Buffer.byteLength(JSON.stringify(description)) + 1;
    if (bytes > ANSWER_BYTES && descriptions.length > 0) break;
    descriptions.push(description);
  }
  return descriptions;
}

/** Tells authors what Arc holds of theirs, and hands it back when they ask. */
export class Receipts {
  readonly #deps: ReceiptDeps;
  /** Files whose transfer has moved on since their authors were last told, by source. */
  readonly #moving = new Map<string, Set<string>>();
  #timer: NodeJS.Timeout | undefined;

  constructor(deps: ReceiptDeps, attempt: Attempt) {
    this.#deps = deps;
    deps.catalogue.on('submissions', (source, ids) => this.#tell(source, ids));
    deps.counter.on('counted', (source, ids) => this.#tell(source, ids));
    const tellSoon = (source: string, sha256: string): void => {
      this.#moving.set(source, (this.#moving.get(source) ?? new Set<string>()).add(sha256));
      this.#timer ??= setTimeout(
        () => attempt('tell of progress', () => this.#tellOfProgress()),
        PROGRESS_MS,
      );
    };
    deps.copier.on('progress', tellSoon);
    // The last copy is told of at once, since an author waits for it. The others go in batches.
    deps.cache.on('copy', (source, sha256) => {
      if (deps.copier.hasMore(source)) return tellSoon(source, sha256);
      this.#tellOfFiles(source, [...(this.#moving.get(source) ?? []), sha256]);
    });
  }

  /** `source` is the id that the relay has checked, so an author reaches only their own. */
  async answer(source: string, question: Question): Promise<unknown> {
    const { submissions } = this.#deps;
    switch (question.kind) {
      case 'all-receipts':
        return page(submissions.identifiers(source, question.after, MAX_IDS), (id) =>
          this.#receipt(source, id),
        );
      case 'receipts':
        return page(question.ids, (id) => this.#receipt(source, id));
      case 'items':
        return page(question.ids, (id) => submissions.find(recordKey(source, id))?.latest.item);
      case 'trusted':
        return this.#deps.trust.has(source);
      case 'bytes':
        return this.#bytes(source, question.sha256, question.start);
    }
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #receipt(source: string, identifier: string): Receipt | undefined {
    const { submissions, records, decisions, counter } = this.#deps;
    const key = recordKey(source, identifier);
    const submission = submissions.find(key);
    if (!submission) return this.#turnedAway(source, identifier);
    const hasErasedFile = this.#deps.erasures.refusedIn(submission.latest.item).length > 0;
    const status = hasErasedFile ? ({ kind: 'erased-file' } as const) : submission.status;
    const [record, reason] = [records.byKey(key), decisions.takedown(key)?.reason];
    const citable = record?.hidden === 'withdrawn' && submission.citation !== undefined;
    const doi = this.#doi(key);
    const formerAddresses = this.#deps.addressClaims.standingOf(source, key);
    const corrections = holdingFor(
      submission.accepted?.item,
      this.#deps.corrections.of(key),
    ).flatMap(({ field, original, value, lost, maker, note }) =>
      value === undefined || lost ? [] : { field, original, value, maker, note },
    );
    return {
      id: identifier,
      revision: submission.latest.item.lineage.revision,
      path: recordPath(key),
      reads: record ? counter.readsOf(record.id) : 0,
      ...(record && this.#usage(record.id)),
      copies: this.#copies(source, identifier),
      listed: record !== undefined && !record.hidden,
      hold: reason === undefined ? (status ?? null) : { kind: 'taken-down', reason },
      ...(formerAddresses && { formerAddresses }),
      ...(citable && { citation: record.citation ? 'shown' : 'hidden' }),
      ...(doi && { doi }),
      ...(corrections.length > 0 && { corrections }),
    };
  }

  /** By month for this year and the last. Earlier years are summed, which keeps a receipt small. */
  #usage(record: number): Pick<Receipt, 'usage'> {
    const lastYear = monthsLater(monthOf(this.#deps.clock()), -12).slice(0, 4);
    const usage = this.#deps.usage.seriesOf(record, `${lastYear}-01`).slice(-MAX_PERIODS);
    return usage.length > 0 ? { usage } : {};
  }

  #turnedAway(source: string, id: string): Receipt | undefined {
    const { erasures } = this.#deps;
    const [key, revision] = [recordKey(source, id), erasures.turnedAway(source, id)];
    if (!revision) return undefined;
    const hold = { kind: erasures.has(key) ? 'erased' : 'erased-file' } as const;
    return { id, revision, path: recordPath(key), reads: 0, copies: [], listed: false, hold };
  }

  #doi(key: string): Receipt['doi'] {
    const { dois, registrar } = this.#deps;
    const row = dois.find(key);
    const registered = row?.stage === 'registered';
    return row && (registered || registrar) ? { name: row.doi, registered } : undefined;
  }

  #copies(source: string, identifier: string): CopyReceipt[] {
    const { claims, copies, blobs, copier, audits } = this.#deps;
    return claims.ofRecord(source, identifier).map((file) => {
      const { sha256, size } = file;
      const about = { sha256, ...(file.closed ? { closed: true as const } : {}) };
      const held = file.claimed && copies.holds(file);
      if (held && blobs.sizeOf(sha256) === size) return { ...about, state: 'held', received: size };
      if (held && blobs.isGone) return { ...about, state: 'disk', received: 0 };
      if (held) audits.request(source);
      return { ...about, ...copier.standing(source, sha256) };
    });
  }

  async #bytes(source: string, sha256: string, start: number): Promise<Buffer | null> {
    const { cache, copies } = this.#deps;
    const path = copies.holds({ source, sha256 }) && (await cache.use(sha256));
    return path
      ? buffer(createReadStream(path, { start, end: start + 2 * CHUNK_BYTES - 1 }))
      : null;
  }

  #tellOfProgress(): void {
    this.#timer = undefined;
    for (const [source, hashes] of this.#moving) this.#tellOfFiles(source, [...hashes]);
    this.#moving.clear();
  }

  #tellOfFiles(source: string, hashes: string[]): void {
    const ids = hashes.flatMap((sha256) => this.#deps.claims.identifiersNaming(source, sha256));
    this.#tell(source, [...new Set(ids)]);
  }

  /** Sends only ids. The tab then asks for the receipts, so an old one never replaces a newer one. */
  #tell(source: string, ids: string[]): void {
    const { socket } = this.#deps.relay;
    // Tabs read all their receipts again when Arc reconnects, so nothing is kept for later.
    for (let start = 0; socket.connected && start < ids.length; start += MAX_IDS) {
      socket.emit('receipts-changed', source, ids.slice(start, start + MAX_IDS));
    }
  }
}
