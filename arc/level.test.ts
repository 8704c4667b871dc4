import { expect, onTestFinished, test, vi } from 'vitest';
import { Administrator } from '../e2e/support/administrator.ts';
import { Community } from '../e2e/support/community.ts';
import { levelPages } from '../e2e/support/level-pages.ts';
import { browserOf, statusOf, textAt } from '../e2e/support/portal.ts';
import { stock } from '../e2e/support/stock.ts';
import { Database } from './catalogue/database.ts';

/** The tables with a row or more for each record, of whatever source. */
const LARGE = '(records|originals|facets|authorships|work_keys)';
const SCAN = new RegExp(`^SCAN ${LARGE}\\b`);
/** A source or a type may have most of the records. */
const WIDE_SEARCH = new RegExp(`^SEARCH ${LARGE} .*\\((source=|type=|datestamp>)`);
const ONLY_OWN = /records_local/;

/** The statements that this thread runs from now on. */
function watchStatements() {
  const spies = (['run', 'get', 'all', 'rows'] as const).map((method) =>
    vi.spyOn(Database.prototype, method),
  );
  onTestFinished(() => void vi.restoreAllMocks());
  return () => new Map(spies.flatMap(({ mock }) => mock.calls).map(([sql, ...all]) => [sql, all]));
}

test('no start, routine or page reads every record, and what is kept instead stays true', async () => {
  const community = await Community.start();
  const { tab, key } = await stock(community);
  tab.disconnect();
  await community.stop();
  const statements = watchStatements();
  await community.start();
  const { cookie } = await Administrator.signIn(community);
  for (const path of Object.values(await levelPages(community)))
    expect(await statusOf(community.url + path, { headers: { cookie } }), path).toBe(200);

  const { database, directory, records, moderation, search } = community.arc;
  const growing = [...statements()].filter(([sql, parameters]) =>
    database
      .all<{ detail: string }>(`EXPLAIN QUERY PLAN ${sql}`, ...parameters)
      .some(({ detail }) => {
        const isWide = WIDE_SEARCH.test(detail) && !ONLY_OWN.test(detail);
        return SCAN.test(detail) || (isWide && !/\b(LIMIT|EXISTS)\b/.test(sql));
      }),
  );
  expect(growing.map(([sql]) => sql)).toEqual([]);

  const home = () => textAt(community.url, browserOf('a reader'));
  expect(await home()).toContain(key);
  expect(await textAt(community.url, { 'accept-language': 'zh' })).toContain('lang="zh');
  const find = vi.spyOn(search, 'find');
  // The clock is noted every ten seconds, which counts as a change.
  await expect.poll(async () => (find.mockClear(), await home(), find.mock.calls)).toEqual([]);

  expect([directory.recordCount(), directory.localRecordCount()]).toEqual([29, 1]);
  moderation.takeDown(key, 'Libel');
  expect(await home()).not.toContain(key);
  expect([directory.recordCount(), directory.localRecordCount()]).toEqual([28, 0]);
  const all = { from: 0, until: Number.MAX_SAFE_INTEGER };
  expect(await records.countInRange(all)).toBe(29);
  expect(await records.countInRange({ ...all, only: { type: 'thesis' } })).toBe(13);
});
