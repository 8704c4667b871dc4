import { formatDay } from '../core/time.ts';
import type { Attempt } from './background/attempt.ts';
import { storeClockState } from './catalogue/clock-state.ts';
import type { ArcDeps } from './assembly/deps.ts';

const EVERY_MS = 10_000;
const SWEEP_MS = 3_600_000;

/** Takes back every stored time that a wrong clock has left in the future, and notes the right one. */
export function keepTime(deps: ArcDeps): void {
  const { database, datestamps, sources, repositories, adminSecret, timekeeper, log } = deps;
  if (datestamps.isAhead) {
    log.warn('The clock was ahead. What it stamped gets new datestamps, and harvests are due now.');
    database.transaction(() => {
      for (const store of [datestamps, sources, repositories, adminSecret]) store.rewind();
    });
  }
  // Advances the latest datestamp, which later shows whether the clock was ahead.
  datestamps.now();
  storeClockState(database, timekeeper.state);
}

/** Opens files whose embargo has ended. The trusted clock lags while in doubt, but closes none again. */
export function openHeldFiles({ catalogue, calendar, timekeeper, health }: ArcDeps): void {
  const day = formatDay(timekeeper.trusted());
  // A damaged catalogue may have lost the revision that extended an embargo.
  if (health.isInDoubt || (timekeeper.doubt && day < calendar.today)) return;
  catalogue.turnTo(day);
}

/** Starts Arc's regular work, and returns the function that ends it. */
export function startHousekeeping(
  deps: ArcDeps,
  attempt: Attempt,
  closing: AbortSignal,
): () => void {
  const { sources, copier, schedule, cache, blobs, setAside, transfers, texts, timekeeper, log } =
    deps;
  const tidy = (): void =>
    attempt('tidy the cache', async () => {
      if (deps.health.isInDoubt) return;
      await cache.sweep(closing);
      setAside.deleteExpired(timekeeper.trusted());
      await transfers.discardAbandoned(timekeeper.trusted());
      texts.request();
    });
  let wasGone = false;
  const watchCache = (): void => {
    const { isGone } = blobs;
    if (isGone && !wasGone)
      log.error('The folder cache/ has gone. Mount its disk again: nothing is deleted.');
    if (wasGone && !isGone) tidy();
    wasGone = isGone;
  };
  const timers = [
    setInterval(tidy, SWEEP_MS),
    setInterval(() => {
      attempt('check the clock', () => keepTime(deps));
      attempt('open held files', () => openHeldFiles(deps));
      attempt('note who is online', () => sources.flush());
      attempt('check the cache', watchCache);
      attempt('retry the copies that are due', () => copier.retryDue());
      attempt('start the harvests that are due', () => schedule.startDue());
    }, EVERY_MS),
  ];
  attempt('check the clock', () => keepTime(deps));
  attempt('open held files', () => openHeldFiles(deps));
  tidy();
  return () => timers.forEach((timer) => clearInterval(timer));
}
