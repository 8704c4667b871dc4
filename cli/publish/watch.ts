import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../core/user-error.ts';
import type { EntryReport } from './entry-report.ts';
import { saveRecoveryKey } from './joining.ts';
import type { Outcome } from './publish-entries.ts';
import type { Publisher } from './publisher.ts';
import { linesOf, reportOf, verdictOf } from './report.ts';
import { type Entry, faultIn } from './scan.ts';
import { outstanding, type Waiting } from './waiting.ts';
import { linkText } from './wording.ts';

/** An entry that has changed this lately may still be being copied in. */
const QUIET_MS = 2000;
const REJOIN_MS = 10_000;
const UNSETTLED = 'It is still changing.';

function settling(entries: Entry[]): Entry[] {
  return entries.map((entry) =>
    Math.abs(Date.now() - entry.changed) < QUIET_MS ? { ...entry, fault: UNSETTLED } : entry,
  );
}

/**
 * Stays online, and prints whatever changes, until `stop`. It looks the folder over at intervals,
 * since change events miss network disks and are limited in number.
 */
export async function watch(
  publisher: Publisher,
  { links }: Waiting,
  first: Outcome[],
  { json, stop }: { json: boolean | undefined; stop: AbortSignal },
): Promise<void> {
  const { root, store, progress } = publisher.deps;
  const printed = new Map<string, string>();
  const isNews = (key: string, value: unknown): boolean => {
    const before = printed.get(key);
    return printed.set(key, JSON.stringify(value)).get(key) !== before;
  };
  /** Each entry's latest change, until its communities have confirmed that. */
  const untold = new Map<string, Outcome>();
  const tell = (outcomes: Outcome[]): void => {
    const reasons = new Map([...links.statuses].map(([id, status]) => [id, linkText(status)]));
    const busy = [...reasons].some(([id, reason]) => !reason && outstanding(store, id));
    const latest = outcomes.map((outcome) => {
      if (outcome.change !== 'unchanged' && !outcome.fault) untold.set(outcome.name, outcome);
      return outcome.change === 'unchanged' ? (untold.get(outcome.name) ?? outcome) : outcome;
    });
    if (busy) return;
    const report = reportOf(store, publisher.deps.destinations, latest, reasons);
    const isFresh = ({ entry, change, communities, problems }: EntryReport): boolean =>
      !problems.includes(UNSETTLED) &&
      (isNews(`entry ${entry}`, [communities, problems]) ||
        (change !== 'unchanged' && change !== 'skipped' && untold.has(entry)));
    const records = report.records.filter(isFresh);
    untold.clear();
    if (!isNews('communities', report.communities) && records.length === 0) return;
    const lines = [...records.flatMap((record) => linesOf(record, false)), ...verdictOf(report)];
    console.log(json ? JSON.stringify({ ...report, records }) : lines.join('\n'));
  };
  for (let outcomes = first, pause = 200, joined = performance.now(); !stop.aborted;) {
    progress.clear();
    saveRecoveryKey(store, root);
    tell(outcomes);
    const statuses = [...links.statuses.values()];
    const over = statuses.every(({ state }) => state === 'refused' || state === 'needs-update');
    if (over && publisher.deps.destinations.failed.size === 0)
      throw new UserError(
        'No community accepts this folder, so there is nothing to stay online for.',
      );
    await setTimeout(pause, undefined, { signal: stop }).catch(() => undefined);
    if (publisher.deps.destinations.failed.size > 0 && performance.now() - joined > REJOIN_MS) {
      await publisher.rejoin();
      joined = performance.now();
    }
    const start = performance.now();
    try {
      if (!stop.aborted) outcomes = await publisher.publish(settling(await publisher.scan()));
      printed.delete('fault');
    } catch (error) {
      if (isNews('fault', faultIn(error))) progress.say(faultIn(error));
    }
    pause = Math.min(30_000, Math.max(1000, 10 * (performance.now() - start)));
  }
}
