import { expect, test } from 'vitest';
import { DEFAULT_PROFILE } from '../../core/community.ts';
import { personNamed } from '../../core/metadata/metadata.ts';
import { readResponse } from '../../core/oai/response.ts';
import { formatTime } from '../../core/time.ts';
import { Community } from '../../e2e/support/community.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { edited, paper } from '../../e2e/support/papers.ts';
import { textAt } from '../../e2e/support/portal.ts';
import { kepler } from '../../e2e/support/server.ts';

const COMPLETE = { title: 'Tides', creators: [personNamed('Doe, Jane')], date: '2020' };

const ask = ({ url }: Community, query: string) => textAt(`${url}/oai?verb=${query}`);
const listed = async (community: Community, query: string) =>
  readResponse(await ask(community, `ListRecords&metadataPrefix=${query}`)).records;

test('OpenAIRE gets our complete records, and learns when one stops being so', async () => {
  const community = await Community.start();
  const [tab, source] = [await community.archivelet(), await repositoryServer()];
  const item = paper(COMPLETE);
  await tab.put(item);
  await expect.poll(() => community.titles()).toHaveLength(1);
  const rights = 'info:eu-repo/semantics/openAccess';
  source.put('A', { title: 'Theirs', creator: 'Roe, Ann', date: '2019', rights });
  await kepler(['harvest', source.url, '--data', community.data]);

  expect(await ask(community, 'ListSets')).toContain('<setSpec>openaire</setSpec>');
  const [ours, ...others] = await listed(community, 'oai_openaire&set=openaire');
  expect([ours.deleted, ours.sets.includes('openaire'), others]).toEqual([false, true, []]);
  expect(ours.metadata!.text).toContain(
    `${(await community.hit('Tides'))!.url}metadata only access`,
  );
  const [, theirs] = await listed(community, 'oai_openaire');
  expect(theirs.metadata!.text).toContain('open access');
  const formats = () => ask(community, `ListMetadataFormats&identifier=${ours.identifier}`);
  expect(await formats()).toContain('oai_openaire');

  await tab.put(edited(item, { metadata: { ...item.content.metadata, date: '' } }));
  const changes = (prefix) => listed(community, `${prefix}&set=openaire&from=${ours.datestamp}`);
  await expect
    .poll(() => changes('oai_openaire'))
    .toMatchObject([{ deleted: true, metadata: undefined }]);
  expect(await changes('oai_dc')).toMatchObject([{ deleted: false }]);
  expect(await formats()).not.toContain('oai_openaire');
});

test('an own field goes to its element unless hidden, and each change of that is news', async () => {
  const community = await Community.start();
  const { ingest, sources, database } = community.arc;
  const field = { id: 'site', label: 'Site', kind: 'text', need: 'optional', choices: [] };
  const news = async (change) => {
    database.run('UPDATE records SET datestamp = 1000');
    community.arc.community.setProfile({
      ...DEFAULT_PROFILE,
      extraFields: [{ ...field, ...change }],
    });
    return (await listed(community, 'oai_dc&from=2000-01-01')).length;
  };
  await news({});
  sources.note({ id: 'ada', name: 'Ada', lastSeen: 0 });
  ingest.accept('ada', [paper({ ...COMPLETE, extra: { site: 'Fundy' } }), paper(COMPLETE)]);
  const sent = (prefix) => ask(community, `ListRecords&metadataPrefix=${prefix}`);
  expect(await sent('oai_dc')).not.toContain('Fundy');

  const mapped = { dc: 'coverage', datacite: 'geoLocationPlace' };
  expect(await news(mapped)).toBe(1);
  expect(await sent('oai_dc')).toContain('<dc:coverage>Fundy<');
  expect(await sent('oai_openaire')).toContain('geoLocationPlace>Fundy<');
  expect(await news({ ...mapped, need: 'required' })).toBe(0);
  expect(await news({ ...mapped, need: 'hidden' })).toBe(1);
  for (const prefix of ['oai_dc', 'datacite', 'oai_openaire']) {
    expect(await sent(prefix)).not.toContain('Fundy');
  }
});

test("provenance gives the archivelet's own datestamp, also through a second Arc", async () => {
  const [first, second] = [await Community.start(), await Community.start()];
  const tab = await first.archivelet();
  tab.answer = async (request) => {
    const text = await new Response((await tab.honestAnswer(request)).body).text();
    const old = new Blob([text.replace(/(?<=<datestamp>)[^<]*/, formatTime(1e9))]);
    return { status: 'ok', length: old.size, body: old.stream() };
  };
  await tab.put(paper('Old'));
  await expect.poll(() => first.titles()).toEqual(['Old']);
  await kepler(['harvest', `${first.url}/oai`, '--data', second.data]);
  const stamps = async (community) =>
    [
      ...(await ask(community, 'ListRecords&metadataPrefix=oai_dc')).matchAll(
        /<datestamp>([^<]*)/g,
      ),
    ].map(([, stamp]) => stamp);
  const [inFirst, atOrigin] = await stamps(first);
  expect(atOrigin).toBe(formatTime(1e9));
  expect((await stamps(second)).slice(1)).toEqual([inFirst, atOrigin]);
});
