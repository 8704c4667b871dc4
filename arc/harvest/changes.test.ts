import { expect, test } from 'vitest';
import { DAY } from '../../core/time.ts';
import { harvester, repositoryServer } from '../../e2e/support/harvester.ts';

const FIVE = ['A', 'B', 'C', 'D', 'E'];

test('a list is followed to its empty token, and unchanged records cause no write', async () => {
  const [source, arc] = [await repositoryServer(FIVE), harvester()];
  expect(await arc.harvest(source)).toMatchObject({ added: 5, expected: 5 });
  expect(source.asked('ListRecords')).toHaveLength(3);
  const change = arc.records.lastChange();
  source.put('A');
  expect(await arc.harvest(source)).toMatchObject({ added: 0, updated: 0, unchanged: 5 });
  expect(arc.records.lastChange()).toBe(change);

  source.put('A', { title: 'A2' });
  source.put('B', null);
  source.put('Never seen', null);
  expect(await arc.harvest(source)).toMatchObject({ updated: 1, removed: 1 });
  expect(arc.titles()).toEqual(['A2', 'C', 'D', 'E']);
});

test("the next harvest starts at the last one's first responseDate, whatever the datestamps", async () => {
  const [source, arc] = [await repositoryServer(FIVE), harvester()];
  source.records[0].datestamp = '2999-01-01T00:00:00Z';
  source.now = () => `2020-05-05T1${source.asked('ListRecords').length}:00:00Z`;
  await arc.harvest(source);
  await arc.harvest(source);
  expect(source.asked('ListRecords')[3].from).toBe('2020-05-05T10:59:00Z');
});

test.each(['declares', 'only accepts'])(
  'a server that %s days gets a day, with overlap',
  async (how) => {
    const [source, arc] = [await repositoryServer(['A']), harvester()];
    source.now = () => '2020-05-05T10:00:00Z';
    const identify = source.honest({ verb: 'Identify' });
    source.granularity = 'YYYY-MM-DD';
    source.intercept = ({ verb }) => how === 'only accepts' && verb === 'Identify' && identify;
    await arc.harvest(source);
    expect((await arc.harvest(source)).error).toBeUndefined();
    expect(source.asked('ListRecords').at(-1)!.from).toBe('2020-05-04');
  },
);

test('a list that keeps reshuffling the same records ends with an error', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  const header = (n) =>
    `<record><header status="deleted"><identifier>oai:x:${n}</identifier></header></record>`;
  let page = 0;
  source.intercept = ({ verb }) =>
    verb === 'ListRecords' &&
    source.envelope(
      `<ListRecords>${header(page % 97)}${header(page % 89)}<resumptionToken>${++page}</resumptionToken></ListRecords>`,
    );
  expect((await arc.harvest(source)).error).toContain('never ends');
  expect(page).toBeLessThan(1200);
});

test('a page of countless tiny elements is refused, and not asked for again', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  source.intercept = ({ verb }) =>
    verb === 'ListRecords' && source.envelope(`<ListRecords>${'<a/>'.repeat(1e6)}</ListRecords>`);
  expect((await arc.harvest(source)).error).toContain('over a million elements');
  expect(source.asked('ListRecords')).toHaveLength(1);
});

test('a large envelope around many records, one of them broken, is read with its namespaces', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  const record = (n) => `<record><header><identifier>oai:x:${n}</identifier></header>
    <metadata><o:dc><d:title>${n === 7 ? '<b>' : ''}Note ${n}</d:title></o:dc></metadata></record>`;
  const records = Array.from({ length: 2000 }, (_, n) => record(n)).join('');
  const scope = `xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:d="http://purl.org/dc/elements/1.1/"`;
  source.intercept = ({ verb }) =>
    verb === 'ListRecords' &&
    source.envelope(`<!--${'x'.repeat(500_000)}--><ListRecords ${scope}>${records}</ListRecords>`);
  expect(await arc.harvest(source)).toMatchObject({
    added: 1999,
    skips: [{ identifier: 'oai:x:7' }],
  });
});

test('an empty page with a new token is passed, and a repeated token ends with an error', async () => {
  const [source, arc] = [await repositoryServer(FIVE), harvester()];
  const emptyPage = (token) =>
    source.envelope(`<ListRecords><resumptionToken>${token}</resumptionToken></ListRecords>`);
  source.intercept = ({ metadataPrefix }) => Boolean(metadataPrefix) && emptyPage('0//');
  expect(await arc.harvest(source)).toMatchObject({ added: 5 });
  source.intercept = ({ verb }) => verb === 'ListRecords' && emptyPage('again');
  expect((await arc.harvest(source)).error).toContain('never ends');
});

test('a token that expires restarts the list, with no loss and no duplicate', async () => {
  const [source, arc] = [await repositoryServer(FIVE), harvester()];
  source.intercept = () =>
    source.asked('ListRecords').length === 3 && source.error('badResumptionToken');
  expect(await arc.harvest(source)).toMatchObject({ added: 5, updated: 0 });
  expect(arc.titles()).toEqual(FIVE);
});

test('a harvest that fails keeps its pages, backs off, and goes on from its token', async () => {
  const [source, arc] = [await repositoryServer(FIVE), harvester()];
  source.intercept = ({ resumptionToken }, response) =>
    resumptionToken === '4//' && response.writeHead(500).end();
  expect(await arc.harvest(source)).toMatchObject({
    added: 4,
    error: expect.stringMatching(/500/),
  });
  expect(arc.repositories.due()).toEqual([]);
  arc.time.skew = 460;
  expect(arc.repositories.due()).toMatchObject([{ failures: 1 }]);

  source.intercept = () => false;
  source.requests.length = 0;
  await arc.harvest(source);
  expect(source.asked('ListRecords')).toEqual([{ verb: 'ListRecords', resumptionToken: '4//' }]);
  expect(arc.titles()).toEqual(FIVE);
  arc.time.skew += DAY - 60;
  expect(arc.repositories.due()).toEqual([]);
  arc.time.skew += 60;
  expect(arc.repositories.due()).toMatchObject([{ failures: 0 }]);
});

test('a source that fails in every run, each time further on, is finished in the end', async () => {
  const names = Array.from({ length: 24 }, (_, n) => `Paper ${n}`);
  const [source, arc] = [await repositoryServer(names), harvester()];
  source.intercept = (_query, response) =>
    source.requests.length % 4 === 0 && response.writeHead(503).end();
  for (let run = 0; run < 6; run++) await arc.harvest(source);
  expect(arc.titles()).toHaveLength(24);
});

test('a harvest can be limited to sets, and narrowing them removes the rest', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  for (const set of ['a', 'b', 'c']) source.put(set, undefined, { set });
  await arc.harvest(source, { sets: ['a', 'empty', 'b'] });
  expect(arc.titles()).toEqual(['a', 'b']);
  await arc.harvest(source, { sets: ['c', 'empty'] });
  expect(arc.titles()).toEqual(['c']);
});

test('a bad record is skipped with its identifier and the reason, and a sparse one is kept', async () => {
  const [source, arc] = [await repositoryServer(['Good']), harvester()];
  source.pageSize = 10;
  source.put('Broken', {}, { dc: '<dc:title>A <i>tag left open</dc:title>' });
  source.put('Control', {}, { dc: '<dc:title>Con\u0003trol</dc:title>' });
  source.put('Bytes', { title: 'By~tes' });
  source.put('Sparse', {});
  source.intercept = (query) =>
    Buffer.from(Buffer.from(source.honest(query)).map((byte) => (byte === 0x7e ? 0xff : byte)));
  const report = await arc.harvest(source);
  expect(report).toMatchObject({ added: 4, skipped: 1 });
  expect(arc.titles()).toEqual(['', 'By\ufffdtes', 'Control', 'Good']);
  expect(arc.harvestLog.of(arc.repositories.all()[0].id)[0].report.skips).toEqual([
    { identifier: 'oai:test:Broken', reason: expect.stringContaining('Not well-formed') },
  ]);
});

test('a prefixed envelope in a declared encoding reads like a plain one', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  source.put('A', { title: 'Açores' });
  source.intercept = (query) => {
    const prefixed = source.honest(query).replace(/<(\/?)(?=[\w-]+[ >])/g, '<$1oai:');
    return Buffer.from(
      prefixed.replace('xmlns=', 'xmlns:oai=').replace('UTF-8', 'ISO-8859-1'),
      'latin1',
    );
  };
  await arc.harvest(source);
  expect(arc.titles()).toEqual(['Açores']);
});

test('what a server prints before and after its XML does not stop a harvest', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  source.put('A', { title: 'A\x92ores' });
  const notice = '<br />\n<b>Notice</b>: Undefined index: x in <b>/srv/oai.php</b> & more<br />\n';
  source.intercept = (query) => {
    const xml = source.honest(query).replace('UTF-8', 'ISO-8859-1');
    return Buffer.from(`<!DOCTYPE html>${notice.repeat(5)}${xml}${notice}`, 'latin1');
  };
  expect((await arc.harvest(source)).error).toBeUndefined();
  expect(arc.titles()).toEqual(['A’ores']);
});

test('values are normalised for facets, and the original is kept', async () => {
  const [source, arc] = [await repositoryServer(), harvester()];
  source.put('A', {
    date: 'March 2020',
    language: 'ger',
    type: 'info:eu-repo/semantics/doctoralThesis',
    rights: 'http://creativecommons.org/licenses/by/4.0/legalcode',
    identifier: 'http://dx.doi.org/10.1000/Xy',
  });
  await arc.harvest(source);
  expect(arc.metadata()).toMatchObject([
    { date: '2020-03', language: 'de', type: 'thesis', licence: 'CC-BY-4.0', doi: '10.1000/Xy' },
  ]);
  const original = arc.originals.of(arc.records.byId(1)!);
  expect(original?.dublinCore).toContainEqual(['date', 'March 2020']);
});
