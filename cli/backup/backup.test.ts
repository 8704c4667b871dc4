import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Community } from '../../e2e/support/community.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { communityWithPaper, contentsOf, testFolder } from '../../e2e/support/operator.ts';
import { dataFile, edited, entryOf, sha256Of, withdrawn } from '../../e2e/support/papers.ts';
import { download } from '../../e2e/support/portal.ts';
import { kepler, removeFolder } from '../../e2e/support/server.ts';
import { lacks, startMeilisearch } from '../../e2e/support/tools.ts';
import { DatabaseReader } from '../data-folder/database-reader.ts';
import { cachedFiles } from '../data-folder/databases.ts';
import { backup as startBackup } from './backup.ts';

async function backUp({ data }: Community) {
  const backup = join(testFolder(), 'backup');
  expect(await kepler(['backup', backup, '--data', data])).toMatchObject({ code: 0, stderr: '' });
  return backup;
}

async function loseAllAndRestore(community: Community, backup: string) {
  await community.stop();
  removeFolder(community.data);
  expect(await kepler(['restore', backup, '--data', community.data])).toMatchObject({ code: 0 });
  await community.start();
}

test('a restored server has the same records, files, URLs, authors and administrator', async () => {
  const { community, ada, file, cached } = await communityWithPaper();
  await kepler(['harvest', (await repositoryServer(['Almagest'])).url, '--data', community.data]);
  const [before, secret] = [await community.search(), community.arc.adminSecret.read()];
  const backup = await backUp(community);
  expect(Object.keys(contentsOf(backup)).toSorted()).toEqual([
    'admin-secret',
    cached,
    'catalogue.sqlite',
    'journal/arc.jsonl',
    'journal/relay.jsonl',
    'kepler-backup.json',
    'registry.sqlite',
  ]);
  for (const name of ['.', ...readdirSync(backup, { recursive: true, encoding: 'utf8' })]) {
    expect(statSync(join(backup, name)).mode & 0o077, name).toBe(0);
  }

  community.settings.admission = 'invitation';
  await loseAllAndRestore(community, backup);
  expect(await community.search()).toEqual({ ...before, total: 2 });
  expect(await download((await community.hit('Rudolphine tables'))!.files[0].url)).toEqual(
    file.buffer,
  );
  expect(community.arc.adminSecret.read()).toBe(secret);
  await ada.connect();
  await ada.publish('Somnium');
  await expect.poll(() => community.titles('Somnium')).toHaveLength(1);
});

test('a harvester that saw later changes is sent what the restored server holds', async () => {
  const { community, ada, paper } = await communityWithPaper();
  const backup = await backUp(community);
  await ada.put(edited(paper, {}, 'Revised tables'));
  const newer = await ada.publish('Somnium');
  await expect.poll(() => community.titles()).toEqual(['Revised tables', 'Somnium']);
  const list = async (more = '') =>
    String(await download(`${community.url}/oai?verb=ListRecords&metadataPrefix=oai_dc${more}`));
  community.skew = 3600;
  const [, from] = /<responseDate>(.*?)</.exec(await list())!;

  await loseAllAndRestore(community, backup);
  expect(await list(`&from=${from}`)).toContain('Rudolphine tables');
  await ada.put(withdrawn(newer));
  await ada.connect();
  await expect.poll(() => list(`&from=${from}`)).toContain('Revised tables');
  expect(await list(`&from=${from}`)).toContain('status="deleted"');

  community.skew = 7200;
  const [, later] = /<responseDate>(.*?)</.exec(await list())!;
  await community.restart();
  expect(await list(`&from=${later}`)).toContain('noRecordsMatch');
});

test.skipIf(lacks('meilisearch'))(
  'an outside Meilisearch with a later state is not trusted',
  async () => {
    const meilisearch = await startMeilisearch(testFolder());
    onTestFinished(() => meilisearch.stop());
    const env = { MEILI_URL: meilisearch.url, MEILI_MASTER_KEY: meilisearch.key };
    const { community, ada, paper } = await communityWithPaper({ search: 'meilisearch' }, env);
    const found = { engine: 'meilisearch', total: 1 };
    await expect.poll(() => community.search('Rudolphime')).toMatchObject(found);
    const backup = await backUp(community);
    await ada.put(edited(paper, {}, 'Harmonices mundi'));
    await expect.poll(() => community.search('Harmonises')).toMatchObject(found);

    await loseAllAndRestore(community, backup);
    await expect.poll(() => community.search('Rudolphime')).toMatchObject(found);
    expect(await community.search('Harmonices')).toMatchObject({ ...found, total: 0 });
  },
);

test('while copies come and go and a harvest writes, a backup has exactly the files it names', async () => {
  const { community, ada } = await communityWithPaper({ maxRequests: 1e6 });
  const source = await repositoryServer(Array.from({ length: 400 }, (_, n) => `Paper ${n}`));
  const harvest = kepler(['harvest', source.url, '--data', community.data]);
  const done = new AbortController();
  const churn = (async () => {
    const standing = [];
    for (let n = 0; !done.signal.aborted; n++) {
      const paper = await ada.publish(`Note ${n}`, [dataFile(`${n}.dat`, 200_000)]);
      await expect.poll(() => ada.copyState(paper.id), { interval: 5 }).toBe('held');
      if (standing.push(paper) > 3) await ada.put(withdrawn(standing.shift()!));
    }
  })();
  for (let round = 0; round < 3; round++) {
    const backup = await backUp(community);
    const files = Object.entries(contentsOf(join(backup, 'cache')));
    const named = cachedFiles(new DatabaseReader(backup)).map(({ sha256 }) => [sha256, sha256]);
    expect(files.map(([path, hash]) => [basename(path), hash])).toEqual(named);
    expect(named.length).toBeGreaterThan(1);
  }
  done.abort();
  await Promise.all([churn, harvest]);
});

test('a file that goes just after the catalogue was copied leaves no record without it', async () => {
  const { community, ada, paper, cached } = await communityWithPaper();
  const backup = testFolder();
  // It copies the catalogue before it first waits.
  const running = startBackup(backup, community.data);
  expect(cachedFiles(new DatabaseReader(join(backup, 'UNFINISHED')))).toHaveLength(1);
  community.arc.ingest.accept(ada.identity.id, [withdrawn(paper)], () => {});
  expect(existsSync(join(community.data, cached))).toBe(false);
  await running;
  await loseAllAndRestore(community, backup);
  expect(await community.titles()).toEqual([]);
});

test('a damaged cached file is left out, and the restored server copies it again', async () => {
  const { community, ada, file, paper, cached } = await communityWithPaper();
  ada.disconnect();
  truncateSync(join(community.data, cached), 10);
  const backup = testFolder();
  const { code, stderr } = await kepler(['backup', backup, '--data', community.data]);
  expect([code, stderr]).toEqual([0, expect.stringContaining(entryOf(file).sha256)]);
  await loseAllAndRestore(community, backup);
  expect(await community.availability('Rudolphine tables')).toBe('offline');
  await ada.connect();
  await expect.poll(() => ada.copyState(paper.id)).toBe('held');
});

test('a damaged, unfinished or newer backup restores nothing', async () => {
  const { community, cached } = await communityWithPaper();
  const whole = await backUp(community);
  const manifest = readFileSync(join(whole, 'kepler-backup.json'), 'utf8');
  const write = (text: string | Buffer) => (path: string) => writeFileSync(path, text);
  const faults: [string, (path: string) => void, string][] = [
    [cached, write('other bytes'), 'is not as it was saved'],
    [cached, rmSync, 'is missing'],
    ['catalogue.sqlite', (path) => truncateSync(path, 4096), 'is not as it was saved'],
    ['UNFINISHED', mkdirSync, 'never finished'],
    ['kepler-backup.json', rmSync, 'is not a folder that'],
    ['kepler-backup.json', write(manifest.slice(0, 90)), 'cannot be read'],
    ['kepler-backup.json', write(manifest.replace('admin-', '../')), 'cannot be read'],
    ['kepler-backup.json', write(manifest.replace('"version": 2', '"version": 3')), 'newer Kepler'],
  ];
  for (const [name, spoil, message] of faults) {
    const [backup, data] = [testFolder(), join(testFolder(), 'data')];
    cpSync(whole, backup, { recursive: true });
    spoil(join(backup, name));
    const { code, stderr } = await kepler(['restore', backup, '--data', data]);
    expect([code, stderr, existsSync(data)]).toEqual([1, expect.stringContaining(message), false]);
  }

  const path = join(whole, 'registry.sqlite');
  const newer = readFileSync(path);
  const saved = sha256Of(newer);
  // SQLite keeps user_version here.
  newer.writeUInt32BE(999, 60);
  writeFileSync(path, newer);
  writeFileSync(join(whole, 'kepler-backup.json'), manifest.replace(saved, sha256Of(newer)));
  const empty = testFolder();
  expect((await kepler(['restore', whole, '--data', empty])).stderr).toContain('newer Kepler');
  expect(readdirSync(empty)).toEqual([]);
});

test('no command writes over what is there, or takes a backup for a data folder', async () => {
  const { community } = await communityWithPaper();
  await community.stop();
  const { data } = community;
  const [backup, untouched, unfinished] = [await backUp(community), contentsOf(data), testFolder()];
  const saved = contentsOf(backup);
  mkdirSync(join(unfinished, 'UNFINISHED'));
  const serve = ['serve', '--port', '0', '--search', 'embedded', '--data'];
  for (const [message, ...args] of [
    ['is not empty', 'restore', backup, '--data', data],
    ['is not empty', 'backup', backup, '--data', data],
    ['outside the data folder', 'backup', join(data, 'cache/backup'), '--data', data],
    ['has no Kepler data', 'backup', testFolder(), '--data', testFolder()],
    ['ENOTDIR', 'backup', join(backup, 'admin-secret'), '--data', data],
    ['is a backup', ...serve, backup],
    ['has not finished', ...serve, unfinished],
  ]) {
    const stderr = expect.stringMatching(new RegExp(`^error: .*${message}.*\n$`));
    expect(await kepler(args)).toMatchObject({ code: 1, stderr });
  }
  expect([contentsOf(data), contentsOf(backup)]).toEqual([untouched, saved]);
});
