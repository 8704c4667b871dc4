import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import Sqlite from '../../core/sqlite.ts';
import { DAY } from '../../core/time.ts';
import { noFigures, sumOf } from '../../core/usage/figures.ts';
import { Community } from '../../e2e/support/community.ts';
import { dataFile, withdrawn } from '../../e2e/support/papers.ts';
import { browserOf, download, statusOf } from '../../e2e/support/portal.ts';
import { Sessions } from './sessions.ts';

const EVER = { from: '1970-01', until: '2199-12' };

async function setUp(settings: Community['settings'] = {}) {
  const community = await Community.create(settings);
  onTestFinished(() => community.dispose());
  // Just past a full hour, so that no session ends in the middle of a test.
  community.skew = 3660 - (Math.floor(Date.now() / 1000) % 3600);
  await community.start();
  const tab = await community.archivelet();
  const files = [dataFile('a.pdf'), dataFile('b.csv')];
  const item = await tab.publish('Tides', files, { caching: 'popular' });
  await expect.poll(() => community.availability('Tides')).toBe('live');
  const { url: page, key, files: offered } = (await community.hit('Tides'))!;
  const figures = () => {
    community.arc.counter.flush();
    return sumOf(community.arc.usage.usedRecords(EVER, 0, 10));
  };
  const [pdf, csv] = offered.map(({ url }) => url);
  return { community, tab, item, key, page, pdf, csv, direct: tab.fileUrl(files[0]), figures };
}

test('a series of double clicks counts once, and a session ends with the hour', () => {
  const sessions = new Sessions();
  const at = (time, target = 'a', reader = 'Ada', record = 1) =>
    Object.entries(sessions.note(reader, record, target, target !== 'page', time))
      .flatMap(([name, isFirst]) => (isFirst ? [name] : []))
      .join(' ');
  expect(at(0, 'page')).toBe('click visit today');
  expect([at(1), at(31), at(61), at(92)]).toEqual(['click read today', '', '', 'click']);
  expect(at(93, 'b')).toBe('click today');
  expect([at(94, 'a', 'Bob'), at(94, 'a', 'Ada', 2)]).toEqual(
    Array(2).fill('click visit read today'),
  );
  expect([at(3590), at(3610), at(3650)]).toEqual(['click', '', 'click visit read']);
  expect(at(DAY)).toBe('click visit read today');
});

test('past its bound, the memory of readers forgets the oldest', () => {
  const sessions = new Sessions(10);
  for (let n = 0; n < 10; n++) sessions.note(`${n}`, 1, 'a', true, 0);
  expect(['9', '0'].map((who) => sessions.note(who, 1, 'a', true, 0).click)).toEqual([false, true]);
});

test('robots, HEAD, prefetches and ranges count for nothing, and make nothing popular', async () => {
  const { community, tab, item, page, pdf, direct, figures } = await setUp({ popularReads: 1 });
  const headers = browserOf('Ada');
  for (const url of [page, pdf, direct]) {
    for (const robot of ['Googlebot/2.1', 'node', ''])
      expect(await statusOf(url, { headers: { 'user-agent': robot } })).toBe(200);
    await statusOf(url, { method: 'HEAD', headers });
    await statusOf(url, { headers: { ...headers, 'sec-purpose': 'prefetch' } });
    await statusOf(url, { headers: { ...headers, range: 'bytes=100-' } });
    expect(await statusOf(url.replace(/(records|files)\//, '$1/0'), { headers })).toBe(404);
  }
  expect(await tab.receipt(item.id)).toMatchObject({ reads: 0, copies: [{ state: 'none' }, {}] });
  expect(figures()).toEqual(noFigures());

  await download(pdf);
  await expect.poll(() => community.arc.cache.bytes).toBe(1000);
  expect(figures()).toMatchObject({ downloads: 1, reads: 1 });
});

test('views and downloads count by session, and only the owner gets the series', async () => {
  const { community, tab, item, page, pdf, csv, direct, figures } = await setUp({
    trustProxy: ['127.0.0.1'],
  });
  for (const url of [page, page, `${page}-v1`, pdf, direct, csv]) await download(url, 'Ada');
  await tab.receipt(item.id);
  expect(figures()).toEqual({ views: 2, downloads: 2, visits: 1, reads: 1, unfiltered: 0 });

  const again = { ...browserOf('Ada'), 'if-none-match': '*' };
  for (const seconds of [60, 3600, 3600]) {
    community.skew += seconds;
    expect(await statusOf(pdf, { headers: again })).toBe(304);
  }
  expect(figures()).toMatchObject({ downloads: 5, visits: 3, reads: 3 });
  // Three reads, but not three readers.
  expect(await tab.receipt(item.id)).toMatchObject({ reads: 3, copies: [{ state: 'none' }, {}] });

  await statusOf(direct, { headers: { ...again, 'x-forwarded-for': '192.0.2.7' } });
  await expect.poll(figures).toMatchObject({ downloads: 6, reads: 4 });
  const { usage } = (await tab.receipt(item.id))!;
  expect(usage!.reduce((sum, [, , downloads]) => sum + downloads, 0)).toBe(6);
  expect(await (await community.archivelet('Bob')).receipt(item.id)).toBeUndefined();
  expect(JSON.stringify(community.logged)).not.toMatch(/192\.0\.2|Mozilla/);
});

test('a crawl is stored in a few writes, and a stop loses none of it', async () => {
  const { community, page, figures } = await setUp();
  const writes = vi.spyOn(community.arc.database, 'unlessBusy');
  const started = performance.now();
  for (let n = 0; n < 100; n++) await download(page, `${n}`);
  expect(writes.mock.calls.length).toBeLessThan(12 + (performance.now() - started) / 2000);
  await community.restart();
  expect(figures()).toMatchObject({ views: 100, visits: 100 });
});

test('while the catalogue is locked or full, readers are served and their counts wait', async () => {
  const { community, pdf, figures } = await setUp();
  const { database, counter } = community.arc;
  const other = new Sqlite(join(community.data, 'catalogue.sqlite'));
  other.exec('BEGIN IMMEDIATE');
  await download(pdf, 'Ada');
  expect(figures().downloads).toBe(0);
  other.close();

  database.exec(`CREATE TEMP TRIGGER no_room BEFORE INSERT ON reads BEGIN
    SELECT RAISE(ABORT, 'database or disk is full'); END`);
  await download(pdf, 'Bob');
  expect([figures().downloads, figures().downloads, counter.readsOf(1)]).toEqual([0, 0, 2]);
  expect(community.logged.filter(({ msg }) => msg.includes('usage'))).toHaveLength(1);
  database.exec('DROP TRIGGER no_room');
  await expect.poll(() => community.arc.usage.readsOf(1)).toBe(2);
  expect(figures().downloads).toBe(2);
});

test('what waits for a record that has gone is dropped, so no erased figure comes back', async () => {
  const { community, tab, item, key, figures } = await setUp();
  await tab.put(withdrawn(item));
  await expect.poll(() => community.titles()).toEqual([]);
  community.arc.counter.view('a reader', community.arc.records.byKey(key)!, key);
  expect(figures()).toEqual(noFigures());
});
