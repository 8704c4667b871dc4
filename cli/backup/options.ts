import { resolve } from 'node:path';
import { InvalidArgumentError, type Option } from 'commander';
import type { BackupPlan } from '../../arc/backups/status.ts';
import { DAY } from '../../core/time.ts';
import { option, type Settings, wholeNumber } from '../settings/settings.ts';

const EVERY_HOURS = 24;
const KEEP_DAYS = 30;

function folder(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('Give a folder, such as /mnt/backups/kepler.');
}

export function scheduleOptions(): Option[] {
  return [
    option('--backup-to <folder>', 'make backups on a schedule, in this folder').argParser(folder),
    option('--backup-every <hours>', 'time between those backups')
      .argParser(wholeNumber(1, 8760))
      .default(EVERY_HOURS),
    option('--backup-keep <days>', 'age at which one of them is deleted')
      .argParser(wholeNumber(1, 36_500))
      .default(KEEP_DAYS),
  ];
}

export function backupPlanOf(settings: Settings): BackupPlan | undefined {
  const { backupTo, backupEvery = EVERY_HOURS, backupKeep = KEEP_DAYS } = settings;
  if (backupTo === undefined) return undefined;
  return { folder: resolve(backupTo), every: backupEvery * 3600, keep: backupKeep * DAY };
}
