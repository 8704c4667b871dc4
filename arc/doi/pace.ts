import { type Clock, DAY, type Seconds } from '../../core/time.ts';
import { backoff } from '../background/backoff.ts';
import type { Database } from '../catalogue/database.ts';
import type { DataciteFault, FaultKind } from './datacite-client.ts';

const RATE_LIMITED = 'doi-rate-limited';
/** DataCite counts requests over five minutes, and asks bulk writers to keep to 300–500. */
const WINDOW: Seconds = 300;
/** A delivery is two requests, so this is 400 in the window. */
export const DELIVERIES_PER_MINUTE = 40;
const MINUTE: Seconds = 60;
const HOUR: Seconds = 3600;

/** These say nothing of one record, so the whole queue waits. */
const OF_THE_SERVICE: FaultKind[] = ['account', 'rate', 'unavailable'];

/** When the next request may go to DataCite. */
export class Pace {
  readonly #database: Database;
  readonly #clock: Clock;
  #recent: Seconds[] = [];
  #pausedUntil: Seconds = 0;
  #failuresInARow = 0;

  constructor(database: Database, clock: Clock) {
    this.#database = database;
    this.#clock = clock;
  }

  /** The end of a pause, if the queue is in one. What a wrong clock has left is no pause. */
  get pausedUntil(): Seconds | undefined {
    const until = Math.max(this.#pausedUntil, Number(this.#database.fact(RATE_LIMITED) ?? 0));
    const now = this.#clock();
    return until > now && until <= now + DAY ? until : undefined;
  }

  /** Whether a delivery may begin now. If so, it is counted. */
  take(): boolean {
    const now = this.#clock();
    this.#recent = this.#recent.filter((time) => time >= now - MINUTE && time <= now);
    if (this.pausedUntil || this.#recent.length >= DELIVERIES_PER_MINUTE) return false;
    this.#recent.push(now);
    return true;
  }

  succeeded(): void {
    this.#failuresInARow = 0;
  }

  /** Returns when to try that record again, which has failed so many times before. */
  failed({ kind, retryAfter }: DataciteFault, failures: number): Seconds {
    const now = this.#clock();
    if (!OF_THE_SERVICE.includes(kind)) return now + backoff(failures, DAY);
    const asked = Math.ceil(Math.min(HOUR, retryAfter ?? (kind === 'rate' ? WINDOW : 0)));
    // Stored, since DataCite's own word holds through a restart and against "Try again".
    if (asked > 0) this.#database.setFact(RATE_LIMITED, String(now + asked));
    this.#pausedUntil = now + backoff(this.#failuresInARow++, 15 * MINUTE);
    return now + backoff(failures, HOUR);
  }

  resume(): void {
    this.#pausedUntil = 0;
  }
}
