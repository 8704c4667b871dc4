import { DAY } from '../../core/time.ts';
import { messageOf } from '../../core/user-error.ts';
import type { Layout } from './layout.ts';
import { suggestsDamage } from './signs.ts';
import { DatabaseWatch, type Problem, type Repairs, type WatchDeps } from './watch.ts';

/** Some damage raises no error and only gives wrong answers, so there are routine checks too. */
const FIRST_CHECK_MS = 10_000;
const ROUTINE_MS = DAY * 1000;
/** Between tries at a repair that failed, and after a check that an error set off for nothing. */
const REST_MS = 30_000;
const MAX_HELD = 20;

/** Knows what is wrong with a server's storage. Asking costs nothing: checks run in another process. */
export class Health {
  readonly #deps: WatchDeps;
  readonly #watches: DatabaseWatch[] = [];
  readonly #conditions: (() => Problem | false)[] = [];
  readonly #closing = new AbortController();
  /** Logs the errors that set off a check, should that find nothing. */
  #held: (() => void)[] = [];
  #running: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #checkAtStart = false;
  #serving = false;
  #restUntil = 0;

  constructor(deps: WatchDeps) {
    this.#deps = deps;
  }

  watch(layout: Layout, repairs?: Repairs): void {
    this.#watches.push(new DatabaseWatch(layout, this.#deps, repairs));
    if (repairs?.checkAtStart) this.#checkAtStart = true;
  }

  /** It is asked on every request for `/healthz`, so it must be cheap. */
  require(condition: () => Problem | false): void {
    this.#conditions.push(condition);
  }

  get problems(): Problem[] {
    return [
      ...this.#watches.flatMap(({ problems }) => problems),
      ...this.#conditions.flatMap((condition) => condition() || []),
    ];
  }

  /** True while there is damage that no rebuild can mend. */
  get needsRestore(): boolean {
    return this.#watches.some(({ damage }) => damage.some(({ derived }) => !derived));
  }

  get isServing(): boolean {
    return this.#serving;
  }

  /** True while a database is damaged, or may be. Nothing is deleted then, since rows may be missing. */
  get isInDoubt(): boolean {
    const damaged = this.#watches.some((watch) => watch.damage.length > 0 || watch.wasDamaged);
    return damaged || this.#held.length > 0;
  }

  /** A healthy start waits for no check. */
  async start(): Promise<void> {
    if (this.isInDoubt || this.#checkAtStart) await this.check();
    else this.#checkAfter(FIRST_CHECK_MS);
    this.#serving = true;
  }

  /** Logs an error by `write`, unless damage is behind it: then the damage is logged, once. */
  report(error: unknown, write: () => void): void {
    if (!suggestsDamage(error) || this.#closing.signal.aborted) return write();
    if (this.#watches.some(({ damage }) => damage.length > 0)) return;
    if (performance.now() < this.#restUntil) return write();
    if (this.#held.length < MAX_HELD) this.#held.push(write);
    if (this.#serving) void this.check();
  }

  check(): Promise<void> {
    this.#running ??= this.#checkAll().finally(() => (this.#running = undefined));
    return this.#running;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
    clearTimeout(this.#timer);
  }

  async #checkAll(): Promise<void> {
    do {
      // A check that began before an error cannot clear it.
      const [suspected, began] = [this.#held.length > 0, performance.now()];
      let found = false;
      for (const watch of this.#watches) if (await this.#checkOne(watch)) found = true;
      if (found) this.#held = [];
      else if (suspected) {
        for (const write of this.#held.splice(0)) write();
        this.#restUntil = performance.now() + Math.max(REST_MS, 10 * (performance.now() - began));
      }
    } while (this.#held.length > 0);
    this.#checkAfter(this.#watches.some(({ isMendable }) => isMendable) ? REST_MS : ROUTINE_MS);
  }

  async #checkOne(watch: DatabaseWatch): Promise<boolean> {
    const { signal } = this.#closing;
    try {
      return !signal.aborted && (await watch.check(signal));
    } catch (error) {
      const line = `The check of the ${watch.layout.title} could not be finished`;
      if (!signal.aborted) this.#deps.log.error({ reason: messageOf(error) }, line);
      return watch.damage.length > 0;
    }
  }

  #checkAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.check(), ms).unref();
  }
}
