import { expect, onTestFinished, test } from 'vitest';
import { administered } from '../../../e2e/support/administered.ts';
import { Administrator } from '../../../e2e/support/administrator.ts';
import { repositoryServer } from '../../../e2e/support/harvester.ts';
import { download } from '../../../e2e/support/portal.ts';
import { KeplerProcess } from '../../../e2e/support/server.ts';

test('what is no endpoint is explained beside the field, and is not added', async () => {
  const { community, admin } = await administered();
  const outside = await repositoryServer();
  outside.intercept = () => '<html><body>Welcome</body></html>';
  for (const [url, mistake] of [
    ['the library', 'is not a web address'],
    [outside.url, 'does not answer as an OAI-PMH endpoint'],
    [`${community.url}/oai`, 'is this Arc itself'],
  ]) {
    const page = await admin.post('/sources', { url, sets: 'a' });
    expect(page.mistake('url')).toContain(mistake);
    expect([page.value('url'), page.value('sets')]).toEqual([url, 'a']);
  }
  expect(await admin.text('/sources')).toContain('No outside sources');
});

test('a harvest runs on after the answer, shows its progress, and stops at a pause', async () => {
  const { community, admin } = await administered();
  const outside = await repositoryServer(['other']);
  for (const name of 'abc') outside.put(name, { title: name }, { set: 'maths' });
  let hangUp: Promise<unknown> | undefined;
  outside.intercept = ({ resumptionToken }, response) => {
    if (!resumptionToken) return false;
    hangUp = new Promise((resolve) => response.on('close', resolve));
    return response;
  };
  const given = { url: `${outside.url}?verb=Identify`, sets: ' maths, ', interval: 'week' };
  const { path } = await admin.post('/sources', given);
  await expect.poll(() => admin.text(path)).toMatch(/Harvesting: 2 of 3.*maths.*Every week/);
  expect((await admin.post('/sources', given)).mistake('url')).toContain('a source already');
  await expect.poll(() => outside.asked('ListRecords')).toHaveLength(2);
  await admin.post(`${path}/pause`);
  await hangUp;
  await expect.poll(() => admin.text(path)).toMatch(/Paused.*2 added/);
  expect(await admin.text('')).not.toContain('failed');

  outside.intercept = () => false;
  outside.put('bad', {}, { set: 'maths', dc: '<dc:title>' });
  await admin.post(`${path}/harvest`);
  await expect.poll(() => admin.text(path)).toMatch(/Up to date.*1 record skipped oai:test:bad/);
  expect(await community.titles()).toEqual(['a', 'b', 'c']);

  outside.intercept = (_query, response) => response.writeHead(404).end();
  await admin.post(`${path}/harvest`);
  await expect.poll(() => admin.text(path)).toMatch(/Failed\. Next try in.*HTTP 404 Not Found/);
  expect(await admin.text('')).toMatch(/The last harvest of Repository \d+ failed/);
});

test('a removed source leaves tombstones, and comes back but for what was taken down', async () => {
  const { community, admin } = await administered();
  const outside = await repositoryServer(['a', 'b', 'c']);
  const { path } = await admin.post('/sources', { url: outside.url });
  await expect.poll(() => community.titles()).toHaveLength(3);
  const record = new URL((await community.hit('c'))!.url).pathname;
  await admin.post(`${record}/takedown`, { reason: 'Libel' });
  await admin.post(`${path}/remove`);
  await expect.poll(() => admin.text('/sources')).toContain('No outside sources');
  const headers = await download(`${community.url}/oai?verb=ListIdentifiers&metadataPrefix=oai_dc`);
  expect(String(headers).match(/status="deleted"/g)).toHaveLength(3);
  expect(await admin.text('/archivelets')).toContain('Nobody has joined yet');

  await admin.post('/sources', { url: outside.url });
  await expect.poll(() => admin.text(path)).toContain('Up to date');
  expect(await community.titles()).toEqual(['a', 'b']);
  await admin.post(`${path}/remove`);
  await expect.poll(() => admin.text('/sources')).toContain('No outside sources');
  await admin.post(`${record}/restore`);
  expect(await community.titles()).toEqual([]);
});

test('a removal that a crash cuts short is finished after the restart', async () => {
  const server = await KeplerProcess.start();
  onTestFinished(() => server.dispose());
  const admin = await Administrator.signIn(server);
  const outside = await repositoryServer();
  outside.pageSize = 2000;
  outside.records = Array.from({ length: 6000 }, (_, n) => ({
    identifier: `oai:test:${n}`,
    datestamp: '2020-01-01T00:00:00Z',
    dc: `<dc:title>Paper ${n}</dc:title>`,
  }));
  const { path } = await admin.post('/sources', { url: outside.url });
  await expect.poll(() => admin.text(path)).toMatch(/Up to date.*6,000/);
  expect((await admin.post(`${path}/remove`)).text).toContain('Being removed');
  await server.restart('SIGKILL');
  await expect.poll(() => admin.text('/sources')).toContain('No outside sources');
  expect((await server.search()).total).toBe(0);
});
