import { type DestinationStream, type Logger, pino } from 'pino';
import type { LogLevel } from '../settings/settings.ts';

/** Libraries hang requests, packets and commands on their errors, with any secret that was in them. */
function plainError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { name: type, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return { type, code, message, stack, cause: cause instanceof Error ? cause.message : undefined };
}

/** One JSON object a line. Of a request it keeps the route alone: no address, query or header. */
export function createLog(level: LogLevel, destination: DestinationStream): Logger {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: {
        err: plainError,
        req: ({ method, routeOptions }: { method?: string; routeOptions?: { url?: string } }) => ({
          method,
          route: routeOptions?.url,
        }),
      },
    },
    destination,
  );
}
