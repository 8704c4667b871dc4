import { setImmediate } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import { PENDING } from '../health/catalogue-layout.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import { WorkQueue } from '../background/work-queue.ts';
import type { Search } from './search.ts';

/** By time and not by count, since a record with its full text is a thousand times the work. */
const COMMIT_MS = 25;

/**
 * Writes both indexes anew from the catalogue. The embedded one has each entry replaced in place,
 * so it is whole at every moment, and answers while Meilisearch is filled afterwards. It also fills
 * the tables that a repair has emptied. It commits its place with each step.
 */
export class Rebuild {
  readonly #deps: CatalogueStores;
  readonly #queue: WorkQueue;
  #progress: number | undefined;

  constructor(deps: CatalogueStores, search: Search, log: FastifyBaseLogger) {
    this.#deps = deps;
    this.#queue = new WorkQueue(
      { atOnce: 1 },
      async (_key, closing) => {
        while (this.#due()) {
          const finished = this.#advance();
          if (finished === PENDING.reindex) search.meilisearch?.startOver();
          await setImmediate(undefined, { signal: closing });
        }
        this.#progress = undefined;
      },
      (_key, error) => log.error(error, 'The search index could not be rebuilt yet'),
    );
  }

  /** From 0 to 1 while the embedded index is being written. */
  get progress(): number | undefined {
    return this.#progress;
  }

  start(): void {
    if (this.#progress === undefined) this.#deps.database.setFact(PENDING.reindex, '1');
    this.resume();
  }

  /** Goes on with what a repair, an upgrade or an earlier run has left to do. */
  resume(): void {
    if (!this.#due()) return;
    this.#progress ??= 0;
    this.#queue.request('all');
  }

  close(): Promise<void> {
    return this.#queue.close();
  }

  #due(): string | undefined {
    const { database } = this.#deps;
    return [PENDING.search, PENDING.reindex].find((fact) => database.fact(fact) !== undefined);
  }

  /** The place is read anew for each step, since a further repair sets it back. Names a job that has ended. */
  #advance(): string | undefined {
    const { database } = this.#deps;
    return database.quickTransaction(() => {
      const fact = this.#due() ?? PENDING.search;
      const next = this.#step(Number(database.fact(fact)));
      if (next) database.setFact(fact, String(next));
      else for (const done of [fact, PENDING.authors]) database.deleteFact(done);
      return next ? undefined : fact;
    });
  }

  /** Indexes records for a moment, and returns the id to go on from, if any is left. */
  #step(first: number): number | undefined {
    const { database, records, catalogue, repositoryRecords } = this.#deps;
    return database.quickTransaction(() => {
      const [last, until] = [records.lastId(), performance.now() + COMMIT_MS];
      let id = first;
      while (id <= last && performance.now() < until) {
        const entry = records.byId(id++);
        if (entry?.local) catalogue.derive(entry);
        else if (entry) repositoryRecords.derive(entry.key);
      }
      this.#progress = (id - 1) / (last || 1);
      return id <= last ? id : undefined;
    });
  }
}
