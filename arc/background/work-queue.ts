import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5 * 60_000;

/** Work that waits this long, as for a slow tab, stops counting against the bound. */
const SLOW_MS = 2000;

export interface Bounds {
  atOnce: number;
  /** The most that run at once, counting the slow ones too. */
  most?: number;
}

interface Job {
  /** Asked for again while it ran. */
  again: boolean;
  failures: number;
  retry?: NodeJS.Timeout;
}

/**
 * Runs one piece of work for each key: never twice at once, and a bounded number overall.
 * Requests during a run fold into one more run, and a failure is retried with back-off.
 */
export class WorkQueue {
  readonly #queue: PQueue;
  readonly #bounds: Required<Bounds>;
  readonly #slow = new Set<Job>();
  readonly #work: (key: string, closing: AbortSignal) => Promise<void>;
  readonly #onFailure: (key: string, error: unknown) => void;
  readonly #jobs = new Map<string, Job>();
  readonly #closing = new AbortController();

  constructor(
    { atOnce, most = atOnce }: Bounds,
    work: (key: string, closing: AbortSignal) => Promise<void>,
    onFailure: (key: string, error: unknown) => void,
  ) {
    this.#queue = new PQueue({ concurrency: atOnce });
    this.#bounds = { atOnce, most };
    this.#work = work;
    this.#onFailure = onFailure;
    setMaxListeners(0, this.#closing.signal);
  }

  request(key: string): void {
    if (this.#closing.signal.aborted) return;
    const known = this.#jobs.get(key);
    if (known && !known.retry) {
      known.again = true;
      return;
    }
    clearTimeout(known?.retry);
    const job: Job = { again: false, failures: known?.failures ?? 0 };
    this.#jobs.set(key, job);
    void this.#queue.add(() => this.#run(key, job));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#queue.clear();
    for (const { retry } of this.#jobs.values()) clearTimeout(retry);
    await this.#queue.onIdle();
  }

  async #run(key: string, job: Job): Promise<void> {
    const { signal } = this.#closing;
    job.again = false;
    const slowTimer = setTimeout(() => this.#markSlow(job, true), SLOW_MS);
    try {
      await this.#work(key, signal);
      this.#jobs.delete(key);
    } catch (error) {
      if (signal.aborted) return;
      this.#onFailure(key, error);
      const delay = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** job.failures++);
      job.retry = setTimeout(() => this.request(key), delay * (0.5 + Math.random() / 2));
    } finally {
      clearTimeout(slowTimer);
      this.#markSlow(job, false);
    }
    if (job.again) this.request(key);
  }

  #markSlow(job: Job, slow: boolean): void {
    if (slow) this.#slow.add(job);
    else if (!this.#slow.delete(job)) return;
    const { atOnce, most } = this.#bounds;
    this.#queue.concurrency = Math.min(most, atOnce + this.#slow.size);
  }
}
