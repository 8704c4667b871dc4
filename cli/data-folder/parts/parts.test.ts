import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { mkdtempSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import Sqlite from '../../../core/sqlite.ts';
import { Community } from '../../../e2e/support/community.ts';
import { repositoryServer } from '../../../e2e/support/harvester.ts';
import { communityWithPaper, contentsOf, testFolder } from '../../../e2e/support/operator.ts';
import { download } from '../../../e2e/support/portal.ts';
import { KEPLER, kepler, KeplerProcess, run } from '../../../e2e/support/server.ts';

const SERVE = ['serve', '--port', '0', '--search', 'embedded'];
const SECRET = 'a-secret-for-the-relay';

const remove = (path: string) => rmSync(path, { recursive: true });
const doctor = (data: string) => kepler(['doctor', '--data', data, '--search', 'embedded']);
const backup = (data: string) => kepler(['backup', testFolder(), '--data', data]);
const stateOf = (data: string) => [contentsOf(data), readdirSync(data, { recursive: true })];

function empty(path: string) {
  remove(path);
  mkdirSync(path);
}

function linkToNowhere(path: string) {
  remove(path);
  symlinkSync(join(testFolder(), 'unmounted'), path);
}

function dropTables(path: string) {
  remove(path);
  new Sqlite(path).exec('PRAGMA journal_mode = WAL').close();
}

function leaveOnlyLog(path: string) {
  truncateSync(path);
  writeFileSync(`${path}-wal`, 'the last transactions');
}

/** Leaves of a folder what 0.1.0 had. */
function unmark(data: string) {
  for (const name of ['arc-parts.json', 'relay-parts.json', 'journal']) {
    rmSync(join(data, name), { recursive: true, force: true });
  }
}

async function stoppedCommunity(marked = true) {
  const made = await communityWithPaper();
  await made.community.stop();
  if (!marked) unmark(made.community.data);
  return { ...made, data: made.community.data };
}

async function expectRefusals(data: string, commands: string[][], message: RegExp) {
  const before = stateOf(data);
  for (const command of commands) {
    const { code, stdout, stderr } = await kepler([...command, '--data', data]);
    expect([code, stdout + stderr], command[0]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  expect(stateOf(data)).toEqual(before);
}

describe.each([
  ['with markers', true],
  ['with no markers yet', false],
])('a folder %s', (_, marked) => {
  test.each([
    ['catalogue', 'removed', remove],
    ['catalogue', 'left with only its log', leaveOnlyLog],
    ['catalogue', 'without tables', dropTables],
    ['cache', 'removed', remove],
    ['cache', 'an empty mount point', empty],
    ['cache', 'a link to nowhere', linkToNowhere],
    ['registry', 'removed', remove],
    ['registry', 'cut to no bytes', truncateSync],
  ])(
    'is refused untouched with its %s %s, until the loss is accepted',
    async (part, _how, lose) => {
      const { community, ada, data } = await stoppedCommunity(marked);
      const path = join(data, part === 'cache' ? part : `${part}.sqlite`);
      lose(path);
      const ofRole =
        part === 'registry'
          ? [['relay', '--port', '0']]
          : [
              ['arc', '--port', '0', '--relay', community.url, '--relay-secret', SECRET],
              ['harvest', `${community.url}/oai`],
            ];
      const message = new RegExp(`${path} is (missing|empty).*accept-loss ${part}`, 's');
      await expectRefusals(data, [SERVE, ...ofRole, ['backup', testFolder()], ['doctor']], message);

      const before = Object.values(contentsOf(data));
      const marker = join(data, `${part === 'registry' ? 'relay' : 'arc'}-parts.json`);
      const replaced = marked ? [contentsOf(data)[marker.slice(data.length + 1)]] : [];
      const { code, stdout } = await kepler(['accept-loss', part, '--data', data]);
      expect([code, stdout]).toEqual([0, expect.stringContaining('What that costs')]);
      expect([...Object.values(contentsOf(data)), ...replaced]).toEqual(
        expect.arrayContaining(before),
      );
      await community.start();
      await ada.connect();
      await expect.poll(() => community.availability('Rudolphine tables')).toBe('cached');

      await community.stop();
      remove(path);
      await expect(community.start()).rejects.toThrow(message);
    },
  );

  test('splits as the manual says, and each half can then be checked and backed up', async () => {
    const { community, ada, data } = await stoppedCommunity(marked);
    const relay = await Community.create({ relaySecret: SECRET });
    onTestFinished(() => relay.dispose());
    renameSync(join(data, 'registry.sqlite'), join(relay.data, 'registry.sqlite'));
    await relay.start('relay');
    community.settings = { relay: relay.url, relaySecret: SECRET };
    await community.start();
    expect(await community.titles()).toEqual(['Rudolphine tables']);
    expect(String(await download(`${relay.url}/relay/archivelets`))).toContain(ada.identity.id);
    await Promise.all([community.stop(), relay.stop()]);
    for (const folder of [data, relay.data]) {
      expect([await doctor(folder), await backup(folder)]).toMatchObject([
        { code: 0 },
        { code: 0 },
      ]);
    }

    await expectRefusals(data, [SERVE], /registry.sqlite is missing.*run "kepler arc"/);
    if (!marked) unmark(relay.data);
    remove(join(relay.data, 'registry.sqlite'));
    const commands = [['relay', '--port', '0'], ['backup', testFolder()], ['doctor']];
    await expectRefusals(relay.data, commands, /registry.sqlite is missing/);
  });

  test('needs for each command only the parts of that command', async () => {
    const { community, data } = await stoppedCommunity(marked);
    const catalogue = readFileSync(join(data, 'catalogue.sqlite'));
    writeFileSync(join(data, 'catalogue.sqlite'), 'no database at all');
    await community.start('relay');
    await community.stop();

    writeFileSync(join(data, 'catalogue.sqlite'), catalogue);
    remove(join(data, 'registry.sqlite'));
    const { url } = await repositoryServer(['Almagest']);
    expect(await kepler(['harvest', url, '--data', data])).toMatchObject({ code: 0 });
    await expect(community.start()).rejects.toThrow('registry.sqlite is missing');
  });
});

test('a cache that is put back has lost nothing, and one lost file is no missing part', async () => {
  const { community, file, cached, data } = await stoppedCommunity();
  const away = join(testFolder(), 'cache');
  renameSync(join(data, 'cache'), away);
  await expect(community.start()).rejects.toThrow('cache is missing');
  symlinkSync(away, join(data, 'cache'));
  await community.start();
  const { files } = (await community.hit('Rudolphine tables'))!;
  expect(await download(files[0].url)).toEqual(file.buffer);

  await community.stop();
  remove(join(data, cached));
  await community.start();
  await expect.poll(() => community.availability('Rudolphine tables')).toBe('offline');
});

test('a cache on a disk of its own takes copies', async () => {
  const memory = '/dev/shm';
  const [data, disk] = [
    testFolder(),
    mkdtempSync(join(existsSync(memory) ? memory : testFolder(), 'kepler-')),
  ];
  onTestFinished(() => remove(disk));
  symlinkSync(disk, join(data, 'cache'));
  const { file, cached } = await communityWithPaper({ data });
  expect(readFileSync(join(data, cached))).toEqual(file.buffer);
  expect(Object.keys(contentsOf(disk))).toHaveLength(1);
});

test.each(['arc', 'relay'])('a folder whose %s.jsonl is gone or empty is refused', async (role) => {
  const { community, data } = await stoppedCommunity();
  const path = join(data, `journal/${role}.jsonl`);
  truncateSync(path);
  await expect(community.start()).rejects.toThrow(`${path} is empty`);
  remove(path);
  const commands = [SERVE, ['backup', testFolder()], ['doctor']];
  await expectRefusals(data, commands, new RegExp(`${path} is missing.*accept-loss journal`, 's'));
  await kepler(['accept-loss', 'journal', '--data', data]);
  await community.start();
  expect(await community.titles()).toEqual(['Rudolphine tables']);
});

test('a relay and an Arc that share a folder each keep their own parts expected', async () => {
  const relay = await KeplerProcess.start(['relay']);
  onTestFinished(() => relay.dispose());
  const arc = await Community.start({ data: relay.data, relay: relay.url });
  await Promise.all([arc.stop(), relay.stop()]);
  for (const name of ['registry.sqlite', 'catalogue.sqlite']) remove(join(relay.data, name));
  await expectRefusals(relay.data, [['doctor']], /catalogue.sqlite is m.*registry.sqlite is m/s);
});

test('a server starts on what a harvest made, and on what a first start left when cut short', async () => {
  const [harvested, cutShort] = [testFolder(), testFolder()];
  await kepler(['harvest', (await repositoryServer(['Almagest'])).url, '--data', harvested]);
  expect(await (await Community.start({ data: harvested })).titles()).toEqual(['Almagest']);

  // With no file allowed to grow, the start fails at its first write.
  const limited = ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, KEPLER];
  for (const command of [['relay', '--port', '0'], SERVE]) {
    const { code, stderr } = await run('sh', [...limited, ...command, '--data', cutShort]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*the room on it\.\n$/)]);
  }
  expect(existsSync(join(cutShort, 'catalogue.sqlite'))).toBe(true);
  expect(await (await Community.start({ data: cutShort })).titles()).toEqual([]);
});

test('only a part that is gone can be given up, and only on a stopped server', async () => {
  const { community, data } = await stoppedCommunity();
  await expectRefusals(data, [['accept-loss', 'catalogue']], /has not lost its catalogue/);
  await expectRefusals(data, [['accept-loss', 'all']], /Allowed choices are cache/);
  await community.start();
  remove(join(data, 'cache'));
  const refusal = await kepler(['accept-loss', 'cache', '--data', data]);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining('Another Kepler') });

  await community.stop();
  const catalogue = join(data, 'catalogue.sqlite');
  remove(catalogue);
  await kepler(['accept-loss', 'cache', '--data', data]);
  await expect(community.start()).rejects.toThrow(`${catalogue} is missing`);
});

test('a marker that is damaged or from a newer release is refused', async () => {
  const { data } = await stoppedCommunity();
  const path = join(data, 'arc-parts.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"version":1', '"version":2'));
  await expectRefusals(data, [SERVE, ['doctor']], /arc-parts.json was written by a newer Kepler/);
  truncateSync(path, 9);
  await expectRefusals(data, [SERVE, ['doctor']], /arc-parts.json is damaged/);
});
