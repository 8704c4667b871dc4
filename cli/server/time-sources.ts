import { uptime } from 'node:os';
import { systemClock } from '../../core/time.ts';
import type { TimeSources } from '../../core/timekeeper.ts';

export function systemTime(): TimeSources {
  const [up, running] = [uptime(), performance.now()];
  return {
    wall: systemClock,
    // The process's own counter stops while a laptop sleeps, and the system's uptime does not.
    elapsed: () => Math.max(uptime() - up, (performance.now() - running) / 1000),
  };
}
