import { cpSync, existsSync, linkSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { NOTE_FILES } from '../../arc/backups/notes.ts';
import { recordKey } from '../../arc/catalogue/keys.ts';
import { Community } from '../../e2e/support/community.ts';
import { communityWithPaper, testFolder } from '../../e2e/support/operator.ts';
import { dataFile, sha256Of } from '../../e2e/support/papers.ts';
import { download } from '../../e2e/support/portal.ts';
import { remainsOf } from '../../e2e/support/remains.ts';
import { kepler } from '../../e2e/support/server.ts';
import { cachePath } from '../data-folder/databases.ts';
import { makeBackup } from './make.ts';
import { summaryOf } from './outcome.ts';
import { dueForCheck, TURNS } from './rotation.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, linkSync: vi.fn(fs.linkSync) };
});

/** Changes a byte as a failing disk does: the size and the time stay. */
function rot(path: string) {
  const [bytes, { atime, mtimeMs }] = [readFileSync(path), statSync(path)];
  bytes[0] ^= 1;
  writeFileSync(path, bytes);
  utimesSync(path, atime, new Date(mtimeMs - 1));
}

/** Makes numbered backups side by side. */
function series({ data }: Community) {
  const parent = testFolder();
  let made = 0;
  return (full = false) =>
    makeBackup({ dataDir: data, folder: join(parent, String(++made)), time: 1e9, full });
}

test('a later backup shares what has not changed, and restores when it alone is left', async () => {
  const { community, ada, file, cached } = await communityWithPaper();
  const [parent, elsewhere, data] = [testFolder(), testFolder(), testFolder()];
  const [first, second] = [join(parent, 'monday'), join(parent, 'tuesday')];
  await kepler(['backup', first, '--data', community.data]);
  const somnium = await ada.publish('Somnium', [dataFile('moon.dat')]);
  await expect.poll(() => ada.copyState(somnium.id)).toBe('held');
  const { stdout, stderr } = await kepler(['backup', second, '--data', community.data]);
  expect(stdout + stderr).toMatch(/files: 2\.\nShared with earlier backups: 1\..*hashes: 1 /s);
  expect(statSync(join(second, cached)).ino).toBe(statSync(join(first, cached)).ino);
  expect(statSync(join(community.data, cached)).nlink).toBe(1);
  expect(community.arc.backups.state(community.arc.clock())).toMatchObject({
    isSetUp: true,
    lastGood: { path: second },
  });

  await kepler(['backup', join(parent, 'own'), '--full', '--data', community.data]);
  expect(statSync(join(parent, 'own', cached)).nlink).toBe(1);

  rmSync(first, { recursive: true });
  cpSync(second, elsewhere, { recursive: true });
  rmSync(second, { recursive: true });
  expect(await kepler(['restore', elsewhere, '--data', data])).toMatchObject({ code: 0 });
  const restored = await Community.start({ data });
  expect(await restored.availability('Somnium')).toBe('cached');
  const { files } = (await restored.hit('Rudolphine tables'))!;
  expect(await download(files[0].url)).toEqual(file.buffer);
});

test('a file that has rotted is not inherited, and the backups that share it restore without it', async () => {
  const { community, file, cached } = await communityWithPaper();
  const next = series(community);
  const first = (await next()).good.path;
  rot(join(first, cached));
  const second = await next();
  expect(second.rotted).toEqual([join(first, cached)]);
  expect(readFileSync(join(second.good.path, cached))).toEqual(file.buffer);
  expect(await next()).toMatchObject({ rotted: [], saved: [{ shared: true }] });

  const data = testFolder();
  const restore = (...flags: string[]) => kepler(['restore', first, '--data', data, ...flags]);
  expect(await restore()).toMatchObject({ code: 1, stderr: expect.stringMatching(/skip-damaged/) });
  const named = expect.stringContaining(cached);
  expect(await restore('--skip-damaged')).toMatchObject({ code: 0, stderr: named });
  expect(existsSync(join(data, cached))).toBe(false);
  expect(await (await Community.start({ data })).titles()).toEqual(['Rudolphine tables']);
});

test('a cache too large to check at once is checked in turns, and wholly once rot shows', async () => {
  const { community, ada } = await communityWithPaper();
  const hashes = [1, 2, 3].map((fill) => {
    const bytes = Buffer.alloc(32 * 1024 ** 2, fill);
    const [sha256, draft] = [sha256Of(bytes), join(testFolder(), 'draft')];
    writeFileSync(draft, bytes);
    community.arc.blobs.add([[sha256, draft]]);
    community.arc.copies.add({ source: ada.identity.id, sha256, size: bytes.length });
    return sha256;
  });
  const [a, b, c] = hashes.toSorted();
  const next = series(community);
  await next();
  const { saved, good } = await next();
  const read = saved.filter(({ sha256, checked }) => checked && hashes.includes(sha256));
  expect(read.map(({ sha256 }) => sha256)).toEqual([b]);
  for (const hash of [a, c]) rot(cachePath(good.path, hash));
  expect((await next()).rotted).toEqual([c, a].map((hash) => cachePath(good.path, hash)));
});

test('every file has its turn within the stated number of backups', () => {
  const file = fc.record({ sha256: fc.uuid(), size: fc.nat(2 ** 30), lost: fc.constant(0) });
  const caches = fc.uniqueArray(file, {
    selector: (each) => each.sha256,
    maxLength: 200,
    size: 'max',
  });
  const property = fc.property(caches, fc.uuid(), (files, start) => {
    const read = [start];
    for (let turn = 0; turn <= TURNS; turn++) read.push(...dueForCheck(files, read.at(-1)!));
    expect(new Set(read.slice(1)).size).toBe(files.length);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a lost live copy is carried on from earlier backups, with or without hard links', async () => {
  const { community, ada, file, cached } = await communityWithPaper();
  ada.disconnect();
  const next = series(community);
  await next();
  const independent = await next(true);
  rot(join(independent.good.path, cached));
  rmSync(join(community.data, cached));
  expect(await next()).toMatchObject({ lost: [], saved: [{ rescued: true, shared: false }] });
  expect(await next()).toMatchObject({ lost: [], saved: [{ rescued: true, shared: true }] });

  vi.mocked(linkSync).mockImplementation(() => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  });
  onTestFinished(() => void vi.mocked(linkSync).mockReset());
  const copied = await next();
  expect(summaryOf(copied).join()).toContain('no hard links');
  expect(statSync(join(copied.good.path, cached)).nlink).toBe(1);
  expect(readFileSync(join(copied.good.path, cached))).toEqual(file.buffer);
});

test('an erased file is not carried on from earlier backups, even if its live copy was lost', async () => {
  const { community, ada, paper, cached } = await communityWithPaper();
  const { eraser, purge } = community.arc;
  ada.disconnect();
  const next = series(community);
  await next();
  rmSync(join(community.data, cached));
  expect(await next()).toMatchObject({ saved: [{ rescued: true }] });
  eraser.eraseRecord(recordKey(ada.identity.id, paper.id), false);
  await purge.follow(20_000);
  const { good, saved, lost } = await next();
  expect([saved, lost, remainsOf(good.path, ['Rudolphine'])]).toEqual([[], [], []]);
});

test('a backup is never linked to the live cache, even where an earlier one has been', async () => {
  const { community, cached } = await communityWithPaper();
  const next = series(community);
  const merged = join((await next()).good.path, cached);
  rmSync(merged);
  linkSync(join(community.data, cached), merged);
  expect(statSync(join((await next()).good.path, cached)).nlink).toBe(1);
});

test('the command notes a failure, and succeeds where it cannot write its note', async () => {
  const { community } = await communityWithPaper();
  const [{ data, arc }, parent] = [community, testFolder()];
  writeFileSync(join(parent, 'file'), '');
  expect((await kepler(['backup', join(parent, 'file/below'), '--data', data])).code).toBe(1);
  expect(arc.backups.state(arc.clock()).failure?.message).toContain('ENOTDIR');

  // Unlike a folder's mode, this stops root too.
  rmSync(join(data, NOTE_FILES.command));
  mkdirSync(join(data, NOTE_FILES.command));
  expect(await kepler(['backup', join(parent, 'backup'), '--data', data])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('/admin will not show this backup'),
  });
});

test('the command refuses the bare mount point of the disk that took its last backup', async () => {
  const { community } = await communityWithPaper();
  const [{ data, arc }, mount] = [community, join(testFolder(), 'disk')];
  const backUp = (name: string) => kepler(['backup', join(mount, name), '--data', data]);
  await backUp('monday');
  const good = { ...arc.backups.note('command').good!, sameDisk: false };
  arc.backups.update('command', { good });
  rmSync(mount, { recursive: true });
  expect(await backUp('tuesday')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Mount/),
  });
  expect([existsSync(mount), arc.backups.state(arc.clock()).failure?.cause]).toEqual([
    false,
    'unmounted',
  ]);
});
