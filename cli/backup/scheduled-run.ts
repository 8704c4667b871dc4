import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BackupFailure, GoodBackup } from '../../arc/backups/notes.ts';
import type { BackupPlan } from '../../arc/backups/status.ts';
import { formatTime, type Seconds } from '../../core/time.ts';
import { move } from '../system/durable-files.ts';
import { requireDestination, requireRoom } from './destination.ts';
import { earlierBackups, entriesOf } from './earlier.ts';
import { makeBackup, refuseJob } from './make.ts';
import { failureOf, warningsOf } from './outcome.ts';
import { draftPath, prune, removeDrafts } from './pruning.ts';

/** Plain data, so that another process can be given it. */
export interface ScheduledJob extends BackupPlan {
  dataDir: string;
  /** The schedule's id. */
  id: string;
  /** The path of the schedule's last good backup. */
  last?: string;
  time: Seconds;
  trusted: Seconds;
}

/** It has both `good` and `failure` where only the pruning has failed. */
export interface ScheduledOutcome {
  good?: GoodBackup;
  failure?: BackupFailure;
  warnings: string[];
  pruned: string[];
}

function unusedName(folder: string, time: Seconds): string {
  const stem = formatTime(time).replaceAll(':', '');
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (!existsSync(join(folder, name))) return name;
  }
}

/** Makes one backup under a hidden name, gives it its own once it is whole, and prunes. */
export async function runScheduled(job: ScheduledJob): Promise<ScheduledOutcome> {
  const { dataDir, folder, last, time } = job;
  const outcome: ScheduledOutcome = { warnings: [], pruned: [] };
  try {
    refuseJob(job);
    requireDestination(folder, last !== undefined && dirname(last) === folder);
    const source = realpathSync(dataDir);
    // A copy of the data folder has the same id, but another path.
    const owner = createHash('sha256').update(`${job.id} ${source}`).digest('hex').slice(0, 16);
    removeDrafts(folder, owner);
    const [draft, name] = [draftPath(folder, owner), unusedName(folder, time)];
    const made = await makeBackup({
      dataDir,
      folder: draft,
      last,
      time,
      schedule: { owner, name },
      requireRoom: (bytes) => requireRoom(folder, bytes),
    });
    const path = join(folder, name);
    move(draft, path);
    outcome.good = { ...made.good, path };
    outcome.warnings = warningsOf(made, dataDir);
    const backups = earlierBackups(entriesOf(folder), source, statSync(path).uid);
    outcome.pruned = await prune(backups, made.lost, { ...job, owner });
  } catch (error) {
    outcome.failure = failureOf(error, time);
    if (outcome.good) outcome.failure.cause = 'pruning';
  }
  return outcome;
}
