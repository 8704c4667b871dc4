import PQueue from 'p-queue';

/** Past this many searches in waiting, a quick refusal serves readers better than a late answer. */
const MAX_WAITING = 200;

/** Who waits for a search. */
export interface Asker {
  readonly hasLeft: boolean;
}

export class TurnedAway extends Error {
  readonly statusCode = 503;
}

/**
 * Hands the search thread one task at a time, and none that nobody awaits. Crawlers' searches come
 * here one by one, since they wait for their `Turns` first.
 */
export class SearchQueue {
  readonly #queue = new PQueue({ concurrency: 1 });

  get waiting(): number {
    return this.#queue.size;
  }

  async run<T>(work: () => Promise<T>, asker?: Asker): Promise<T> {
    if (this.waiting >= MAX_WAITING) throw new TurnedAway('Too many searches are waiting.');
    return this.#queue.add(async () => {
      if (asker?.hasLeft) throw new TurnedAway('Nobody waits for this search any more.');
      return work();
    });
  }
}
