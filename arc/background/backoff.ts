import type { Response } from 'undici';
import type { Seconds } from '../../core/time.ts';

/** How long to wait for another try at an outside service: a minute, and twice that each time. */
export function backoff(failures: number, most: Seconds): Seconds {
  return Math.min(most, 60 * 2 ** failures);
}

/** The seconds that a response's `Retry-After` asks for. */
export function retryAfterOf({ headers }: Response): number | undefined {
  const value = headers.get('retry-after')?.trim() ?? '';
  if (/^\d+$/.test(value)) return Number(value);
  // A date is by the server's clock, so it is measured against that.
  const wait = Date.parse(value) - (Date.parse(headers.get('date') ?? '') || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(0, wait / 1000);
}
