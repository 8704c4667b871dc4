import { setImmediate } from 'node:timers/promises';

/** Works off a queue that is stored elsewhere, one step at a time, with requests served in between. */
export class QueueRunner {
  readonly #step: () => Promise<void> | undefined;
  readonly #onFailure: (error: unknown) => void;
  readonly #closing = new AbortController();
  #running: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

  /** `step` begins the next piece of work, or gives nothing if none can be done now. */
  constructor(step: () => Promise<void> | undefined, onFailure: (error: unknown) => void) {
    this.#step = step;
    this.#onFailure = onFailure;
  }

  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  start(everyMs: number): void {
    this.#timer = setInterval(() => void this.work(), everyMs);
  }

  /** Resolves once nothing more can be done for now. */
  work(): Promise<void> {
    this.#running ??= this.#run();
    return this.#running;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#closing.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    try {
      for (;;) {
        await setImmediate(undefined, { signal: this.closing });
        const step = this.#step();
        if (!step) break;
        await step;
      }
    } catch (error) {
      if (!this.closing.aborted) this.#onFailure(error);
    }
    this.#running = undefined;
  }
}
