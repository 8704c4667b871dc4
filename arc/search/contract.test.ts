import { resolve } from 'node:path';
import fc from 'fast-check';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { personNamed } from '../../core/metadata/metadata.ts';
import { systemClock } from '../../core/time.ts';
import { FACETS } from '../../core/vocabulary.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { removeFolder, scratchFolder } from '../../e2e/support/server.ts';
import { lacks, startMeilisearch } from '../../e2e/support/tools.ts';
import { openStores } from '../assembly/open-stores.ts';
import { IndexSync } from './index-sync.ts';
import { Search } from './search.ts';

const LONG =
  'On the many and various ways in which a very long title can go on past its tenth word';
const by = (...names: string[]) => names.map(personNamed);
const [inTab, copied] = [entryOf(dataFile('tab')), entryOf(dataFile('copied.pdf'))];
const twice = { title: 'Comets', doi: '10.1000/Comets.1', date: '1619', type: 'book' } as const;
const tides = paper({
  title: 'Tides',
  abstract: 'How orbits of planetary moons move seas.',
  date: '1609-05',
});

const PAPERS = {
  'ada-1': [
    paper({
      title: 'Planetary orbits',
      creators: by('Müller, Zoë', 'Łukasz Groß'),
      date: '1609',
      language: 'de',
    }),
    tides,
    paper(
      { title: 'Optics', creators: by('Zoë Müller'), subjects: ['Tides'], date: '1604' },
      { files: [copied] },
    ),
    paper(twice),
  ],
  'bob-2': [
    paper({ title: '基于神经网络的机器翻译研究', language: 'zh-Hans' }, { files: [inTab] }),
    paper({ title: `${LONG} alpha`, arxivId: '2101.00010v2' }),
    paper(`${LONG} omega`),
    paper('Author: a "tool'),
    paper({ ...twice, language: 'la' }),
  ],
};

/** They come after the tests that count everything. */
const LATER = [
  paper({ title: 'Sarcasm on Twitter', creators: by('Li, Lei'), date: '2020' }),
  paper({ title: 'Sarcasm in novels', creators: by('Lei Wang', 'Hua Li'), date: '2018' }),
  paper({
    title: 'Irony detected',
    creators: by('Lei, Li'),
    abstract: 'Two analyses of pretraining.',
  }),
  paper({ title: 'Parsing COVID-19 news', creators: by('Xiao Lei Li', 'Cotterell, Ryan D.') }),
  paper({
    title: 'Die Küsten der Inseln',
    language: 'de',
    creators: by('Manning, Ida'),
    date: '2020',
  }),
  paper({
    title: 'Manned flight',
    creators: by('Mann, Otto'),
    date: '2020',
    doi: '10.1002/ar.25520',
  }),
  paper({ title: 'Исследования языков', abstract: 'WHO guidance.', isbn: '978-3-16-148410-0' }),
  paper({ title: '公民的权利', language: 'zh' }),
  paper({ title: '国家权力', language: 'zh' }),
  paper({ title: '東京のことば', language: 'ja' }),
];

describe.for(['embedded', 'meilisearch'])('search on the %s index', (engine) => {
  const skip = engine === 'meilisearch' && lacks(engine);
  const it = test.skipIf(skip);
  const folder = scratchFolder();
  const stores = openStores(folder, systemClock);
  const { database, catalogue, records, copies, ingest, sources } = stores;
  const search = new Search(stores, resolve(import.meta.dirname, '../../dist'));
  const announce = (id, announcement) => sources.note({ id, name: id, lastSeen: 0, announcement });
  let meilisearch;

  beforeAll(async () => {
    for (const [source, papers] of Object.entries(PAPERS)) {
      announce(source, null);
      ingest.accept(source, papers);
    }
    copies.add({ source: 'ada-1', ...copied });
    copies.setText(copied.sha256, 'Lenses show orbits, orbits, orbits.');
    catalogue.reindex('ada-1', copied.sha256, 'text');
    if (engine === 'embedded' || skip) return;
    meilisearch = await startMeilisearch(folder);
    search.meilisearch = new IndexSync(
      { ...meilisearch, patienceMs: 50_000 },
      { ...stores, log: pino() },
    );
    await search.meilisearch.follow();
  });
  afterAll(async () => {
    await search.close();
    await meilisearch?.stop();
    database.close();
    removeFolder(folder);
  });

  async function find(text: string, more = {}) {
    const found = await search.find({ text, limit: 20, ...more });
    return { ...found, titles: found.entries.map(({ content }) => content.metadata.title) };
  }
  const titles = async (text: string, more = {}) => (await find(text, more)).titles;

  it.each([
    ['orbits', ['Planetary orbits', 'Tides', 'Optics']],
    ['"planetary orbits"', ['Planetary orbits']],
    ['“orbits of planetary”', ['Tides']],
    ['orbits seas', ['Tides']],
    ['Orbiting', ['Planetary orbits', 'Tides', 'Optics']],
    ['"orbit"', []],
    ['lukasz gross MULLER', ['Planetary orbits']],
    ['opti', ['Optics']],
    ['机器翻译', ['基于神经网络的机器翻译研究']],
    ['翻译 神经网络研究', ['基于神经网络的机器翻译研究']],
    ['"翻译机器"', []],
    ['title:tides', ['Tides']],
    ['Subject: tides', ['Optics']],
    ['author:"müller zoe" title:orbits', ['Planetary orbits']],
    ['author:tides', []],
    ['https://doi.org/10.1000/comets.1', ['Comets']],
    ['10.1000/comets.2', []],
    ['2101.00010', [`${LONG} alpha`]],
    [`${LONG} omega`, [`${LONG} omega`]],
    ['Author: a "tool', ['Author: a "tool']],
  ])('%s', async (text, expected) => {
    expect(await find(text)).toMatchObject({ titles: expected, total: expected.length });
  });

  it('`engine` names Meilisearch for just the searches that it takes part in', async () => {
    const engineOf = async (text, more) => (await find(text, more)).engine;
    for (const text of ['', 'orbits', 'plenetary orbits', '"planetary orbits"', '机器翻译'])
      expect(await engineOf(text)).toBe(engine);
    for (const text of ['how do moons move the seas?', 'orbits -tides', 'title:tides', 'opt*'])
      expect(await engineOf(text)).toBe('embedded');
    expect(await engineOf('orbits', { sort: 'newest' })).toBe('embedded');
  });

  it.each([
    ['plenetary', 'planetary'],
    ['obrits', 'orbits'],
    ['planetary orbtis', 'orbits'],
    ['plennetery orbits', 'planetary'],
    ['lanses', 'lenses'],
  ])('%s is corrected, and says so', async (text, word) => {
    const found = await find(text);
    const right = await find(text.replace(found.corrections[0].typed, word));
    expect(found).toMatchObject({ corrections: [{ word }], total: right.total });
    expect(await find(text, { match: 'typed' })).toMatchObject({ corrections: [], total: 0 });
  });

  it.each(['"plenetary"', 'title:plenetary', 'plenetary OR cometz', 'seas AND lenses'])(
    '%s is neither corrected nor loosened',
    async (text) => expect(await find(text)).toMatchObject({ corrections: [], total: 0 }),
  );

  it('keywords that find nothing together, and a question, rank by most words', async () => {
    expect(await find('orbits seas')).toMatchObject({ total: 1, byMostWords: false });
    const loose = await find('moons seas comets');
    expect(loose).toMatchObject({ titles: ['Tides', 'Comets'], byMostWords: true });
    expect(await titles('moons seas comets', { match: 'all' })).toEqual([]);
    expect(await titles('moons seas comets -tides')).toEqual(['Comets']);
    const asked = await find('How does a moon move the ocean in its orbit?');
    expect(asked).toMatchObject({
      titles: ['Tides', 'Planetary orbits', 'Optics'],
      byMostWords: true,
    });
    expect(await titles('神经网络如何用于机器翻译和语音识别')).toEqual([
      '基于神经网络的机器翻译研究',
    ]);
  });

  it('every count is what its choice then gives', async () => {
    const facets = Object.fromEntries(FACETS.map((facet) => [facet, 100]));
    const all = await find('', { facets });
    expect(all.total).toBe(8);
    expect(all.facets.author[0]).toMatchObject({ value: 'Müller, Zoë', count: 2 });
    expect(all.facets.source.map(({ count }) => count)).toEqual([5, 4]);
    for (const [text, filters] of [
      ['', {}],
      ['', { source: ['ada-1'] }],
      ['orbits', { year: ['1609'] }],
    ]) {
      const found = await find(text, { filters, facets });
      for (const facet of FACETS) {
        for (const { value, count } of found.facets[facet]) {
          const chosen = await find(text, { filters: { ...filters, [facet]: [value] } });
          expect([chosen.total, chosen.titles.length]).toEqual([count, count]);
        }
      }
    }
  });

  it('filters keep the ranking, and take ranges and several values', async () => {
    expect(await titles('orbits', { years: { from: 1605 } })).toEqual([
      'Planetary orbits',
      'Tides',
    ]);
    expect(await titles('', { filters: { language: ['la', 'de'] } })).toEqual([
      'Comets',
      'Planetary orbits',
    ]);
    expect(await titles('', { filters: { author: ['Nobody'] } })).toEqual([]);
  });

  it('hits sort by date or reads, and come in pages', async () => {
    expect(await titles('orbits', { sort: 'newest' })).toEqual([
      'Tides',
      'Planetary orbits',
      'Optics',
    ]);
    expect(await titles('', { sort: 'oldest', limit: 2 })).toEqual(['Optics', 'Planetary orbits']);
    database.run("INSERT INTO reads VALUES ('ada-1', '', 0, 3, 7, 7), ('ada-1', '', 0, 1, 2, 2)");
    expect(await titles('orbits', { sort: 'reads' })).toEqual([
      'Optics',
      'Planetary orbits',
      'Tides',
    ]);
    expect(await titles('orbits', { offset: 1, limit: 1 })).toEqual(['Tides']);
  });

  it('"readable now" follows presence, with no indexing', async () => {
    const change = records.lastChange();
    expect(await titles('', { readable: true })).toEqual(['Optics']);
    announce('bob-2', { state: 'a', missing: [] });
    expect(await find('')).toMatchObject({ total: 8, readable: 2 });
    announce('bob-2', { state: 'b', missing: [inTab.sha256] });
    expect(await find('')).toMatchObject({ total: 8, readable: 1 });
    expect(records.lastChange()).toBe(change);
  });

  it('related papers share words of the title, and leave out the paper itself', async () => {
    const [alpha] = (await find('alpha')).entries;
    const related = await search.related(alpha, 3);
    expect(related.map(({ content }) => content.metadata.title)).toEqual([`${LONG} omega`]);
  });

  it('no query is an error', async () => {
    const odd = fc.constantFrom(
      '"',
      'AND',
      'NEAR(',
      ' OR ',
      'NOT ',
      ')',
      'year:',
      'author:',
      '*',
      '-',
      ':',
      'title:',
      '{',
      '^',
      '\0',
      '\ud800',
      ' ',
      '10.1/',
      '%',
    );
    const text = fc.array(fc.oneof(odd, fc.string({ unit: 'binary' }), fc.lorem()), {
      maxLength: 40,
    });
    const answers = fc.asyncProperty(
      text,
      async (parts) => (await find(parts.join(''))).total >= 0,
    );
    await fc.assert(answers, { seed: 1609, numRuns: engine === 'embedded' ? 500 : 20 });
  });

  it('edits and withdrawals show in hits and counts', async () => {
    ingest.accept('ada-1', [withdrawn(PAPERS['ada-1'][0]), edited(tides, {}, 'Waves')]);
    expect(await find('orbits')).toMatchObject({ total: 2, titles: ['Waves', 'Optics'] });
    await expect.poll(() => titles('title:waves')).toEqual(['Waves']);
    expect(await titles('title:tides')).toEqual([]);
    const gone = await find('', { filters: { author: ['łukasz groß'] }, facets: { author: 1 } });
    expect(gone.facets.author.at(-1)).toEqual({ value: 'łukasz groß', count: 0, chosen: true });
  });

  it('no correction comes from a withdrawn record', async () => {
    expect(await find('lukazs')).toMatchObject({ total: 0, corrections: [] });
  });

  describe('with more records', () => {
    beforeAll(async () => {
      ingest.accept('bob-2', LATER);
      await search.meilisearch?.follow();
    });
    const [twitter, novels, irony, covid, coasts, flight, russian, rights, , tokyo] = LATER.map(
      ({ content }) => content.metadata.title,
    );

    it.each([
      ['sarcasm OR irony', [twitter, novels, irony]],
      ['sarcasm -twitter', [novels]],
      ['sarcasm NOT twitter', [novels]],
      ['sarcasm AND twitter', [twitter]],
      ['(sarcasm OR irony) -(twitter OR novel)', [irony]],
      ['sarcasm twitter OR irony', [twitter, irony]],
      ['title:(irony OR flight)', [irony, flight]],
      ['sarcasm -"on twitter"', [novels]],
      ['sarcasm -author:"Lei Li"', [novels]],
      ['sarcasm year:2019-', [twitter]],
      ['sarc* novels', [novels]],
      ['( sarcasm OR ) AND', [twitter, novels]],
      ['analysis', [irony]],
      ['detection', [irony]],
      ['pre-training', [irony]],
      ['covid19', [covid]],
      ['Kuesten', [coasts]],
      ['Küste Insel', [coasts]],
      ['исследование язык', [russian]],
      ['WHO guidance', [russian]],
      ['author:Mann', [flight]],
      ['author:"Ryan Cotterell"', [covid]],
      ['author:"Cotterell, R."', [covid]],
      ['author:"Li Cotterell"', []],
      ['"Wang Hua"', []],
      ['doi: 10.1002/ar.25520', [flight]],
      ['10.1002/AR.25520.', [flight]],
      ['https://publisher.example/doi/10.1002/ar.25520', [flight]],
      ['ISBN 9783161484100', [russian]],
      ['"权利"', [rights]],
      ['東京', [tokyo]],
    ])('%s', async (text, expected) => {
      const found = await find(text);
      expect([found.titles.toSorted(), found.total]).toEqual([
        expected.toSorted(),
        expected.length,
      ]);
    });

    it.each([
      ['author:"Lei Li"', [twitter, irony, covid]],
      ['Manning 2020', [coasts]],
      ['Wang, L., & Li, H. (2018). Sarcasm in novels. Journal of Wit, 3(2), 10–20.', [novels]],
      ['[4] O. Mann, “Manned flight,” Aviation, vol. 2, 2020, doi: 10.9999/unknown.', [flight]],
      ['See Lei (2021) on irony and sarcasm, https://doi.org/10.1002/ar.25520.', [flight]],
    ])('%s gives the best first', async (text, expected) => {
      expect((await titles(text)).slice(0, expected.length)).toEqual(expected);
    });
  });
});
