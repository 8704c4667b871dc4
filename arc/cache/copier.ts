import { EventEmitter } from 'node:events';
import type { FastifyBaseLogger } from 'fastify';
import type { CopyFault, CopyReceipt } from '../../core/tunnel/receipts.ts';
import { messageOf } from '../../core/user-error.ts';
import type { Sources } from '../catalogue/sources.ts';
import { WorkQueue } from '../work-queue.ts';
import type { Cache, Copy } from './cache.ts';
import type { CachePolicy, Wanted } from './policy.ts';
import { CopyFailure, type Transfers } from './transfer.ts';

const CONCURRENCY = 16;
const DISK_ERRORS = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'EIO', 'SQLITE_FULL'];

export interface CopierParts {
  sources: Sources;
  cache: Cache;
  policy: CachePolicy;
  transfers: Transfers;
  log: FastifyBaseLogger;
}

interface Active {
  file: Wanted;
  received: number;
  controller: AbortController;
  done: Promise<unknown>;
}

function faultOf(error: unknown): CopyFault | undefined {
  if (error instanceof CopyFailure) return error.fault;
  const { code = '' } = error as NodeJS.ErrnoException;
  return DISK_ERRORS.includes(code) ? 'disk' : undefined;
}

/** Pulls the copies that are due from online tabs: one at a time from each, so each file once. */
export class Copier extends EventEmitter<{ progress: [source: string, sha256: string] }> {
  readonly #parts: CopierParts;
  readonly #queue: WorkQueue;
  readonly #active = new Map<string, Active>();
  /** By source, then hash. A fault that is `due` has another try coming, and shows until then. */
  readonly #faults = new Map<string, Map<string, { fault: CopyFault; due: boolean }>>();

  constructor(parts: CopierParts) {
    super();
    this.#parts = parts;
    this.#queue = new WorkQueue(
      CONCURRENCY,
      (source) => this.#copyNext(source),
      (source, error) => {
        if (!parts.sources.announcement(source)) return;
        parts.log.warn({ source, reason: messageOf(error) }, 'A copy was interrupted');
      },
    );
  }

  /** Looks for copies that are due, and ends a transfer that no record claims any more. */
  request(source: string): void {
    const active = this.#active.get(source);
    if (active && !this.#parts.cache.isClaimed(active.file)) active.controller.abort();
    this.#queue.request(source);
  }

  /** After news from the tab, any failed copy may now succeed. */
  retry(source: string): void {
    if (!this.#parts.sources.announcement(source)) this.#faults.delete(source);
    for (const failure of this.#faults.get(source)?.values() ?? []) failure.due = true;
    this.request(source);
  }

  /** Room can come free without any news from the tab. */
  retryForRoom(): void {
    for (const [source, failures] of this.#faults) {
      for (const failure of failures.values()) failure.due ||= failure.fault !== 'mismatch';
      this.request(source);
    }
  }

  /** How a copy that Arc does not hold is coming on. */
  standing(source: string, sha256: string): Pick<CopyReceipt, 'state' | 'received'> {
    const active = this.#active.get(source);
    if (active?.file.sha256 === sha256) return { state: 'copying', received: active.received };
    return { state: this.#faults.get(source)?.get(sha256)?.fault ?? 'none', received: 0 };
  }

  /** Settles when the transfer of this file does. Undefined if none is under way. */
  underway(source: string, sha256: string): Promise<unknown> | undefined {
    const active = this.#active.get(source);
    return active?.file.sha256 === sha256 ? active.done : undefined;
  }

  close(): Promise<void> {
    const closed = this.#queue.close();
    for (const { controller } of this.#active.values()) controller.abort();
    return closed;
  }

  /** Copies one file, then queues again, so that an author with many does not hold up others. */
  async #copyNext(source: string): Promise<void> {
    const { sources, policy, transfers } = this.#parts;
    if (!sources.announcement(source)) return;
    const interrupted = await transfers.interrupted(source);
    const failures = this.#faults.get(source);
    const all = policy.wanted(source);
    for (const sha256 of failures?.keys() ?? []) {
      if (!all.some((file) => file.sha256 === sha256)) failures?.delete(sha256);
    }
    const wanted = all.filter(({ sha256 }) => failures?.get(sha256)?.due ?? true);
    const file = wanted.find(({ sha256 }) => sha256 === interrupted) ?? wanted[0];
    if (!file) {
      // Until the harvest is in, the catalogue cannot tell whether a part file is still wanted.
      if (interrupted && !sources.hasNews(source)) await transfers.discard(source);
      return;
    }
    try {
      await this.#copy(file);
      this.#faults.get(source)?.delete(file.sha256);
    } catch (error) {
      const fault = faultOf(error);
      if (!fault) throw error;
      if (fault === 'disk') this.#parts.log.error(error, 'The cache cannot be written');
      const known = this.#faults.get(source) ?? new Map();
      this.#faults.set(source, known.set(file.sha256, { fault, due: false }));
    } finally {
      this.emit('progress', source, file.sha256);
    }
    this.#queue.request(source);
  }

  async #copy(file: Wanted): Promise<void> {
    const { source, sha256 } = file;
    const { sources, cache, transfers } = this.#parts;
    if (!sources.serves(source, sha256)) throw new CopyFailure('missing');
    this.#roomFor(file);

    const controller = new AbortController();
    const active: Active = { file, received: 0, controller, done: Promise.resolve() };
    const work = async (): Promise<void> => {
      const path = await transfers.fetch(file, controller.signal, (received) => {
        active.received = received;
        this.emit('progress', source, sha256);
      });
      if (!cache.isClaimed(file)) return;
      // Others make way only now, so that a file that never arrives costs them nothing.
      for (const copy of this.#roomFor(file)) cache.drop(copy.source, copy.sha256);
      cache.add(file, path);
    };
    this.#active.set(source, active);
    active.done = work();
    try {
      await active.done;
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    } finally {
      this.#active.delete(source);
    }
  }

  #roomFor(file: Wanted): Copy[] {
    const others = [...this.#active.values()].map((active) => active.file);
    const room = this.#parts.policy.roomFor(
      file,
      others.filter(({ source }) => source !== file.source),
    );
    if (typeof room === 'string') throw new CopyFailure(room);
    return room;
  }
}
