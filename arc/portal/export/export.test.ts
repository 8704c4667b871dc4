import { expect, test } from 'vitest';
import { detectFormat } from '../../../core/bibliography/detect.ts';
import { readBibliography } from '../../../core/bibliography/read.ts';
import { listWriter } from '../../../core/bibliography/write.ts';
import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { Community } from '../../../e2e/support/community.ts';
import { paper } from '../../../e2e/support/papers.ts';
import { contentAt, statusOf, textAt } from '../../../e2e/support/portal.ts';
import { listStream } from './list-stream.ts';
import { MOST_EXPORTED } from './formats.ts';

const EXTENSIONS = ['bib', 'ris', 'csv', 'json'];

async function communityWith(count: number, describe: (n: number) => object) {
  const community = await Community.start();
  community.arc.sources.note({ id: 'ada', name: 'Ada', lastSeen: 0 });
  const add = () =>
    community.arc.ingest.accept(
      'ada',
      Array.from({ length: count }, (_, n) => paper(describe(n))),
    );
  return { community, add };
}

async function titlesIn(url: string) {
  const text = await textAt(url);
  const { entries } = readBibliography(detectFormat(new URL(url).pathname, text), text);
  return entries.map(({ metadata }) => metadata.title);
}

test('each format has the hits of its search, in their order and past the first page', async () => {
  const { community, add } = await communityWith(150, (n) => ({
    title: `${n % 5 ? 'Spring tides' : 'Moons'} ${'and more '.repeat(n % 7)}${n}`,
    date: String(2000 + (n % 20)),
  }));
  add();
  for (const query of ['q=spring+tides', 'q=tides&from=2005&sort=oldest']) {
    const pages = [1, 2].map((page) =>
      textAt(`${community.url}/api/search?${query}&size=100&page=${page}`),
    );
    const titles = (await Promise.all(pages)).flatMap((text) =>
      JSON.parse(text).hits.map(({ title }) => title),
    );
    expect(titles.length).toBeGreaterThan(20);
    for (const extension of EXTENSIONS) {
      expect(await titlesIn(`${community.url}/search.${extension}?${query}&page=2`)).toEqual(
        titles,
      );
    }
  }
  expect(JSON.parse(await textAt(`${community.url}/search.json?q=absent`))).toEqual([]);
  const keys = (await textAt(`${community.url}/search.bib`)).match(/^@.*/gm);
  expect(new Set(keys).size).toBe(150);
  expect(await contentAt(`${community.url}/search?q=tides`)).toContain('Download all 120 results');
  expect(await textAt(`${community.url}/search?q=tides`)).toContain(
    'href="/search.csv?q=tides" rel="nofollow"',
  );
});

test('an own field leaves the downloads when it is hidden', async () => {
  const { community, add } = await communityWith(1, () => ({
    title: 'Tides',
    extra: { room: 'Attic' },
  }));
  const ask = (need) => {
    const room = { id: 'room', label: 'Room', kind: 'text', choices: [], types: [], need };
    community.arc.community.setProfile({ ...DEFAULT_PROFILE, extraFields: [room] });
    return Promise.all(EXTENSIONS.map((one) => textAt(`${community.url}/search.${one}`)));
  };
  await ask('optional');
  add();
  for (const text of await ask('optional')) expect(text).toContain('Attic');
  for (const text of await ask('hidden')) expect(text).toMatch(/^(?![^]*(Attic|room))[^]*Tides/);
});

test('a record that is taken down during a download is not in it', async () => {
  const { community, add } = await communityWith(30, (n) => ({
    title: `Tides ${n}`,
    abstract: 'ebb '.repeat(5000),
  }));
  add();
  const { ids } = await community.arc.search.findIds({ text: '', limit: 30 });
  const last = community.arc.records.byId(ids.at(-1));
  const context = { ...community.arc, publicUrl: community.url };
  let text = '';
  for await (const chunk of listStream(context, ids, listWriter('ris'))) {
    if (!text) community.arc.moderation.takeDown(last.key, 'Libel');
    text += chunk;
  }
  expect(text.match(/^TY/gm)).toHaveLength(29);
  expect(text).not.toContain(last.key);
});

test('a list over the limit is cut, and its page, file name and headers say so', async () => {
  const { community, add } = await communityWith(MOST_EXPORTED + 1, (n) => ({ title: `T${n}` }));
  add();
  const response = await fetch(`${community.url}/search.ris`);
  expect((await response.text()).match(/^TY/gm)).toHaveLength(10_000);
  expect(response.headers.get('x-total-count')).toBe('10001');
  expect(response.headers.get('content-disposition')).toContain('search-first-10000-of-10001.ris');
  expect(await contentAt(`${community.url}/search`)).toContain('Download the first 10,000 results');
});

test('a result page leads Zotero to each hit’s RIS, by unAPI', async () => {
  const { community, add } = await communityWith(3, (n) => ({ title: `Tides ${n}` }));
  add();
  const page = await textAt(`${community.url}/search?q=tides`);
  const [, server] = /<link rel="unapi-server"[^>]* href="([^"]*)"/.exec(page)!;
  const ids = [...page.matchAll(/<abbr class="unapi-id" title="([^"]*)"/g)].map(([, id]) => id);
  expect(await textAt(server)).toContain('<format name="ris"');
  const saved = await Promise.all(ids.map((id) => titlesIn(`${server}?id=${id}&format=ris`)));
  expect(saved.flat().toSorted()).toEqual(['Tides 0', 'Tides 1', 'Tides 2']);
  expect(await statusOf(`${server}?id=${ids[0]}&format=marc`)).toBe(406);
  expect(await statusOf(`${server}?id=none&format=ris`)).toBe(404);
});
