import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { repositoryId } from '../arc/catalogue/repositories.ts';
import { DAY } from '../core/time.ts';
import { Community } from '../e2e/support/community.ts';
import { harvester, repositoryServer } from '../e2e/support/harvester.ts';
import { cleanEnv, KEPLER, kepler, scratchFolder } from '../e2e/support/server.ts';

test('a running server shows what is harvested beside it, and harvests again when due', async () => {
  const [community, source] = [await Community.start(), await repositoryServer(['A', 'B', 'C'])];
  const pasted = `${source.url}?verb=ListRecords&metadataPrefix=oai_dc`;
  expect(await kepler(['harvest', pasted, '--data', community.data])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('3 added, 0 updated'),
    stderr: '',
  });
  expect(await community.titles()).toEqual(['A', 'B', 'C']);

  source.put('D');
  community.skew = DAY;
  await community.restart();
  await expect.poll(() => community.titles()).toEqual(['A', 'B', 'C', 'D']);
});

test('a harvest into a folder that no server has says so', async () => {
  const [source, data] = [await repositoryServer(['A']), scratchFolder()];
  const { code, stderr } = await kepler(['harvest', source.url, '--data', data]);
  expect([code, stderr]).toEqual([0, expect.stringContaining(`${data} is a new data folder`)]);
});

test('removing a source stops the command that is harvesting it', async () => {
  const [community, source] = [await Community.start(), await repositoryServer(['A', 'B', 'C'])];
  const secondPage = new Promise<() => void>((resolve) => {
    source.intercept = (query, response) => {
      if (!query.resumptionToken) return false;
      resolve(() => response.end(source.honest(query)));
      return response;
    };
  });
  const harvesting = kepler(['harvest', source.url, '--data', community.data]);
  await expect.poll(() => community.titles()).toEqual(['A', 'B']);
  community.arc.schedule.remove(repositoryId(source.url));
  (await secondPage)();
  expect(await harvesting).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('2 added'),
    stderr: expect.stringContaining('has been removed'),
  });
  await expect.poll(() => community.titles()).toEqual([]);
});

test('after kill -9 a harvest goes on, with no loss and no duplicate', async () => {
  const names = Array.from({ length: 9 }, (_, n) => `Paper ${n}`);
  const [source, data] = [await repositoryServer(names), scratchFolder()];
  const arc = harvester({}, data);
  const args = ['harvest', source.url, '--data', data];
  source.intercept = ({ resumptionToken }, response) => resumptionToken === '4//' && response;
  const child = spawn(process.execPath, [KEPLER, ...args], { env: cleanEnv() });
  await expect.poll(() => arc.titles()).toHaveLength(4);
  child.kill('SIGKILL');
  await once(child, 'exit');

  source.intercept = () => false;
  expect((await kepler(args)).stdout).toContain('5 added, 0 updated, 0 removed, 0 unchanged');
  expect(arc.titles()).toEqual(names);
});

test('what is no endpoint is explained and not added, and a failed harvest exits non-zero', async () => {
  const [source, data] = [await repositoryServer(['A']), scratchFolder()];
  const arc = harvester({}, data);
  const failure = async (url: string) => {
    const { code, stderr } = await kepler(['harvest', url, '--data', data]);
    expect(code).toBe(1);
    return stderr;
  };
  expect(await failure('example')).toContain('not a web address');
  source.intercept = () => '<html><body>Welcome</body></html>';
  expect(await failure(source.url)).toMatch(/not answer as an OAI-PMH endpoint.*web page/);
  expect(arc.repositories.all()).toEqual([]);
  source.intercept = ({ verb }) =>
    verb === 'ListRecords' && source.error('cannotDisseminateFormat');
  expect(await failure(source.url)).toContain('cannotDisseminateFormat');
});
