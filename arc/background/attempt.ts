import type { FastifyBaseLogger } from 'fastify';

/** Runs background work, whose failure is logged. A full disk must cost one event, not the process. */
export type Attempt = (what: string, work: () => unknown) => void;

export function attempter(log: FastifyBaseLogger, closing: AbortSignal): Attempt {
  return (what, work) => {
    (async () => work())().catch((error: unknown) => {
      if (!closing.aborted) log.error(error, `Could not ${what}`);
    });
  };
}
