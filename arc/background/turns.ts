import { setImmediate, setTimeout } from 'node:timers/promises';

/** After a turn, the next stands back for up to so many times its length. So it still gets a fifth. */
const STANDS_BACK = 4;
const LONGEST_WAIT_MS = 500;
/** Work that takes longer is waiting for something else than this machine, such as a slow tab. */
const PATIENCE_MS = 1000;
/** An answer has yet to be compressed and sent when its work ends, and often brings a further request. */
const FOLLOW_UP_MS = 25;
const DEMAND_LASTS_MS = 10_000;
/** Requests may never stop coming. */
const LONGEST_READING_MS = 10;

interface Waiter {
  since: number;
  run(): Promise<unknown>;
}

/**
 * Shares the main thread. What a person waits for runs at once. All else, such as a crawler's
 * request or a commit of an outside harvest, runs one piece at a time and stands back for that.
 */
export class Turns {
  readonly #now: () => number;
  /** Each client's waiting work. The clients take turns, in the order of this map. */
  readonly #lines = new Map<string, Waiter[]>();
  readonly #urgent = new Set<{ since: number }>();
  #lastUrgent = -Infinity;
  #arrivals = 0;
  #waiting = 0;
  #isServing = false;
  /** Until when the next turn stands back, if anyone needs it to. */
  #owedUntil = 0;

  constructor(now = (): number => performance.now()) {
    this.#now = now;
  }

  get waiting(): number {
    return this.#waiting;
  }

  /** How long the oldest work has waited, in milliseconds. */
  get delay(): number {
    const now = this.#now();
    return (
      now - Math.min(now, ...Array.from(this.#lines.values(), (line) => line[0]?.since ?? now))
    );
  }

  /** Whether a person has lately waited for anything, so that long work should come in small pieces. */
  get isInDemand(): boolean {
    return this.#urgent.size > 0 || this.#now() - this.#lastUrgent < DEMAND_LASTS_MS;
  }

  isWaiting(client: string): boolean {
    return this.#lines.has(client);
  }

  /** Runs what a person waits for. */
  async first<T>(work: () => Promise<T>): Promise<T> {
    const mark = { since: this.#now() };
    this.#urgent.add(mark);
    try {
      return await work();
    } finally {
      this.#urgent.delete(mark);
      this.#lastUrgent = this.#now();
    }
  }

  /** Runs work in the client's next turn. */
  take<T>(client: string, work: () => T | Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const line = this.#lines.get(client) ?? [];
      const run = (): Promise<void> => Promise.resolve().then(work).then(resolve, reject);
      line.push({ since: this.#now(), run });
      this.#lines.set(client, line);
      this.#waiting++;
      if (!this.#isServing) void this.#serve();
    });
  }

  /** Notes a request, and resolves when all that have reached the machine with it have been read. */
  arrive(): Promise<void> {
    this.#arrivals++;
    return this.#readAll();
  }

  /** Node.js accepts one connection in each round of its event loop, and reads it in the next. */
  async #readAll(): Promise<void> {
    const until = this.#now() + LONGEST_READING_MS;
    for (let quiet = 0; quiet < 3 && this.#now() < until;) {
      const before = this.#arrivals;
      await setImmediate();
      quiet = this.#arrivals === before ? quiet + 1 : 0;
    }
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    while (this.#waiting > 0) {
      await this.#readAll();
      while (this.#mustStandBack()) await setTimeout(2);
      const began = this.#now();
      await this.#runNext();
      const ended = this.#now();
      this.#owedUntil = ended + Math.min(STANDS_BACK * (ended - began), LONGEST_WAIT_MS);
    }
    this.#isServing = false;
  }

  #mustStandBack(): boolean {
    const now = this.#now();
    if (now >= this.#owedUntil) return false;
    const isAwaited = [...this.#urgent].some(({ since }) => now - since < PATIENCE_MS);
    return isAwaited || now - this.#lastUrgent < FOLLOW_UP_MS;
  }

  async #runNext(): Promise<void> {
    const [client, line] = this.#lines.entries().next().value ?? ['', []];
    const waiter = line.shift();
    this.#lines.delete(client);
    if (line.length > 0) this.#lines.set(client, line);
    this.#waiting--;
    let patience: NodeJS.Timeout | undefined;
    await new Promise((resolve) => {
      patience = globalThis.setTimeout(resolve, PATIENCE_MS).unref();
      void waiter?.run().then(resolve);
    });
    clearTimeout(patience);
  }
}
