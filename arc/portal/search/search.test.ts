import fc from 'fast-check';
import { expect, test } from 'vitest';
import { personNamed } from '../../../core/metadata/metadata.ts';
import { Community } from '../../../e2e/support/community.ts';
import { paper } from '../../../e2e/support/papers.ts';
import { contentAt, textAt } from '../../../e2e/support/portal.ts';
import { stock } from '../../../e2e/support/stock.ts';
import { barsOf } from './histogram.ts';
import { searchPath, stateOf } from '../query/state.ts';

const canonical = (query) => decodeURIComponent(searchPath(stateOf(new URLSearchParams(query))));

test.each([
  ['q=a&type=&from=&sort=best&colour=red', '/search?q=a'],
  ['from=2020&to=1999&readable=on', '/search?from=1999&to=2020&readable=1'],
  ['year=２０２０&type=book&type=book', '/search?type=book&from=2020&to=2020'],
  ['q=a&phrase=b "c&titled=d e&by="f g"', '/search?q=a+"b+c"+title:d+title:e+author:"f+g"'],
  ['by=Lei Li; Noether, Emmy', '/search?q=author:"Lei+Li"+author:"Noether,+Emmy"'],
  ['q=a OR b&titled=c OR d', '/search?q=(a+OR+b)+title:(c+OR+d)'],
  ['by=Lei Li OR Hersch*', '/search?q=author:("Lei+Li"+OR+Hersch*)'],
  ['year=none&year=2020', '/search?from=2020&to=2020&year=none'],
])('%s is the search %s', (query, expected) => {
  expect(canonical(query)).toBe(expected);
});

test('a histogram keeps gaps, and spans centuries in few bars', () => {
  const bars = (...years) => barsOf(years.map((value) => ({ value, count: 2, chosen: false })));
  expect(bars('2020', 'none', '2018').map(({ count }) => count)).toEqual([2, 0, 2]);
  const wide = bars('1609', '1619', '2024');
  expect([wide.length, wide[0], wide.at(-1)]).toEqual([
    22,
    { from: 1609, to: 1619, count: 4 },
    { from: 2020, to: 2024, count: 2 },
  ]);
});

test('results say why and where a paper was found, and no hits lead on', async () => {
  const community = await Community.start();
  await stock(community);
  const page = (query) => contentAt(`${community.url}/search?${query}`);

  const hit = await page('q=zeugma+poincare');
  expect(hit).toContain('Ada Lovelace, Henri [Poincaré] In the full text Mars is a [zeugma] among');
  expect(hit).toMatch(/Sources: Ada Lovelace\s*Repository \d+/);
  expect(await page('q=神经网络')).toContain('彗星轨道的[神经网络]模型');
  expect(await page('q=comet')).not.toMatch(/offline|online/i);
  expect(await page('q=comet&author=caroline+herschel')).toMatch(
    /5 records.*Edmond Halley 20 Caroline Herschel \(chosen\) 5/,
  );
  expect((await page('q=comet&page=99')).match(/, note \d/g)).toHaveLength(5);

  expect(await page('q=comet+xylophone')).toMatch(/25 records.*Not every result has all/);
  expect(await page('q=comet+xylophone&match=all')).toContain('comet xylophone 25 records');
  expect(await page('q="orbits+comet"')).toContain('orbits comet 25 records');
  expect(await page('q=Eliptical')).toMatch(
    /Showing results for “elliptical”.*instead for “Eliptical”/,
  );
  expect(await page('q=Eliptical&match=typed')).toContain('Nothing matches');
  expect(await page('q=comet&readable=1')).toContain('without filters 25 records');
  expect(await textAt(`${community.url}/search?q=comet`)).toContain('content="noindex"');
});

test('the author box finds a name within one author', async () => {
  const community = await Community.start();
  const by = (title, ...names) => paper({ title, creators: names.map(personNamed) });
  const tab = await community.archivelet();
  await tab.put(by('Hers', 'Li, Lei'), by('Theirs', 'Lei Zhang', 'Wei Li'));
  await expect.poll(() => community.titles()).toHaveLength(2);
  const found = async (names) =>
    (await contentAt(`${community.url}/search?by=${names}`)).match(/Hers|Theirs/g);
  expect(await found('Lei Li')).toEqual(['Hers']);
  expect(await found('Wei Li and Lei Zhang')).toEqual(['Theirs']);
});

test('no query and no parameter gives an error page', async () => {
  const community = await Community.start({ maxRequests: 10_000 });
  const { key, tab } = await stock(community);
  const paths =
    `/ /search /search/advanced /search/suggestions /api/search /feed /archivelets /repositories
    /subjects /years/2019 /records/${key} /archivelets/${tab.identity.id} /language/zh`.split(
      /\s+/,
    );
  const names =
    `q q q phrase titled by about source author subject type language licence year from to
    readable local match format sort page size facets view name id back __proto__ constructor`.split(
      /\s+/,
    );
  const pieces =
    String.raw`" ' * ( ) [ \ $ - : ^ + % %00 %ff %ED%A0%80 %0D%0A %20 NEAR AND title: author: zeugma
    comet 0 -1 1e999 2.5 99999999999999999999 NaN __proto__ constructor all year none 10.1000/ %E7%BD%91`.split(
      /\s+/,
    );
  const value = fc.oneof(
    fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((some) => some.join('')),
    fc.string({ unit: 'binary' }).map(encodeURIComponent),
    fc.constantFrom(...pieces).map((piece) => `${piece}+`.repeat(100)),
  );
  const query = fc.array(fc.tuple(fc.constantFrom(...names), value), {
    minLength: 1,
    maxLength: 5,
  });
  const header = fc.constantFrom('en', 'zh-CN,zh;q=0.9', '*', 'x;q=y,,;', '');
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...paths), query, header, async (path, pairs, language) => {
      const url = `${community.url}${path}?${pairs.map((pair) => pair.join('=')).join('&')}`;
      const response = await fetch(url, { headers: { 'accept-language': language } });
      await response.text();
      expect([response.status, new URL(response.url).origin]).toEqual([200, community.url]);
    }),
    { seed: 1619, numRuns: 600 },
  );
  expect(community.logged).toEqual([]);
});
