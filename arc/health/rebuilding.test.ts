import { statfsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { behindItsBack, harm, healthOf, runSql } from '../../e2e/support/damage.ts';
import { stockedCommunity, verdictOn } from '../../e2e/support/damage.ts';
import { paper } from '../../e2e/support/papers.ts';
import { contentAt, download, statusOf, textAt } from '../../e2e/support/portal.ts';
import { kepler, KeplerProcess, removeFolder, scratchFolder } from '../../e2e/support/server.ts';
import { ScriptedTab } from '../../e2e/support/scripted-tab.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) };
});

function derivedRows(path: string) {
  return behindItsBack(path, (database) =>
    [
      'SELECT * FROM files ORDER BY identifier, sha256',
      'SELECT * FROM texts',
      'SELECT * FROM read_totals',
      'SELECT * FROM record_counts',
      'SELECT * FROM copies',
      'SELECT * FROM words_config',
      'SELECT id FROM words_docsize',
      'SELECT record, work, local, date, title, facet_values, uncached, packed FROM facets ORDER BY record',
      'SELECT * FROM work_keys',
      'SELECT record, stem, initials, orcid, spelling FROM authorships',
      'SELECT id, hidden, datestamp, item FROM records',
      'SELECT type, name FROM sqlite_schema ORDER BY name',
    ].map((sql) => database.prepare(sql).all()),
  );
}

async function expectSoundFolder(data: string) {
  const target = scratchFolder();
  onTestFinished(() => removeFolder(target));
  const doctor = await kepler(['doctor', '--data', data, '--search', 'embedded']);
  expect(doctor.stdout).toContain('catalogue.sqlite is sound');
  expect(await kepler(['backup', target, '--data', data])).toMatchObject({ code: 0, stderr: '' });
  expect(verdictOn(join(target, 'catalogue.sqlite'))).toBe('ok');
}

// Damage that is `quiet` raises no error here, and is left to the routine check.
test.for([
  ['facets', 'stopped', 'table facets', 'btreeInitPage'],
  ['words_data', 'running', 'table words', 'btreeInitPage'],
  ['files', 'stopped', 'table files', 'btreeInitPage'],
  ['files_by_record', 'running', 'table files', 'btreeInitPage'],
  ['texts', 'quiet', 'table texts', 'btreeInitPage'],
  ['read_totals', 'running', 'table read_totals', 'btreeInitPage'],
  ['copies_by_hash', 'stopped', 'index copies_by_hash', 'btreeInitPage'],
  ['sqlite_autoindex_records_1', 'running', 'index sqlite_autoindex_records_1', 'btreeInitPage'],
  ['copies_by_hash + files + words_idx + texts', 'stopped', 'table files', 'btreeInitPage'],
  ['DROP TABLE facets', 'running', 'table facets', 'no such table'],
  ['DROP TABLE authorships', 'quiet', 'table authorships', 'no such table'],
  ['DELETE FROM work_keys', 'quiet', 'table work_keys', 'do not match'],
  ['DELETE FROM record_counts', 'quiet', 'table record_counts', 'do not match'],
  ['DROP TABLE words', 'stopped', 'table words', 'no such table'],
  ['DROP TABLE words_idx', 'stopped', 'table words', 'no such table'],
  ['DROP TABLE files', 'running', 'table files', 'no such table'],
  ['DROP TABLE texts', 'stopped', 'table texts', 'no such table'],
  ['DROP VIEW cached_files', 'running', 'view cached_files', 'no such view'],
  ['DROP INDEX records_by_work', 'quiet', 'index records_by_work', 'no such index'],
  ["UPDATE facets SET facet_values = '{x'", 'stopped', 'table facets', 'malformed JSON'],
  ["UPDATE facets SET facet_values = '[1]'", 'stopped', 'table facets', 'lists of values'],
  ["UPDATE facets SET packed = x'00'", 'stopped', 'table facets', 'packed'],
  ['UPDATE facets SET record = record << 40', 'stopped', 'table facets', 'do not match'],
  ["UPDATE words_data SET block = x'ffffffffffff'", 'stopped', 'table words', 'fts5: corrupt'],
  ['UPDATE words_config SET v = 99', 'stopped', 'table words', 'invalid fts5 file format'],
  ['DELETE FROM words WHERE rowid = 1', 'quiet', 'table words', 'do not match'],
  ['UPDATE read_totals SET count = 7', 'quiet', 'table read_totals', 'do not match'],
  ["UPDATE files SET sha256 = 'x'", 'quiet', 'table files', 'lacks a file'],
])(
  'what is derived is rebuilt whole, and the log says why: %s (%s)',
  async ([how, when, what, why]) => {
    const { community, catalogue, page, fileUrl, file, cached } = await stockedCommunity();
    const before = { rows: derivedRows(catalogue), cache: cached() };
    if (when === 'stopped') await community.stop();
    harm(catalogue, how);
    if (when === 'stopped') await community.start();
    if (when === 'quiet') await community.arc.health.check();

    const statuses = new Set<number>();
    const addresses = [page, `${community.url}/`, `${community.url}/search?q=somnium`];
    await expect
      .poll(async () => {
        const now = await Promise.all(addresses.map((address) => statusOf(address)));
        for (const status of now) statuses.add(status);
        return now;
      })
      .toEqual([200, 200, 200]);
    expect([200, 503]).toEqual(expect.arrayContaining([...statuses]));
    await expect.poll(() => community.logged.length).toBeGreaterThan(0);
    await expect.poll(() => derivedRows(catalogue)).toEqual(before.rows);
    await expect.poll(() => verdictOn(catalogue)).toBe('ok');

    expect(await community.titles()).toEqual(['Somnium']);
    expect(await community.titles('Levania')).toEqual(['Somnium']);
    expect(await community.titles('Hidden')).toEqual([]);
    expect((await download(fileUrl)).equals(file)).toBe(true);
    expect(cached()).toEqual(before.cache);
    expect(await healthOf(community)).toEqual({ status: 200, ready: true });
    const lines = community.logged.map(({ msg }) => msg);
    expect(lines).toHaveLength(how.split(' + ').length);
    expect(lines).toContainEqual(expect.stringMatching(`${what} is damaged \\(.*${why}.*rebuilt`));
  },
);

test('copies whose claims have vanished are not set aside by the next start', async () => {
  const { community, catalogue, fileUrl, file, cached } = await stockedCommunity();
  const before = { rows: derivedRows(catalogue), cache: cached() };
  await community.stop();
  runSql(catalogue, 'DELETE FROM files');
  await community.start();
  await community.arc.cache.sweep(new AbortController().signal);
  expect({ rows: derivedRows(catalogue), cache: cached() }).toEqual(before);
  expect((await download(fileUrl)).equals(file)).toBe(true);
});

test('without room for a second copy the catalogue is mended in place, and compacted later', async () => {
  const { community, catalogue } = await stockedCommunity();
  vi.mocked(statfsSync).mockReturnValue(Object.assign(statfsSync(catalogue), { bavail: 1 }));
  onTestFinished(() => void vi.mocked(statfsSync).mockReset());
  harm(catalogue, 'words_data');
  await community.arc.health.check();
  await expect.poll(() => community.titles('Levania')).toEqual(['Somnium']);
  expect(verdictOn(catalogue)).toContain('never used');
  expect(await healthOf(community)).toEqual({ status: 200, ready: true });
  await expectSoundFolder(community.data);

  vi.mocked(statfsSync).mockReset();
  await community.restart();
  expect(verdictOn(catalogue)).toBe('ok');
});

test('a rebuild that fails is reported, and succeeds once there is room', async () => {
  const { community, catalogue } = await stockedCommunity();
  const { database, health } = community.arc;
  harm(catalogue, 'facets');
  database.exec(`PRAGMA max_page_count = ${database.number('PRAGMA page_count')}`);
  runSql(catalogue, 'CREATE TABLE filler (bytes)');
  while (database.number('PRAGMA freelist_count') > 0)
    runSql(catalogue, 'INSERT INTO filler VALUES (zeroblob(8000))');
  await health.check();
  const cause = "The catalogue's table facets is damaged.";
  expect(await healthOf(community)).toEqual({ status: 503, ready: false, cause });
  expect(community.logged.at(-1)?.msg).toContain('disk is full');
  expect(await statusOf(`${community.url}/`)).toBe(503);

  database.exec('PRAGMA max_page_count = 1000000');
  await health.check();
  await expect.poll(() => community.titles()).toEqual(['Somnium']);
  expect(await healthOf(community)).toEqual({ status: 200, ready: true });
});

test('while search is rebuilt it says so and the rest goes on, and a kill only pauses it', async () => {
  const server = await KeplerProcess.start();
  onTestFinished(() => server.dispose());
  const catalogue = join(server.data, 'catalogue.sqlite');
  const tab = await (await ScriptedTab.create(server.url)).connect();
  const titles = ['First moon', 'Second moon', 'Third moon'];
  await tab.put(...titles.map((title) => paper(title)));
  await expect.poll(() => server.titles('moon')).toEqual(titles);
  const { url } = (await server.hit('Third moon'))!;
  tab.disconnect();

  // The rebuild cannot commit its end, and so lasts until the kill.
  runSql(
    catalogue,
    `CREATE TRIGGER stall BEFORE DELETE ON facts WHEN old.name = 'refill-search'
     BEGIN SELECT RAISE(ABORT, 'stalled'); END`,
  );
  harm(catalogue, 'words_data');
  // No reader asks: the routine check after a start finds it.
  await expect.poll(() => server.output).toContain('stalled');
  for (const path of ['/', '/search?q=moon', '/api/search?q=moon']) {
    const { status, headers } = await fetch(server.url + path);
    expect([status, headers.get('retry-after')]).toEqual([503, '30']);
  }
  expect(await contentAt(`${server.url}/search?q=moon`)).toContain('Search is not available');
  const refusal = await fetch(`${server.url}/api/search?q=moon`);
  expect(refusal.headers.get('access-control-allow-origin')).toBe('*');
  expect(await refusal.json()).toEqual({ error: expect.stringContaining('index') });
  expect(await contentAt(url)).toContain('Third moon');
  expect(await textAt(`${server.url}/oai?verb=ListRecords&metadataPrefix=oai_dc`)).toContain(
    'Third moon',
  );
  expect(await healthOf(server)).toEqual({ status: 200, ready: true });
  await expectSoundFolder(server.data);

  await server.stop('SIGKILL');
  runSql(catalogue, 'DROP TRIGGER stall');
  await server.start();
  await expect.poll(() => server.titles('moon')).toEqual(titles);
  await expectSoundFolder(server.data);
});
