import { STATUS_CODES } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { HarvestError } from './harvest-error.ts';
import type { WebReply } from './web.ts';

const MAX_RETRIES = 3;
/** Flow control is no fault, so it has more tries; a longer wait is left to the schedule. */
const MAX_WAITS = 20;
const LONGEST_WAIT = 600;

export type Wait = (seconds: number, signal: AbortSignal) => Promise<void>;

export const realWait: Wait = (seconds, signal) =>
  setTimeout(seconds * 1000, undefined, { signal });

export function httpFailure({
  status,
  retryAfter,
}: Pick<WebReply, 'status' | 'retryAfter'>): HarvestError {
  const answer = `It answered HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status !== 503 && status !== 429) {
    return new HarvestError(`${answer}.`, { passing: status >= 500, forbidden: status === 403 });
  }
  // The OAI guidelines want minutes before another try where no wait is named.
  if (retryAfter === undefined) return new HarvestError(`${answer}. Try again in a few minutes.`);
  return new HarvestError(`${answer}, and asks for a wait of ${Math.ceil(retryAfter)} s.`, {
    retryAfter,
  });
}

/** Tries again after a passing fault, with growing waits, and waits as long as a server asks. */
export async function withRetries<T>(
  once: () => Promise<T>,
  wait: (seconds: number) => Promise<void>,
  retries = MAX_RETRIES,
): Promise<T> {
  for (let failures = 0, waits = 0; ;) {
    try {
      return await once();
    } catch (error) {
      if (!(error instanceof HarvestError)) throw error;
      const { passing, retryAfter = Infinity } = error.details;
      if (retryAfter <= LONGEST_WAIT && waits++ < MAX_WAITS) {
        await wait(Math.max(retryAfter, 0.5) + Math.random() / 4);
      } else if (passing && failures < retries) {
        await wait(2 ** failures++ * (1 + Math.random()));
      } else {
        throw error;
      }
    }
  }
}
