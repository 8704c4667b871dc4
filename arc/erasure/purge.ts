import { EventEmitter, once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import { messageOf } from '../../core/user-error.ts';
import type { Cache } from '../cache/cache.ts';
import type { Copier } from '../cache/copier.ts';
import type { Ingest } from '../community/ingest.ts';
import type { RelayRules } from '../community/relay-rules.ts';
import type { Health } from '../health/health.ts';
import type { RelayLink } from '../link/relay-link.ts';
import { forgetMeilisearch } from '../search/index-sync.ts';
import type { Search } from '../search/search.ts';
import { WorkQueue } from '../background/work-queue.ts';
import { type Step, STEPS } from '../catalogue/erasures.ts';
import type { Eraser } from './eraser.ts';
import { clearCatalogue, emptyLog } from './free-pages.ts';
import { clearStrayFiles, entriesOf, type StrayDeps } from './stray-files.ts';

/** Compacting this much holds up every request for about a second. */
const MAX_COMPACTED_LIVE = 128 * 1024 ** 2;
const SLICE_MS = 20;
const LOG_RETRY_MS = 200;

interface PurgeDeps extends StrayDeps {
  cache: Cache;
  copier: Copier;
  eraser: Eraser;
  ingest: Ingest;
  search: Search;
  relay: RelayLink;
  relayRules: RelayRules;
  health: Health;
  log: FastifyBaseLogger;
}

/** Lets requests in between. */
async function inTurns(steps: Iterable<void>, signal: AbortSignal): Promise<void> {
  let since = performance.now();
  for (const _step of steps) {
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate(undefined, { signal });
    since = performance.now();
  }
}

/**
 * Clears what is left of erased records outside the catalogue's rows. Each step is tried until it
 * has worked, and none waits for another, so a relay that is away keeps no file on disk.
 */
export class Purge extends EventEmitter<{ forget: []; step: [] }> {
  /** Why a step has failed so far. */
  readonly failures = new Map<string, string>();
  readonly #deps: PurgeDeps;
  readonly #queue: WorkQueue;
  #clearedWithout = false;

  constructor(deps: PurgeDeps) {
    super();
    this.#deps = deps;
    this.#queue = new WorkQueue(
      { atOnce: STEPS.length },
      (step, closing) => this.#take(step as Step, closing),
      (step, error) => {
        const reason = messageOf(error);
        if (this.failures.get(step) !== reason)
          deps.log.warn({ step, reason }, 'An erasure is not finished, and will be tried again');
        this.failures.set(step, reason);
      },
    );
    deps.relay.socket.on('connect', () => this.#queue.request('relay'));
  }

  /** Goes on with whatever is due. */
  resume(): void {
    for (const step of this.#deps.erasures.dueSteps()) this.#queue.request(step);
  }

  /** A Meilisearch that was starting during an erasure may have had the old files open. */
  noteMeilisearch(): void {
    if (this.#clearedWithout) this.#deps.erasures.requestSteps(['meilisearch']);
    this.resume();
  }

  /** Follows an erasure. Resolves once no reader gets any of it, and the rest is done or has had its time. */
  async follow(patienceMs: number): Promise<void> {
    const { eraser, erasures, cache, search, relay } = this.#deps;
    try {
      await inTurns(eraser.steps(), new AbortController().signal);
    } finally {
      this.resume();
    }
    cache.recount();
    search.forget();
    this.emit('forget');
    // A record may have waited only because it has a file of one that was taken down.
    await this.#deps.ingest.recheck();
    const signal = AbortSignal.timeout(patienceMs);
    const isAwaited = (step: Step): boolean => step !== 'relay' || relay.socket.connected;
    while (!signal.aborted && erasures.dueSteps().some(isAwaited))
      await once(this, 'step', { signal }).catch(() => undefined);
  }

  close(): Promise<void> {
    return this.#queue.close();
  }

  async #take(step: Step, closing: AbortSignal): Promise<void> {
    const { erasures, eraser, relay } = this.#deps;
    if (erasures.turnOf(step) === 0) return;
    if (step === 'relay' && !relay.socket.connected) return;
    await inTurns(eraser.steps(), closing);
    const turn = erasures.turnOf(step);
    await this.#work(step, closing);
    erasures.noteDone(step, turn);
    this.failures.delete(step);
    this.emit('step');
  }

  async #work(step: Step, closing: AbortSignal): Promise<void> {
    const { database, copier, relayRules, health } = this.#deps;
    switch (step) {
      case 'files':
        await copier.unclaimedEnded();
        return inTurns(clearStrayFiles(this.#deps), closing);
      case 'catalogue':
        // Compacting would drop what a damaged table has lost hold of.
        if (health.isInDoubt) throw new Error('The catalogue is being checked, or is damaged');
        await inTurns(clearCatalogue(database, MAX_COMPACTED_LIVE), closing);
        while (!emptyLog(database)) await setTimeout(LOG_RETRY_MS, undefined, { signal: closing });
        return;
      case 'meilisearch':
        return this.#clearMeilisearch(closing);
      case 'relay':
        return relayRules.send();
    }
  }

  async #clearMeilisearch(closing: AbortSignal): Promise<void> {
    const { search, database, dataDir } = this.#deps;
    const { meilisearch } = search;
    // An earlier start may have run one here, or used an outside one that a later start uses again.
    for (const path of meilisearch?.isOwn ? [] : entriesOf(join(dataDir, 'meilisearch')))
      rmSync(path, { recursive: true, force: true });
    this.#clearedWithout = !meilisearch;
    if (!meilisearch) return forgetMeilisearch(database);
    closing.throwIfAborted();
    // A Meilisearch that hangs must not hold up a shutdown.
    const ended = new AbortController();
    const closed = once(closing, 'abort', { signal: ended.signal }).then(() =>
      closing.throwIfAborted(),
    );
    await Promise.race([meilisearch.purge(), closed]).finally(() => ended.abort());
  }
}
