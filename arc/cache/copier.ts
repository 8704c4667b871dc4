import { EventEmitter } from 'node:events';
import type { FastifyBaseLogger } from 'fastify';
import type { CopyFault, CopyReceipt } from '../../core/tunnel/receipts.ts';
import { messageOf } from '../../core/user-error.ts';
import type { SourceFile } from '../catalogue/claims.ts';
import { WorkQueue } from '../background/work-queue.ts';
import { BATCH_FILES, type BatchDeps, copyBatch, isBatch } from './batches.ts';
import { CopyFaults } from './faults.ts';
import type { Wanted } from './policy.ts';
import { CopyFailure } from './transfer.ts';

const TRANSFERS = { atOnce: 16, most: 256 };
/** Broken transfers in a row, with no byte gained, before a file stops holding up the others. */
const MAX_BROKEN_TRANSFERS = 3;
const DISK_ERRORS = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'EIO', 'SQLITE_FULL'];

export interface CopierDeps extends BatchDeps {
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

/** Pulls the copies that are due from online tabs: one file or batch at a time from each, so each file once. */
export class Copier extends EventEmitter<{ progress: [source: string, sha256: string] }> {
  readonly #deps: CopierDeps;
  readonly #queue: WorkQueue;
  readonly #active = new Map<string, Active>();
  /** The files that come next, last first. Finding them takes a look at all of a source's files. */
  readonly #plans = new Map<string, Wanted[]>();
  readonly #batches = new Map<string, { files: Wanted[]; controller: AbortController }>();
  readonly #faults = new CopyFaults();
  readonly #brokenTransfers = new Map<string, { at: string; count: number }>();

  constructor(deps: CopierDeps) {
    super();
    this.#deps = deps;
    this.#queue = new WorkQueue(
      TRANSFERS,
      (source) => this.#copyNext(source),
      (source, error) => {
        if (!deps.sources.announcement(source)) return;
        deps.log.warn({ source, reason: messageOf(error) }, 'A copy was interrupted');
      },
    );
  }

  /** Looks for copies that are due, and ends a transfer that no record claims any more. */
  request(source: string): void {
    this.#plans.delete(source);
    const active = this.#active.get(source);
    if (active && !this.#deps.claims.isClaimed(active.file)) active.controller.abort();
    if (this.#deps.sources.announcement(source)) return this.#queue.request(source);
    this.#faults.keepOnly(source, []);
    this.#brokenTransfers.delete(source);
  }

  /** A copy has come or gone. The one that has just been made changes no plan. */
  noteCopy(source: string, sha256: string): void {
    const own = this.#batches.get(source)?.files ?? [this.#active.get(source)?.file];
    if (!own.some((file) => file?.sha256 === sha256)) this.request(source);
  }

  /** Whether more files are lined up behind the one under way. */
  hasMore(source: string): boolean {
    return Boolean(this.#plans.get(source)?.length);
  }

  /** A change to a source's records may have freed room. */
  retryForRoom(source: string): void {
    this.#faults.expireForRoom(source);
    this.request(source);
  }

  retryDue(): void {
    for (const source of this.#faults.sourcesDue()) this.request(source);
  }

  /** How a copy that Arc does not hold is coming on. */
  standing(source: string, sha256: string): Pick<CopyReceipt, 'state' | 'received'> {
    const active = this.#active.get(source);
    if (active?.file.sha256 === sha256) return { state: 'copying', received: active.received };
    return { state: this.#faults.of(source, sha256) ?? 'none', received: 0 };
  }

  /** Settles when the transfer of this file does. Undefined if none is under way. */
  underway(source: string, sha256: string): Promise<unknown> | undefined {
    const active = this.#active.get(source);
    return active?.file.sha256 === sha256 ? active.done : undefined;
  }

  /** Ends the transfers that no record claims any more, and resolves once they write no more. */
  async unclaimedEnded(): Promise<void> {
    const ending = [...this.#active.values()].filter(
      ({ file }) => !this.#deps.claims.isClaimed(file),
    );
    for (const { controller } of ending) controller.abort();
    await Promise.allSettled(ending.map(({ done }) => done));
  }

  close(): Promise<void> {
    const closed = this.#queue.close();
    for (const { controller } of [...this.#active.values(), ...this.#batches.values()])
      controller.abort();
    return closed;
  }

  /** Copies one file, then queues again, so that an author with many does not hold up others. */
  async #copyNext(source: string): Promise<void> {
    const { sources, transfers } = this.#deps;
    const interrupted = await transfers.interrupted(source);
    const state = sources.announcement(source)?.state;
    if (state === undefined) return;
    if (!interrupted && (await this.#copyBatch(source))) return this.#queue.request(source);
    const file = this.#nextFile(source, state, interrupted);
    if (!file) {
      // Until the harvest is in, the catalogue cannot tell whether a part file is still wanted.
      if (interrupted && !sources.hasNews(source)) await transfers.discard(source);
      return;
    }
    try {
      await this.#copy(file);
    } catch (error) {
      const fault = faultOf(error);
      if (!fault) throw error;
      if (fault === 'disk') this.#deps.log.error(error, 'The cache cannot be written');
      this.#faults.note(file, fault, state);
    } finally {
      this.emit('progress', source, file.sha256);
    }
    this.#queue.request(source);
  }

  /** Returns whether it tried. After a failure the plan is made anew, and one file goes alone. */
  async #copyBatch(source: string): Promise<boolean> {
    const plan = this.#plans.get(source) ?? [];
    if (!isBatch(this.#deps, plan.slice(-BATCH_FILES))) return false;
    const batch = { files: plan.splice(-BATCH_FILES), controller: new AbortController() };
    this.#batches.set(source, batch);
    let whole = false;
    try {
      whole = await copyBatch(this.#deps, source, batch.files, batch.controller.signal);
    } finally {
      this.#batches.delete(source);
      if (!whole) this.#plans.delete(source);
    }
    return true;
  }

  #nextFile(source: string, state: string, interrupted: string | undefined): Wanted | undefined {
    const planned = interrupted ? undefined : this.#plans.get(source)?.pop();
    if (planned && this.#firstPossible([planned], state)) return planned;
    const wanted = this.#deps.policy.wanted(source);
    this.#faults.keepOnly(source, wanted);
    const due = wanted.filter((file) => this.#faults.isDue(file, state));
    const resumable = due.filter(({ sha256 }) => sha256 === interrupted);
    const file = this.#firstPossible(resumable, state) ?? this.#firstPossible(due, state);
    const rest = due.filter((other) => other !== file && this.#faults.isDue(other, state));
    if (file) this.#plans.set(source, rest.reverse());
    else this.#plans.delete(source);
    return file;
  }

  /** Notes the fault of each file that it passes over. */
  #firstPossible(files: Wanted[], state: string): Wanted | undefined {
    // Promised files come smallest first, so after one that has no room the rest need no query.
    let noRoom: CopyFault | undefined;
    return files.find((file) => {
      const { source, sha256, promised } = file;
      const served = this.#deps.sources.serves(source, sha256);
      const room = served ? (promised && noRoom) || this.#roomFor(file) : 'missing';
      if (typeof room !== 'string') return true;
      if (served && promised) noRoom = room;
      if (this.#faults.note(file, room, state)) this.emit('progress', source, sha256);
      return false;
    });
  }

  async #copy(file: Wanted): Promise<void> {
    const { source, sha256 } = file;
    const { cache, claims, transfers } = this.#deps;
    const controller = new AbortController();
    const active: Active = { file, received: 0, controller, done: Promise.resolve() };
    const work = async (): Promise<void> => {
      const path = await transfers.fetch(file, controller.signal, (received) => {
        active.received = received;
        this.emit('progress', source, sha256);
      });
      if (!claims.isClaimed(file)) return;
      // Copies are evicted only now, so that none is lost for a file that never arrives.
      const room = this.#roomFor(file);
      if (typeof room === 'string') throw new CopyFailure(room);
      for (const copy of room) cache.delete(copy.source, copy.sha256);
      cache.add(new Map([[file, path]]));
    };
    this.#active.set(source, active);
    active.done = work();
    try {
      await active.done;
    } catch (error) {
      if (controller.signal.aborted) return;
      throw !faultOf(error) && this.#isStuck(active) ? new CopyFailure('unreadable') : error;
    } finally {
      this.#active.delete(source);
    }
  }

  #isStuck({ file: { source, sha256 }, received }: Active): boolean {
    const at = `${sha256} ${received}`;
    const before = this.#brokenTransfers.get(source);
    const count = before?.at === at ? before.count + 1 : 1;
    this.#brokenTransfers.set(source, { at, count });
    return count >= MAX_BROKEN_TRANSFERS;
  }

  #roomFor(file: Wanted): SourceFile[] | CopyFault {
    const others = [...this.#active.values()].map((active) => active.file);
    return this.#deps.policy.roomFor(
      file,
      others.filter(({ source }) => source !== file.source),
    );
  }
}
