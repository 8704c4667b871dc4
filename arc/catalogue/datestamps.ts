import type { Clock, Seconds } from '../../core/time.ts';
import type { Database } from './database.ts';

/**
 * The time of Arc's datestamps and of its `responseDate`. It never goes back, and it moves only
 * under the write lock, so no process can commit a change with a time that has already been sent.
 */
export class Datestamps {
  readonly #database: Database;
  readonly #clock: Clock;

  constructor(database: Database, clock: Clock) {
    this.#database = database;
    this.#clock = clock;
  }

  now(): Seconds {
    if (this.#clock() <= this.#stored()) return this.#stored();
    return this.#database.quickTransaction(() => {
      const now = Math.max(this.#stored(), this.#clock());
      this.#database.setFact('clock', String(now));
      return now;
    });
  }

  /** On a full disk the time stands still, which is safe, since nothing can change either. */
  forResponse(): Seconds {
    try {
      return this.now();
    } catch {
      return this.#stored();
    }
  }

  #stored(): Seconds {
    return Number(this.#database.fact('clock') ?? 0);
  }
}
