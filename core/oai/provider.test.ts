import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MemoryRepository } from '../../e2e/support/memory-repository.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { parseTime } from '../time.ts';
import { child, parseXml } from '../xml/tree.ts';
import { respond } from './provider.ts';
import { readResponse } from './response.ts';

const NOON = parseTime('2024-03-10T12:00:00Z')!;
const DC = 'metadataPrefix=oai_dc';

function setUp(count = 0) {
  const repository = new MemoryRepository();
  const papers = Array.from({ length: count }, (_, index) => paper(`Paper ${index}`));
  for (const item of papers) repository.put(item, NOON);
  const text = (query: string) =>
    respond(query, {
      repository,
      baseUrl: 'https://example.org/oai',
      now: NOON + 100,
      pageSize: 3,
    });
  const ask = async (query: string) => readResponse(await text(query));
  async function harvest(query: string, betweenPages = () => {}) {
    const found = [];
    for (let page = await ask(`verb=ListRecords&${query}`); ;) {
      found.push(...page.records.map(({ identifier }) => identifier));
      if (!page.resumptionToken) return found;
      betweenPages();
      page = await ask(`verb=ListRecords&resumptionToken=${page.resumptionToken}`);
    }
  }
  return { repository, papers, text, ask, harvest };
}

describe('errors', () => {
  test.each([
    ['', 'badVerb'],
    ['verb=constructor', 'badVerb'],
    ['verb=Identify&verb=Identify', 'badVerb'],
    ['verb=Identify&set=a', 'badArgument'],
    ['verb=ListRecords', 'badArgument'],
    [`verb=ListRecords&${DC}&${DC}`, 'badArgument'],
    [`verb=ListRecords&${DC}&from=2021-02-30`, 'badArgument'],
    [`verb=ListRecords&${DC}&from=2021-02-03T24:00:00Z`, 'badArgument'],
    [`verb=ListRecords&${DC}&from=2021-02-03&until=2021-02-04T00:00:00Z`, 'badArgument'],
    [`verb=ListRecords&${DC}&from=2021-02-03&until=2021-02-02`, 'badArgument'],
    [`verb=ListRecords&${DC}&resumptionToken=x`, 'badArgument'],
  ])('"%s" is %s, with no attributes on the request', async (query, code) => {
    const root = parseXml(await setUp(1).text(query));
    expect(child(root, 'error')?.attributes.code).toBe(code);
    expect(child(root, 'request')?.attributes).toEqual({});
  });

  test.each([
    ['verb=ListRecords&resumptionToken=junk', 'badResumptionToken'],
    ['verb=ListSets&resumptionToken=junk', 'badResumptionToken'],
    ['verb=ListRecords&metadataPrefix=marc', 'cannotDisseminateFormat'],
    [`verb=GetRecord&${DC}&identifier=none`, 'idDoesNotExist'],
    ['verb=ListMetadataFormats&identifier=oai:x:y', 'idDoesNotExist'],
    [`verb=ListIdentifiers&${DC}&set=thesis`, 'noRecordsMatch'],
    [`verb=ListRecords&${DC}&until=2024-03-09`, 'noRecordsMatch'],
  ])('"%s" is %s, with the request echoed', async (query, code) => {
    const root = parseXml(await setUp(1).text(query));
    expect(child(root, 'error')?.attributes.code).toBe(code);
    expect(child(root, 'request')?.attributes).toEqual(
      Object.fromEntries(new URLSearchParams(query)),
    );
  });

  test('any query gets a well-formed answer', async () => {
    const { ask } = setUp(4);
    const name = fc.constantFrom('identifier', 'metadataPrefix', 'from', 'set', 'resumptionToken');
    const value = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('oai_dc', '2024-03-10'));
    const verb = fc.constantFrom('GetRecord', 'ListRecords', 'ListSets', 'ListMetadataFormats');
    await fc.assert(
      fc.asyncProperty(verb, fc.array(fc.tuple(name, value), { maxLength: 3 }), async (v, rest) => {
        const { responseDate } = await ask(new URLSearchParams([['verb', v], ...rest]).toString());
        expect(responseDate).toBe('2024-03-10T12:01:40Z');
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('lists', () => {
  test('a list that is an exact multiple of the page ends with an empty token', async () => {
    const { ask, text } = setUp(6);
    const first = await ask(`verb=ListIdentifiers&${DC}`);
    const last = await text(`verb=ListIdentifiers&resumptionToken=${first.resumptionToken}`);
    expect(readResponse(last).records).toHaveLength(3);
    expect(last).toContain('<resumptionToken completeListSize="6" cursor="3"></resumptionToken>');
  });

  test('one day as both bounds is that whole day, and seconds are inclusive', async () => {
    const { repository, harvest } = setUp();
    const ids = [-43_201, -43_200, 43_199, 43_200].map((offset) => {
      const item = paper('A');
      repository.put(item, NOON + offset);
      return item.id;
    });
    expect(await harvest(`${DC}&from=2024-03-10&until=2024-03-10`)).toEqual(ids.slice(1, 3));
    expect(await harvest(`${DC}&from=2024-03-10T23:59:59Z&until=2024-03-11T00:00:00Z`)).toEqual(
      ids.slice(2),
    );
  });

  test('records that are edited during a harvest make no other record get skipped', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(9), fc.nat(1))), async (edits) => {
        const { repository, papers, harvest } = setUp(10);
        let now = NOON;
        const found = await harvest(DC, () => {
          const [index, tick] = edits.pop() ?? [];
          if (index !== undefined) repository.put(edited(papers[index], {}), (now += tick));
        });
        expect(new Set(found)).toEqual(new Set(papers.map(({ id }) => id)));
      }),
      { seed: 2 },
    );
  });

  test('very large records end a page early, and all arrive', async () => {
    const { repository, ask, harvest } = setUp();
    const subjects = Array.from({ length: 500 }, () => '&'.repeat(2000));
    for (const title of 'ABC') repository.put(paper({ title, subjects }), NOON);
    expect((await ask(`verb=ListRecords&${DC}`)).records).toHaveLength(1);
    expect(await harvest(DC)).toHaveLength(3);
  });
});

describe('records', () => {
  test('a withdrawn record is a deleted header that stays in its set', async () => {
    const { repository, papers, ask, harvest } = setUp(1);
    const { id } = papers[0];
    repository.put(withdrawn(papers[0]), NOON);
    const { records } = await ask(`verb=GetRecord&${DC}&identifier=${id}`);
    expect(records).toMatchObject([{ identifier: id, deleted: true, metadata: undefined }]);
    expect(await harvest(`${DC}&set=article`)).toEqual([id]);
    expect((await ask(`verb=ListMetadataFormats&identifier=${id}`)).error?.code).toBe(
      'noMetadataFormats',
    );
  });

  test('characters that XML forbids leave the page well-formed, and markup stays text', async () => {
    const { repository, ask } = setUp();
    repository.put(paper('a\u0003b\ufffec\ud800d 😀 <i>&amp;</i>'), NOON);
    const { records } = await ask(`verb=ListRecords&${DC}`);
    expect(child(records[0].metadata, 'title')?.text).toBe('abcd 😀 <i>&amp;</i>');
  });

  test.each(['oai_dc', 'datacite'])('%s gives the URL of open files only', async (prefix) => {
    const { repository, text } = setUp();
    repository.put(paper('A', { files: [entryOf(dataFile('open.bin'))] }), NOON);
    repository.put(
      paper('B', { files: [entryOf(dataFile('shut.bin'))], embargo: '2030-01-01' }),
      NOON,
    );
    const page = await text(`verb=ListRecords&metadataPrefix=${prefix}`);
    expect(page).toMatch(/https:\/\/example.org\/files\/\w{64}\/open.bin/);
    expect(page).not.toContain('shut.bin');
  });
});
