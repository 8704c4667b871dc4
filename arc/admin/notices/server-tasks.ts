import { type StatsFs, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { formatSize } from '../../../core/text/size.ts';
import { doiTasks } from '../page/doi-state.ts';
import { erasureTasks } from '../erasure/progress-page.ts';
import { sourcePath } from '../page/blocks.ts';
import { type Task, type TaskContext, NOTICES_PATH } from '../page/task.ts';

const NEARLY_FULL = 0.9;
/** A large disk is not filling while it has this much, however small a share that is. */
const AMPLE_BYTES = 5 * 1024 ** 3;

export function failingSources({
  t,
  harvestLog,
  repositories,
  sources,
  schedule,
}: TaskContext): Task[] {
  return harvestLog
    .failing()
    .filter((id) => {
      const repository = repositories.find(id);
      if (!repository) return sources.hasNews(id);
      // A harvest that was only paused has no failure to its name.
      return repository.failures > 0 && !repository.removing && !schedule.isBusy(id);
    })
    .flatMap((id) => sources.find(id) ?? [])
    .map(({ id, kind, name }) => ({
      path: sourcePath(id, kind),
      text: t.overview.harvestFailed(name),
      marks: [`source ${id}`],
    }));
}

/** The room left on the first of these disks that is nearly full. */
export function scarceRoom(
  disks: Pick<StatsFs, 'bavail' | 'blocks' | 'bsize'>[],
): number | undefined {
  return disks
    .filter(({ bavail, blocks }) => bavail < blocks * (1 - NEARLY_FULL))
    .map(({ bavail, bsize }) => bavail * bsize)
    .find((free) => free < AMPLE_BYTES);
}

/** The cache may have a disk of its own. */
function disksOf({ dataDir, blobs }: TaskContext): StatsFs[] {
  const folders = blobs.isGone ? [dataDir] : [dataDir, join(dataDir, 'cache')];
  return folders.map((folder) => statfsSync(folder));
}

function backupTasks({ t, backups, clock }: TaskContext): Task[] {
  const { failure, isOverdue, lastGood } = backups.state(clock());
  return Object.entries({
    'backup-failed': failure && t.backups.failed[failure.cause],
    'backup-overdue': isOverdue && t.backups.overdue,
    'backup-rotted': lastGood?.rotted && t.backups.rotted(lastGood.rotted),
  }).flatMap(([mark, text]) => (text ? { path: '/admin#backups', text, marks: [mark] } : []));
}

export function serverTasks(context: TaskContext): Task[] {
  const { t, health, cache, copies, blobs, limits, search, outbox, mailer } = context;
  const [lost, room, { givenUp }] = [
    copies.lostCount(),
    scarceRoom(disksOf(context)),
    outbox.counts(),
  ];
  const candidates: [mark: string, path: string, text: string | false | undefined][] = [
    ['cache-gone', '/admin#cache', blobs.isGone && t.overview.cacheGone],
    ['files-lost', '/admin#cache', lost > 0 && t.overview.filesLost(lost)],
    ['disk', '/admin#cache', room !== undefined && t.notices.diskFull(formatSize(room))],
    ['cache', '/admin#cache', cache.bytes >= limits.budget * NEARLY_FULL && t.overview.cacheFull],
    ['search', '/admin#search', search.meilisearch?.failed && t.overview.noMeilisearch],
    ['mail-outage', NOTICES_PATH, mailer?.outage && t.notices.outage],
    ['mail-given-up', NOTICES_PATH, mailer && givenUp > 0 && t.notices.givenUp(givenUp)],
  ];
  return [
    ...health.problems.flatMap(({ cause, advice, command }) =>
      advice ? { path: '', text: `${cause} ${advice}`, command, marks: [cause] } : [],
    ),
    ...candidates.flatMap(([mark, path, text]) => (text ? { path, text, marks: [mark] } : [])),
    ...backupTasks(context),
    ...[...doiTasks(context), ...erasureTasks(context)].map(([path, text]) => ({
      path,
      text,
      marks: [`page ${path}`],
    })),
  ];
}
