import { expect, test } from 'vitest';
import { readResponse } from '../../core/oai/response.ts';
import { Community } from '../../e2e/support/community.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { dataFile, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { download } from '../../e2e/support/portal.ts';
import { kepler, run } from '../../e2e/support/server.ts';
import { lacks, sharedPath } from '../../e2e/support/tools.ts';

async function harvest(into: Community, from: { url: string }) {
  const url = from instanceof Community ? `${from.url}/oai` : from.url;
  const { stdout, stderr } = await kepler(['harvest', url, '--data', into.data]);
  expect(stderr).toBe('');
  return stdout;
}

async function oai({ url }: Community, query: string) {
  return readResponse(await (await fetch(`${url}/oai?verb=${query}`)).text());
}

const titlesIn = async (community: Community, set: string) =>
  (await oai(community, `ListRecords&metadataPrefix=oai_dc&set=${set}`)).records.map(
    ({ metadata }) => metadata?.children[0].text,
  );

test('/oai has sets, landing pages, provenance and friends, with the author offline', async () => {
  const community = await Community.start({ adminEmail: 'admin@example.org' });
  const [tab, source] = [await community.archivelet(), await repositoryServer()];
  await tab.publish('Ours', [dataFile('a')]);
  await expect.poll(() => community.availability('Ours')).toBe('cached');
  tab.disconnect();
  source.put('Theirs', { title: 'Theirs', type: 'Thesis' });
  await harvest(community, source);

  const identify = (await oai(community, 'Identify')).body!.text;
  expect(identify).toContain('admin@example.org');
  expect(identify).toContain(source.url);
  expect(await titlesIn(community, 'local')).toEqual(['Ours']);
  expect(await titlesIn(community, `source:${tab.identity.id}`)).toEqual(['Ours']);
  expect(await titlesIn(community, 'thesis')).toEqual(['Theirs']);
  const [ours, theirs] = (await oai(community, 'ListRecords&metadataPrefix=oai_dc')).records;
  const hit = (await community.hit('Ours'))!;
  expect(ours.metadata!.text).toContain(hit.url);
  expect(ours.metadata!.text).toContain(hit.files[0].url);
  expect(theirs.about[0].text).toContain(`${source.url}oai:test:Theirs`);
});

const noChecker = lacks('shared') || lacks('xmllint') || lacks('python3');

test.skipIf(noChecker)('oai-check passes on /oai', async () => {
  const community = await Community.start();
  const [tab, source] = [await community.archivelet(), await repositoryServer(['A', 'B é'])];
  const papers = Array.from({ length: 600 }, (_, n) => paper(`Paper <${n}>`));
  await tab.put(...papers, withdrawn(paper('Gone')));
  await expect.poll(async () => (await community.search()).total).toBe(600);
  await harvest(community, source);
  const { stdout } = await run('python3', [sharedPath('tools/oai-check'), `${community.url}/oai`]);
  expect(stdout).toMatch(/^\d+ passed, 0 failed/);
});

test('two Arcs that harvest each other converge, do not echo, and pass on a withdrawal', async () => {
  const [a, b] = [await Community.start(), await Community.start()];
  const [tab, source] = [await a.archivelet(), await repositoryServer(['Outside'])];
  const item = await tab.publish('From A');
  await (await b.archivelet()).publish('From B');
  for (const community of [a, b]) {
    await expect.poll(() => community.titles()).toHaveLength(1);
    await harvest(community, source);
  }
  await harvest(a, b);
  await harvest(b, a);
  expect(await harvest(a, b)).toContain('0 added, 0 updated, 0 removed');
  for (const community of [a, b]) {
    expect(await community.titles()).toEqual(['From A', 'From B', 'Outside']);
  }

  await tab.put(withdrawn(item));
  await expect.poll(() => a.titles('From A')).not.toContain('From A');
  expect(await harvest(b, a)).toContain('0 added, 0 updated, 1 removed');
  expect(await harvest(a, b)).toContain('0 added, 0 updated, 0 removed');
  for (const community of [a, b]) expect(await community.titles()).toEqual(['From B', 'Outside']);
});

test("one DOI makes one hit that lists its sources, and replaces nobody's record", async () => {
  const community = await Community.start();
  const [tab, source] = [await community.archivelet(), await repositoryServer()];
  const file = dataFile('a');
  const { metadata } = paper({ title: 'Orbits', doi: '10.1000/abc' }).content;
  await tab.publish('', [file], { metadata });
  await expect.poll(() => community.availability(metadata.title)).toBe('cached');
  source.put('A', {
    title: 'ORBITS',
    subject: 'Orbits',
    identifier: 'https://doi.org/10.1000/ABC',
  });
  await harvest(community, source);

  const { total, hits } = await community.search('orbits');
  expect(total).toBe(1);
  expect(hits).toMatchObject([{ title: metadata.title, sources: [{ name: 'Ada Lovelace' }, {}] }]);
  expect((await download(hits[0].files[0].url)).equals(file.buffer)).toBe(true);
});

test("the community's own record stands for a DOI, and no earlier claim hides it", async () => {
  const community = await Community.start();
  const source = await repositoryServer();
  const doi = '10.1000/abc';
  source.put('A', { title: 'Orbits.', identifier: `https://doi.org/${doi}` });
  await harvest(community, source);
  const [mallory, ada] = [await community.archivelet('Mallory'), await community.archivelet()];
  await mallory.put(paper({ title: 'Spam', doi }));
  await expect.poll(() => community.titles(doi)).toEqual(['Orbits.', 'Spam']);
  await ada.put(paper({ title: 'Orbits', doi }, { files: [entryOf(dataFile('a'))] }));
  await expect.poll(() => community.titles(doi)).toEqual(['Orbits', 'Spam']);
  expect(await community.titles()).toEqual(['Orbits', 'Spam']);

  // A co-author's record of the same paper joins it, and the one with the file stands for both.
  await (await community.archivelet('Bob')).put(paper({ title: 'ORBITS', doi }));
  await expect
    .poll(async () => (await community.hit('Orbits'))?.sources.map(({ name }) => name))
    .toEqual(['Ada Lovelace', 'Bob', expect.any(String)]);
});
