import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Community } from '../../e2e/support/community.ts';
import { FrontProxy } from '../../e2e/support/front-proxy.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { communityWithPaper, contentsOf, testFolder } from '../../e2e/support/operator.ts';
import { kepler } from '../../e2e/support/server.ts';
import { lacks, startMeilisearch } from '../../e2e/support/tools.ts';

async function doctor(data: string, env: NodeJS.ProcessEnv = {}) {
  const usual = { KEPLER_SEARCH: 'embedded', KEPLER_CACHE_BUDGET: '1MB' };
  const { code, stdout } = await kepler(['doctor', '--data', data], { ...usual, ...env });
  const findings = stdout.split('\n').filter((line) => /^(warning|problem)/.test(line));
  expect(code).toBe(Number(findings.some((line) => line.startsWith('problem'))));
  return { stdout, findings };
}

const saying = (...patterns: RegExp[]) => patterns.map((each) => expect.stringMatching(each));

test('a sound server passes, running or not, and nothing is changed', async () => {
  const { community } = await communityWithPaper();
  const running = await doctor(community.data);
  expect(running.findings).toEqual([]);
  expect(running.stdout).toContain('matches its hash (1 in all)');
  expect(running.stdout).toContain(`${community.url} leads to the relay, WebSockets included`);

  await community.stop();
  const before = contentsOf(community.data);
  expect((await doctor(community.data)).findings).toEqual(saying(/^warning +No server is running/));
  expect(contentsOf(community.data)).toEqual(before);
});

test('each fault is named with its remedy, and left as it is', async () => {
  const { community, cached } = await communityWithPaper();
  const { data } = community;
  await community.stop();
  chmodSync(data, 0o755);
  chmodSync(join(data, 'admin-secret'), 0o644);
  writeFileSync(join(data, cached), Buffer.alloc(1000));
  const registry = readFileSync(join(data, 'registry.sqlite'));
  writeFileSync(join(data, 'registry.sqlite'), registry.fill(7, 4096, 8192));
  const before = contentsOf(data);
  const { findings, stdout } = await doctor(data, {
    KEPLER_CACHE_BUDGET: '9000TB',
    KEPLER_PUBLIC_URL: 'http://papers.example.org',
    KEPLER_SEARCH: 'meilisearch',
    KEPLER_CACHE: testFolder(),
    PATH: '',
  });
  expect(findings).toEqual(
    saying(
      /^warning.*chmod 700/,
      /^problem.*chmod 600 .*admin-secret/,
      /^problem.*registry.sqlite.*damaged.*estore a backup/,
      /^warning.*lower --cache-budget/,
      /^problem.*damaged: 1 of 1/,
      /^problem.*Meilisearch is not installed/,
      /^problem.*an https address/,
      /^warning.*No server/,
    ),
  );
  expect(stdout).toContain(cached);
  expect(contentsOf(data)).toEqual(before);
});

test('a folder that is not there is a problem, and is not made', async () => {
  const data = join(testFolder(), 'typo');
  expect((await doctor(data)).findings).toEqual(saying(/has no Kepler data.*--data/));
  expect(existsSync(data)).toBe(false);
});

test('what a first start left when it was cut short is no problem', async () => {
  const data = testFolder();
  writeFileSync(join(data, 'catalogue.sqlite'), '');
  expect(await doctor(data)).toMatchObject({
    findings: saying(/No server is running/),
    stdout: expect.stringContaining('The next start will upgrade it'),
  });
});

test('a public URL that leads elsewhere, or drops WebSockets, is a problem', async () => {
  const [elsewhere, front] = [await repositoryServer(), await FrontProxy.start()];
  onTestFinished(() => front.close());
  const community = await Community.start({ publicUrl: front.url });
  const at = async (url: string) =>
    (await doctor(community.data, { KEPLER_PUBLIC_URL: new URL(url).origin })).findings;
  expect(await at(elsewhere.url)).toEqual(saying(/does not lead to the relay/));
  expect(await at(community.url)).toEqual(saying(/a server with another address/));
  elsewhere.intercept = () => JSON.stringify({ publicUrl: new URL(elsewhere.url).origin });
  expect(await at(elsewhere.url)).toEqual(saying(/WebSockets do not get through/));

  const port = Number(new URL(community.url).port);
  front.route(port, port);
  expect((await doctor(community.data)).findings).toEqual([]);
});

test.skipIf(lacks('meilisearch'))('an outside Meilisearch must take the key', async () => {
  const [community, meilisearch] = [await Community.start(), await startMeilisearch(testFolder())];
  onTestFinished(() => meilisearch.stop());
  const env = { KEPLER_SEARCH: 'auto', MEILI_URL: meilisearch.url };
  const withKey = async (key: string) =>
    (await doctor(community.data, { ...env, MEILI_MASTER_KEY: key })).findings;
  expect(await withKey(meilisearch.key)).toEqual([]);
  expect(await withKey('wrong')).toEqual(saying(/^problem.*MEILI_MASTER_KEY/));
});
