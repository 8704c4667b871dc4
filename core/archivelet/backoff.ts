import { NewerRecord } from '../record-upgrade.ts';
import { Refusal } from '../tunnel/events.ts';
import type { LinkStatus } from './status.ts';

const RETRY_MS = 5000;

/** Spread out, so that tabs that left together do not all come back together. */
export function retryDelay(chance: number): number {
  return RETRY_MS * (0.5 + chance);
}

/** The status after a failed step. After `refused` and `needs-update`, trying again is pointless. */
export function statusAfter(error: unknown): LinkStatus {
  if (error instanceof NewerRecord) return { state: 'needs-update' };
  if (!(error instanceof Refusal)) {
    const full = error instanceof DOMException && error.name === 'QuotaExceededError';
    return { state: 'failing', full };
  }
  const { code, message: reason } = error;
  switch (code) {
    case 'unreachable':
      return { state: 'failing', full: false };
    case 'unavailable':
    case 'no-arc':
      return { state: 'unreachable' };
    case 'served':
      return { state: 'replaced' };
    case 'waiting':
    case 'blocked':
    case 'limit':
      return { state: 'deferred', code, reason };
    default:
      return { state: 'refused', code };
  }
}

/** The relay's reason for refusing a connection before any challenge. */
export function connectionRefusal({
  message,
  data,
}: Error & { data?: { code?: unknown } }): Refusal {
  return new Refusal(data?.code === 'limit' ? 'limit' : 'protocol', message);
}
