import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT_PROFILE } from '../../core/community.ts';
import { parseXml } from '../../core/xml/tree.ts';
import { Community } from '../../e2e/support/community.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { entryOf, paper, pdfFile } from '../../e2e/support/papers.ts';
import { contentAt, download, textAt } from '../../e2e/support/portal.ts';
import { harvestInto, stock } from '../../e2e/support/stock.ts';

const setProfile = ({ arc }, given) => arc.community.setProfile({ ...DEFAULT_PROFILE, ...given });

test('markup in any field stays text in every page, tag, feed, header and export', async () => {
  const tag = `'"><evil a="b">`;
  const evil = `${tag} &lt;evil&gt; </script></title></pre> ]]> <!-- $\\text{${tag}}$`;
  const community = await Community.start();
  setProfile(community, {
    name: evil,
    description: evil,
    extraFields: [{ id: 'grant', label: evil, kind: 'text' }],
  });
  const tab = await community.archivelet(tag);
  const file = await pdfFile(`${tag}.pdf`, [`zeugma ${tag}`]);
  const lines = ['title', 'abstract', 'venue', 'volume', 'issue', 'pages', 'publisher'];
  const metadata = {
    ...Object.fromEntries(lines.map((field) => [field, evil])),
    creators: [{ name: evil, affiliation: evil, orcid: '' }],
    subjects: [evil],
    date: '2020',
    doi: `10.1000/'"><evil>`,
    url: `https://example.org/'"><evil>`,
    extra: { grant: evil },
  };
  tab.files.set(entryOf(file).sha256, file.buffer);
  await tab.put(paper(metadata, { files: [entryOf(file)] }));
  const outside = await repositoryServer();
  const elements = [
    'title',
    'creator',
    'subject',
    'description',
    'contributor',
    'source',
    'language',
  ];
  outside.put('a', {
    ...Object.fromEntries(elements.map((name) => [name, `evil ${evil}`])),
    identifier: 'javascript:alert(1)',
    rights: ['javascript:alert(1)', evil],
  });
  await harvestInto(community, outside);
  await expect.poll(async () => (await community.search('zeugma')).total).toBe(1);

  const records = (await community.search()).hits.map(({ url }) => new URL(url).pathname);
  const [record] = (await community.search('zeugma')).hits.map(({ url }) => new URL(url).pathname);
  const asked = (...names) => new URLSearchParams(names.map((name) => [name, evil])).toString();
  const pages = [
    ...records,
    '/',
    '/archivelets',
    `/archivelets/${tab.identity.id}`,
    '/subjects',
    '/years/2020',

    '/search?q=evil',
    '/search?q=zeugma',
    '/search/suggestions?q=evil',
    `/search?${asked('subject', 'author')}`,
    `/search?${asked('q', 'type', 'language', 'source')}`,
    `/search/advanced?${asked('q', 'author')}`,
    `${record}?view=${encodeURIComponent(file.name)}`,
  ];
  expect(records).toHaveLength(2);
  for (const path of pages) {
    for (const language of ['en', 'zh']) {
      const response = await fetch(community.url + path, {
        headers: { 'accept-language': language },
      });
      const page = await response.text();
      expect(page, path).toContain('&lt;');
      expect(page, path).not.toMatch(/<evil|<!--| a="b"|href="javascript/);
      expect(response.headers.get('link') ?? '', path).not.toMatch(/<evil|">/);
    }
  }
  expect(await contentAt(community.url + record)).toContain(`${tag} &lt;evil&gt; </script>`);
  expect(
    JSON.parse(/ld\+json">(.*?)<\/script>/.exec(await textAt(community.url + record))![1]).name,
  ).toBe(evil);
  for (const path of ['/feed', `/feed?${asked('subject')}`, '/opensearch.xml']) {
    const text = await textAt(community.url + path);
    expect(text).not.toContain('<evil');
    expect(parseXml(text).text).toContain(evil);
  }
  const cite = record.replace('records', 'cite');
  for (const path of [
    `${cite}.bib`,
    `${cite}.ris`,
    `${cite}.json`,
    `/archivelets/${tab.identity.id}/publications.bib`,
  ]) {
    const { headers } = await fetch(community.url + path);
    expect(headers.get('content-disposition')).toMatch(/^attachment; filename="[\w.-]+"$/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  }
  const events = (
    await fetch(
      `${community.url}/live?part=presence:${tab.identity.id}&part=files:${record.slice(9)}`,
    )
  ).body!;
  let sent = '';
  for await (const chunk of events.pipeThrough(new TextDecoderStream())) {
    if ((sent += chunk).includes('Read here')) break;
  }
  expect([sent.includes('&lt;evil'), sent.includes('<evil')]).toEqual([true, false]);
});

test('the language follows the browser until the reader chooses, and the switch stays on this site', async () => {
  const { url } = await Community.start();
  const languageFor = async (headers) => /<html lang="(.*?)"/.exec(await textAt(url, headers))![1];
  expect(await languageFor({ 'accept-language': 'de, zh-CN;q=0.8, en;q=0.5' })).toBe('zh-Hans');
  expect(await languageFor({ 'accept-language': 'en-GB, zh;q=0.9' })).toBe('en');
  expect(await languageFor({ 'accept-language': 'fr' })).toBe('en');
  expect(await languageFor({ 'accept-language': 'zh', cookie: 'a=b; language=en' })).toBe('en');

  const leadsTo = async (back) =>
    (
      await fetch(`${url}/language/zh?back=${encodeURIComponent(back)}`, { redirect: 'manual' })
    ).headers.get('location');
  expect(await leadsTo('/search?q=a%20b')).toBe('/search?q=a%20b');
  for (const back of [
    '//example.org',
    '/\\example.org',
    '/\t/example.org',
    'https://example.org',
  ]) {
    expect(await leadsTo(back)).toBe('/');
  }
});

test('the portal takes its name, look, facets and further fields from the profile', async () => {
  const community = await Community.start();
  const { tab } = await stock(community);
  const logo = readFileSync(new URL('../../public/icon-192.png', import.meta.url));
  setProfile(community, {
    name: 'Orbit Society',
    description: 'Papers on motion.',
    logo: `data:image/png;base64,${logo.toString('base64')}`,
    accent: '#aa2200',
    contact: 'desk@example.org',
    facets: ['type'],
    extraFields: [{ id: 'seen', label: 'Observed on', kind: 'date' }],
  });
  await tab.put(paper({ title: 'Transit', extra: { seen: '1769-06-03' } }));
  await expect.poll(() => community.hit('Transit')).toBeDefined();

  const home = await textAt(community.url);
  for (const part of [
    '<title>Orbit Society</title>',
    'Papers on motion.',
    'mailto:desk@example.org',
    'href="/community.css"',
  ]) {
    expect(home).toContain(part);
  }
  expect((await download(community.url + /<img src="(.*?)"/.exec(home)![1])).equals(logo)).toBe(
    true,
  );
  expect(await textAt(`${community.url}/community.css`)).toContain('#aa2200');
  expect(await contentAt(`${community.url}/search`)).toMatch(
    /Filters Close Type Article \d+ Thesis \d+ Other \d+ Recently added/,
  );
  expect(await contentAt((await community.hit('Transit'))!.url)).toMatch(
    /Observed on\s*3 June 1769/,
  );
});
