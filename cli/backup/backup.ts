import { resolve } from 'node:path';
import { BackupStatus } from '../../arc/backups/status.ts';
import { systemClock } from '../../core/time.ts';
import { requireSameMount } from './destination.ts';
import { refuseFilled } from './fill-folder.ts';
import { type Made, makeBackup, refuseJob, UnfitSource } from './make.ts';
import { failureOf, summaryOf, warningsOf } from './outcome.ts';

/** `kepler backup`. All that it writes to the data folder is its note, which it can do without. */
export async function backup(target: string, data: string, full = false): Promise<void> {
  const [folder, dataDir] = [resolve(target), resolve(data)];
  refuseJob({ dataDir, folder });
  refuseFilled(folder);
  const [status, time] = [new BackupStatus(dataDir), systemClock()];
  const last = status.state(time).lastGood?.path;
  let made: Made;
  try {
    requireSameMount(folder, dataDir, status.note('command').good);
    made = await makeBackup({ dataDir, folder, last, time, full });
  } catch (error) {
    if (!(error instanceof UnfitSource)) {
      status.update('command', { failure: failureOf(error, systemClock()) });
    }
    throw error;
  }
  const isNoted = status.update('command', { good: made.good, failure: undefined });
  for (const warning of warningsOf(made, dataDir)) console.error(warning);
  for (const line of summaryOf(made)) console.log(line);
  if (!isNoted) console.log(`${dataDir} cannot be written, so /admin will not show this backup.`);
}
