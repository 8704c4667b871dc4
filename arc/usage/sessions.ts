import { createHmac, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { DAY, type Seconds } from '../../core/time.ts';

const DOUBLE_CLICK: Seconds = 30;
const HOUR: Seconds = 3600;
/** A view takes two marks and a download three. Past this, the oldest are forgotten. */
const MAX_MARKS = 200_000;

/** What a click is the first of. */
export interface FirstUse {
  /** It is no double click. */
  click: boolean;
  /** The first on this record in its session. */
  visit: boolean;
  /** The first download of this record in its session. */
  read: boolean;
  /** This reader's first on this page or file today. */
  today: boolean;
}

/** Tells repeats from new use, in memory alone. A session is one reader's hour on the UTC clock. */
export class Sessions {
  /** It ends with the process, so not even a dump of the marks could be traced back later. */
  readonly #salt = randomBytes(32);
  readonly #lastSeen: LRUCache<string, Seconds>;

  constructor(max = MAX_MARKS) {
    this.#lastSeen = new LRUCache({ max, ttl: DAY * 1000 });
  }

  /** `target` names one of the record's pages or files. */
  note(reader: string, record: number, target: string, isFile: boolean, now: Seconds): FirstUse {
    const previous = (what: string): Seconds => {
      const hmac = createHmac('sha256', this.#salt).update(`${record} ${what} ${reader}`);
      const mark = hmac.digest().toString('latin1', 0, 12);
      const time = this.#lastSeen.get(mark) ?? -Infinity;
      this.#lastSeen.set(mark, now);
      return time;
    };
    const isEarlier = (time: Seconds, span: Seconds): boolean =>
      Math.floor(time / span) !== Math.floor(now / span);
    const clicked = previous(target);
    // Each click of a series is measured from the one before it, as COUNTER has it.
    if (Math.abs(now - clicked) <= DOUBLE_CLICK)
      return { click: false, visit: false, read: false, today: false };
    return {
      click: true,
      visit: isEarlier(previous('visit'), HOUR),
      read: isFile && isEarlier(previous('read'), HOUR),
      today: isEarlier(clicked, DAY),
    };
  }
}
