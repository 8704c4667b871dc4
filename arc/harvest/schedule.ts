import type { FastifyBaseLogger } from 'fastify';
import { tryLock } from '../background/locks.ts';
import { WorkQueue } from '../background/work-queue.ts';
import type { HarvestCounts } from './harvest-counts.ts';
import { HarvestBusy } from './harvest-error.ts';
import { harvestRepository } from './repository-harvest.ts';
import { removeRepository } from './removal.ts';
import { needsRereading, rereadAll } from './rereading.ts';
import type { RepositoryDeps } from './run.ts';

/** Outside repositories have a queue of their own, so they never hold up an archivelet. */
const AT_ONCE = 2;

type ScheduleDeps = RepositoryDeps & { log: FastifyBaseLogger; harvestCounts: HarvestCounts };

/** Harvests outside repositories as they fall due. The times are in the catalogue. */
export class Schedule {
  readonly #deps: ScheduleDeps;
  readonly #queue: WorkQueue;
  readonly #removals: WorkQueue;
  readonly #rereading: WorkQueue;
  readonly #running = new Map<string, AbortController>();
  /** Those whose next harvest a person has asked for. */
  readonly #manual = new Set<string>();

  constructor(deps: ScheduleDeps) {
    this.#deps = deps;
    this.#queue = new WorkQueue(
      { atOnce: AT_ONCE },
      (source, closing) => this.#harvest(source, closing),
      (source, error) => deps.log.error({ source, err: error }, 'A harvest could not be run'),
    );
    this.#removals = new WorkQueue(
      { atOnce: 1 },
      (source, closing) => removeRepository(deps, source, closing),
      (source, error) => {
        if (error instanceof HarvestBusy) return;
        deps.log.error({ source, err: error }, 'A source could not be removed yet');
      },
    );
    this.#rereading = new WorkQueue(
      { atOnce: 1 },
      (_all, closing) =>
        rereadAll(deps, closing, (key) => deps.log.warn({ key }, 'A harvested record is damaged')),
      (_all, error) => deps.log.error({ err: error }, 'Harvested records could not be updated yet'),
    );
  }

  startDue(): void {
    const { repositories } = this.#deps;
    for (const { id } of repositories.due()) this.#queue.request(id);
    for (const { id, removing } of repositories.all()) if (removing) this.#removals.request(id);
    if (needsRereading(this.#deps)) this.#rereading.request('all');
  }

  /** Ends a pause, too. */
  harvestNow(source: string): void {
    this.#deps.repositories.update(source, { paused: 0, due: this.#deps.clock() });
    this.#manual.add(source);
    this.#queue.request(source);
  }

  /** Stops a harvest under way. The next goes on from its checkpoint. */
  pause(source: string): void {
    this.#deps.repositories.update(source, { paused: 1 });
    this.#running.get(source)?.abort();
  }

  remove(source: string): void {
    this.pause(source);
    this.#deps.repositories.markRemoved(source);
    this.#removals.request(source);
  }

  /** Whether any process is at work on this repository. */
  isBusy(source: string): boolean {
    const release = tryLock(this.#deps.dataDir, source);
    release?.();
    return !release;
  }

  async close(): Promise<void> {
    await Promise.all([this.#queue.close(), this.#removals.close(), this.#rereading.close()]);
  }

  async #harvest(source: string, closing: AbortSignal): Promise<void> {
    const { repositories, log, harvestCounts } = this.#deps;
    const url = repositories.due().find(({ id }) => id === source)?.url;
    if (url === undefined) return;
    const stop = new AbortController();
    const signal = AbortSignal.any([closing, stop.signal]);
    const manual = this.#manual.delete(source);
    this.#running.set(source, stop);
    try {
      const { error, warning, added, updated, removed } = await harvestRepository(
        this.#deps,
        { url, manual, onSkip: (skipped) => log.warn({ source, ...skipped }, 'Skipped a record') },
        signal,
      );
      harvestCounts.add('repository', error ? 'failed' : 'ok');
      log.info({ source, added, updated, removed }, 'Harvested a repository');
      const reason = error ?? warning;
      if (reason && !signal.aborted) log.warn({ source, reason }, 'A harvest fell short');
    } catch (error) {
      if (!(error instanceof HarvestBusy)) throw error;
    } finally {
      this.#running.delete(source);
    }
  }
}
