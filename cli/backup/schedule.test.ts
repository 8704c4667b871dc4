import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BackupStatus } from '../../arc/backups/status.ts';
import { DAY, systemClock } from '../../core/time.ts';
import { administered } from '../../e2e/support/administered.ts';
import { communityWithPaper, testFolder } from '../../e2e/support/operator.ts';
import { entryOf } from '../../e2e/support/papers.ts';
import { kepler, KeplerProcess } from '../../e2e/support/server.ts';
import { MARKER } from './destination.ts';
import { earlierBackups, entriesOf } from './earlier.ts';
import { makeBackup } from './make.ts';
import { JOURNAL_COPIES, updateCopy } from './journal-copy.ts';
import { readManifest } from './manifest.ts';
import { draftPath, prune } from './pruning.ts';
import { BackupSchedule } from './schedule.ts';
import { runScheduled } from './scheduled-run.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) };
});

const START = Date.parse('2030-01-01T00:00:00Z') / 1000;
const nameOf = (day: number) => `2030-01-${String(day + 1).padStart(2, '0')}T000000Z`;
const listed = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name !== MARKER && name !== JOURNAL_COPIES)
    .toSorted();

/** Runs the schedule's job on a given day, keeping backups for two days. */
function runner(dataDir: string, folder: string) {
  return (day: number, trustedDay = day) => {
    const [time, trusted] = [START + day * DAY, START + trustedDay * DAY];
    return runScheduled({ dataDir, folder, id: 'one', every: DAY, keep: 2 * DAY, time, trusted });
  };
}

test('pruning goes by the trusted clock, and takes only what this schedule made', async () => {
  const { community } = await communityWithPaper();
  await community.stop();
  const [folder, twin] = [testFolder(), testFolder()];
  const run = runner(community.data, folder);
  await makeBackup({ dataDir: community.data, folder: join(folder, 'by-hand'), time: START });
  cpSync(community.data, twin, { recursive: true });
  await runner(twin, folder)(0);
  for (const day of [1, 2, 3]) await run(day);
  renameSync(join(folder, nameOf(1)), join(folder, 'for-good'));
  mkdirSync(join(folder, '2001-01-01T000000Z'));
  const others = ['2001-01-01T000000Z', nameOf(0), 'by-hand', 'for-good'];

  // The clock is ahead, and not believed.
  expect(await run(30, 4)).toMatchObject({ good: { lost: 0 }, pruned: [] });
  expect((await run(5)).pruned.map((path) => basename(path))).toEqual([nameOf(2)]);
  await run(6);
  await run(20);
  expect(listed(folder)).toEqual([...others, nameOf(6), nameOf(20)].toSorted());
});

test('pruning never takes the last good copy of a file', async () => {
  const { community, ada, file, cached } = await communityWithPaper();
  ada.disconnect();
  const folder = testFolder();
  const run = runner(community.data, folder);
  await run(0);
  writeFileSync(join(community.data, cached), Buffer.alloc(file.buffer.length));
  await run(10);
  rmSync(join(community.data, cached));
  await run(20);
  expect(listed(folder)).toEqual([nameOf(10), nameOf(20)]);
  expect(readFileSync(join(folder, nameOf(20), cached))).toEqual(file.buffer);

  // As if the latest backup had failed to read the file.
  await run(21, 0);
  const { source, schedule } = readManifest(join(folder, nameOf(21)));
  const backups = earlierBackups(entriesOf(folder), source!, process.getuid!());
  const retention = { owner: schedule!.owner, keep: DAY, trusted: START + 30 * DAY };
  expect(await prune(backups, [entryOf(file).sha256], retention)).toEqual([]);
  expect(await prune(backups, [], retention)).toEqual([join(folder, nameOf(10))]);
});

test('a full disk fails the backup and prunes nothing, and what a kill left is cleared', async () => {
  const { community } = await communityWithPaper();
  const folder = testFolder();
  const run = runner(community.data, folder);
  for (const day of [0, 1, 2]) await run(day);
  const { owner } = readManifest(join(folder, nameOf(0))).schedule!;
  mkdirSync(join(draftPath(folder, owner), 'UNFINISHED/cache'), { recursive: true });
  vi.mocked(statfsSync).mockReturnValue(Object.assign(statfsSync(folder), { bavail: 1 }));
  onTestFinished(() => void vi.mocked(statfsSync).mockReset());
  expect((await run(20)).failure).toMatchObject({ cause: 'full' });
  expect(listed(folder)).toEqual([0, 1, 2].map(nameOf));
});

test('the schedule backs up when due, and fails while its disk is not mounted', async () => {
  const { community } = await communityWithPaper();
  const [mount, unplugged] = [testFolder(), join(testFolder(), 'disk')];
  const plan = { folder: mount, every: DAY, keep: 30 * DAY };
  const backups = new BackupStatus(community.data, plan);
  let now = START;
  const schedule = new BackupSchedule(plan, {
    dataDir: community.data,
    distDir: resolve('dist'),
    backups,
    timekeeper: { now: () => now, trusted: () => now },
    log: pino({ enabled: false }),
  });
  onTestFinished(() => schedule.close());
  async function after(seconds: number) {
    now += seconds;
    await Promise.all([schedule.check(), schedule.check()]);
    return backups.state(now);
  }
  expect(await after(0)).toMatchObject({ lastGood: { time: START }, failure: undefined });
  await after(DAY - 1);
  expect(listed(mount)).toEqual([nameOf(0)]);

  renameSync(mount, unplugged);
  mkdirSync(mount);
  expect(await after(1)).toMatchObject({ failure: { cause: 'unmounted' }, isOverdue: false });
  expect(await after(DAY)).toMatchObject({ lastGood: { time: START }, isOverdue: true });
  expect(readdirSync(mount)).toEqual([]);

  renameSync(unplugged, mount);
  expect((await after(10)).isOverdue).toBe(true);
  expect(await after(300)).toMatchObject({ failure: undefined, isOverdue: false });
  expect(listed(mount)).toHaveLength(2);
});

test('the overview shows the last good backup, a failure and a backup that is overdue', async () => {
  const backupTo = join(testFolder(), 'kepler');
  const { community, admin } = await administered({ backupTo });
  await expect.poll(() => admin.text('')).toMatch(/its disk is not there.*No backup yet/);
  expect(existsSync(backupTo)).toBe(false);
  mkdirSync(backupTo);
  await community.restart();
  await expect.poll(() => admin.text('')).toContain(`Last good backup ${backupTo}/`);
  expect(await admin.text('')).not.toMatch(/backup failed|overdue/);

  community.settings = {};
  await community.restart();
  const { backups } = community.arc;
  const good = { ...backups.note('schedule').good!, time: systemClock() - 9 * DAY };
  backups.update('schedule', { good });
  expect(await admin.text('')).toMatch(/A backup is overdue.*9 days ago.*--backup-to/);
});

test('what was hidden since a scheduled backup stays hidden when the data disk is lost', async () => {
  const { community } = await communityWithPaper();
  const [backupTo, disk] = [testFolder(), join(testFolder(), 'disk')];
  community.settings = { backupTo };
  await community.restart();
  await expect.poll(() => community.arc.backups.note('schedule').good).toBeDefined();
  const [title] = await community.titles();
  community.arc.moderation.takeDown((await community.hit(title))!.key, 'Not hers');
  const copies = join(backupTo, JOURNAL_COPIES);
  const copied = () =>
    readdirSync(copies)
      .map((name) => readFileSync(join(copies, name)))
      .join();
  await expect.poll(copied).toContain('"takedown"');
  await community.stop();
  renameSync(community.data, disk);

  const backup = join(backupTo, listed(backupTo)[0]);
  const { stdout } = await kepler(['restore', backup, '--data', community.data]);
  expect(stdout).toContain('takedowns: 1');
  expect(stdout).toContain('hidden after this copy was made may have come back');
  expect(stdout).not.toContain('Warning');
  await community.start();
  expect(await community.titles()).toEqual([]);
});

test('the journal’s copy follows an erasure, and is set aside for another history', () => {
  const [journal, copy] = [join(testFolder(), 'arc.jsonl'), join(testFolder(), 'copy')];
  const after = (text: string) => {
    writeFileSync(journal, text);
    const aside = updateCopy(journal, copy);
    expect(readFileSync(copy, 'utf8')).toBe(text);
    return aside && readFileSync(aside, 'utf8');
  };
  expect(['ada\n', '___\none\n', '___\n', '___\ntwo\n', '___\nsix\n'].map(after)).toEqual([
    undefined,
    undefined,
    '___\none\n',
    undefined,
    '___\ntwo\n',
  ]);
});

test('a relay that runs alone backs itself up, and says so in its metrics', async () => {
  const [folder, secret] = [testFolder(), 'a-secret-of-some-length'];
  const relay = await KeplerProcess.start([
    'relay',
    '--backup-to',
    folder,
    '--relay-secret',
    secret,
  ]);
  onTestFinished(() => relay.dispose());
  const headers = { authorization: `Bearer ${secret}` };
  const metrics = async () => (await fetch(`${relay.url}/relay/metrics`, { headers })).text();
  await expect.poll(metrics).toMatch(/^kepler_backup_last_good_timestamp_seconds [1-9]/m);
  const data = testFolder();
  const { code } = await kepler(['restore', join(folder, listed(folder)[0]), '--data', data]);
  expect([code, existsSync(join(data, 'registry.sqlite'))]).toEqual([0, true]);
});
