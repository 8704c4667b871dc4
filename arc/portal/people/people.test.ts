import { decodeHTML } from 'entities';
import { expect, test } from 'vitest';
import { Community } from '../../../e2e/support/community.ts';
import { runSql } from '../../../e2e/support/damage.ts';
import { paper, withdrawn } from '../../../e2e/support/papers.ts';
import { contentAt, statusOf, textAt } from '../../../e2e/support/portal.ts';
import { recordKey } from '../../catalogue/keys.ts';

const [ONE, TWO] = ['0000-0002-1825-0097', '0000-0001-5109-3700'];

async function portal() {
  const community = await Community.start();
  let count = 0;
  const put = (source, name, orcid = '', more = {}) => {
    const creators = [{ name, orcid, affiliation: '' }];
    const item = paper({ title: `P${++count}`, creators, ...more });
    community.arc.sources.note({ id: source, name: source, lastSeen: 0 });
    community.arc.ingest.accept(source, [item]);
    return item;
  };
  /** A page's heading, and the titles on it. */
  const person = async (id) => {
    const page = await textAt(`${community.url}/people/${id}`);
    const titles = [...page.matchAll(/>(P\d+)</g)].map(([, title]) => title).toSorted();
    return [/<h1[^>]*>(.*?)</.exec(page)?.[1], ...titles].join(' ');
  };
  return { community, url: community.url, put, person };
}

test('accents, hyphens, order and a middle initial make one person, whose page names the spellings', async () => {
  const { url, put, person } = await portal();
  const first = put('a', 'Bechet, Jean Frederic', '', { doi: '10.1000/x' });
  put('a', 'Jean-Frédéric Béchet');
  put('b', 'Béchet, Jean-Frédéric R.');
  put('c', 'Jean-Frédéric Béchet', '', { title: 'P1', doi: '10.1000/x' });
  put('a', '李雷');
  expect(await person('jean-frederic-r-bechet')).toBe('Jean-Frédéric Béchet P1 P2 P3');
  expect(await person('李雷')).toBe('李雷 P5');
  expect(await contentAt(`${url}/people/jean-frederic-bechet`)).toMatch(
    /Spellings included: Jean-Frédéric Béchet \(2\) · Jean Frederic Bechet \(1\)/,
  );
  for (const path of [`/records/${recordKey('a', first.id)}`, '/search?q=P2', '/people?q=Béch']) {
    expect(await textAt(url + path)).toContain('href="/people/jean-frederic-bechet"');
  }
});

test('a bare name joins neither two iDs nor two initials, and a hidden record counts for nothing', async () => {
  const { community, url, put, person } = await portal();
  put('a', 'Wang, Wei', ONE);
  const rival = put('b', 'Wang, Wei', TWO);
  const bare = put('c', 'Wang, Wei');
  put('a', 'Jane Doe', '0000-0002-1694-233X');
  put('b', 'Jane A. Doe');
  put('c', 'Jane B. Doe');
  expect(await person(`wei-wang-${ONE}`)).toBe('Wei Wang P1');
  expect(await person('wei-wang')).toBe('Wei Wang P3');
  expect(await person('jane-a-doe')).toBe('Jane A. Doe P5');

  community.arc.moderation.takeDown(recordKey('b', rival.id), 'Spam');
  expect(await person('wei-wang')).toBe('Wei Wang P1 P3');
  expect(await statusOf(`${url}/people/wei-wang-${TWO}`)).toBe(404);
  await community.arc.moderation.undoTakedown(recordKey('b', rival.id));
  community.arc.ingest.accept('c', [withdrawn(bare)]);
  expect(await person('wei-wang')).toBe('Several people have this name');
});

test('an iD joins two names, but one depositor can neither rename nor take over a page with it', async () => {
  const { url, put, person } = await portal();
  put('m', 'Mallory Evil', ONE);
  put('a', 'Ada Lovelace', ONE);
  put('b', 'Robert Hooke');
  put('m', 'Mallory Evil', TWO);
  put('m', 'Robert Hooke', TWO);
  put('m', 'Evil Lovelace', ONE);
  expect(await person('ada-lovelace')).toBe('Ada Lovelace P1 P2 P6');
  expect(await person('robert-hooke')).toBe('Robert Hooke P3');
  expect(await textAt(`${url}/people/robert-hooke`)).not.toContain(TWO);

  put('c', 'Lovelace, Ada', ONE);
  put('d', 'Ada King', ONE);
  expect(await person('ada-king')).toBe('Ada Lovelace P1 P2 P6 P7 P8');
});

test('the directory shows each person once, also after the index has been filled anew', async () => {
  const { community, url, put } = await portal();
  const letters = 'abcdefghij'.split('');
  for (const a of letters) for (const b of letters) put('a', `Doe${a}, Jan${b}`);
  await community.stop();
  // As the upgrade from 0.1.0 leaves it.
  for (const sql of [
    'DELETE FROM authorships',
    'DELETE FROM work_keys',
    "INSERT INTO facts VALUES ('fill-authorships', '')",
  ]) {
    runSql(`${community.data}/catalogue.sqlite`, sql);
  }
  await community.start();
  // Until then, a list would look whole and an author absent.
  expect(await statusOf(`${url}/people/janj-doej/publications.bib`)).toBe(503);
  runSql(`${community.data}/catalogue.sqlite`, "INSERT INTO facts VALUES ('rewrite-search', '1')");
  await community.restart();
  await expect.poll(() => statusOf(`${url}/people/janj-doej`)).toBe(200);
  const listed: string[] = [];
  for (let path: string | undefined = '/people'; path;) {
    const page = await textAt(url + decodeHTML(path));
    listed.push(...page.match(/href="\/people\/[^"]*/g)!);
    path = /rel="next" href="([^"]*)"/.exec(page)?.[1];
  }
  expect([listed.length, new Set(listed).size]).toEqual([100, 100]);
});

test('markup in a name or title stays text on the page, in the pasted line and in the frame', async () => {
  const { url, put } = await portal();
  put('a', 'Ada "><evil> Doe', '', { title: '<evil>' });
  const page = await textAt(`${url}/people/ada-evil-doe`);
  const line = decodeHTML(/(&lt;iframe.*?iframe&gt;)/s.exec(page)![1]);
  for (const text of [page, line, await textAt(`${url}/people/ada-evil-doe/embed`)]) {
    expect(text).toContain('&lt;evil');
    expect(text).not.toContain('<evil');
  }
});
