import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { Piscina } from 'piscina';

type Options = ConstructorParameters<typeof Piscina>[0];

const SLOW_MS = 5000;

/**
 * Threads that are stopped only between tasks. Node.js aborts the whole process if a thread is
 * terminated while it loads its code, and a native addon is no safer in the middle of a call.
 */
export class ThreadPool {
  readonly #pool: Piscina;
  readonly #known = new WeakSet<Worker>();
  readonly #underWay = new Set<Promise<unknown>>();
  #closed = false;

  constructor(options: Options) {
    // With atomics a thread would answer only when it had done all the tasks that wait.
    this.#pool = new Piscina({ atomics: 'disabled', ...options });
    this.#noteNewThreads();
  }

  /** Calls the function of that name in the threads' module. */
  run<Result>(name: string, task: unknown): Promise<Result> {
    if (this.#closed) return Promise.reject(new Error('Kepler is shutting down.'));
    const result = this.#pool.run(task, { name }) as Promise<Result>;
    this.#track(result);
    this.#noteNewThreads();
    return result;
  }

  async close(): Promise<void> {
    this.#closed = true;
    const done = new AbortController();
    const slowTimer = setTimeout(SLOW_MS, undefined, { signal: done.signal });
    await Promise.race([Promise.allSettled(this.#underWay), slowTimer]);
    done.abort();
    await this.#pool.destroy();
  }

  #track(work: Promise<unknown>): void {
    const forget = (): boolean => this.#underWay.delete(work);
    this.#underWay.add(work);
    work.then(forget, forget);
  }

  /** A thread's first message says that it has loaded. */
  #noteNewThreads(): void {
    for (const thread of this.#pool.threads.filter((each) => !this.#known.has(each))) {
      this.#known.add(thread);
      this.#track(Promise.race([once(thread, 'message'), once(thread, 'exit')]));
    }
  }
}
