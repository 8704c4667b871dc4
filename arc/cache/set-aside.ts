import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Clock, DAY, formatDay, parseTime, type Seconds } from '../../core/time.ts';

/** Within the cache's folder, so that setting a file aside is a rename on one disk. */
const SET_ASIDE = 'set-aside';
const KEPT_DAYS = 30;

/** Bytes that Arc cannot account for, in a folder for each day. They are never deleted on a guess. */
export class SetAside {
  readonly #root: string;
  readonly #clock: Clock;

  constructor(cacheRoot: string, clock: Clock) {
    this.#root = join(cacheRoot, SET_ASIDE);
    this.#clock = clock;
  }

  add(path: string, name: string): void {
    const folder = join(this.#root, formatDay(this.#clock()));
    mkdirSync(folder, { recursive: true });
    renameSync(path, join(folder, name));
  }

  pathsOf(name: string): string[] {
    return this.#days()
      .map((day) => join(this.#root, day, name))
      .filter((path) => existsSync(path));
  }

  count(): number {
    return this.#days().reduce((sum, day) => sum + readdirSync(join(this.#root, day)).length, 0);
  }

  /** `now` must be a time that is surely past, since a wrong clock would delete early. */
  deleteExpired(now: Seconds): void {
    for (const day of this.#days()) {
      const dayEnded = (parseTime(day) ?? Infinity) + DAY;
      if (dayEnded + KEPT_DAYS * DAY <= now) rmSync(join(this.#root, day), { recursive: true });
    }
  }

  #days(): string[] {
    const names = existsSync(this.#root) ? readdirSync(this.#root) : [];
    return names.filter((name) => parseTime(name) !== undefined);
  }
}
