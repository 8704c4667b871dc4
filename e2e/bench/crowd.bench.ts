import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Author } from '../support/author.ts';
import { readCorpus, serveCopies } from '../support/corpus.ts';
import { expect, test } from '../support/fixtures.ts';
import { pdfFile } from '../support/papers.ts';
import { download } from '../support/portal.ts';
import { KEPLER, type KeplerProcess, memoryOf } from '../support/server.ts';
import { lacks } from '../support/tools.ts';
import { figure, latencies, percentile, pick, seconds } from './figure.ts';

const CROWD = Number(process.env['KEPLER_CROWD'] ?? 10_000);
const CHURN_MINUTES = Number(process.env['KEPLER_CHURN_MINUTES'] ?? 30);

test.skip(Boolean(lacks('shared')), 'needs the corpus');
// All of them come from one address here.
test.use({ flags: '--search embedded --max-registrations 20000 --max-address-connections 20000' });

/** Resolves when the archivelets are made, and start to connect. */
async function crowdAt({ url }: KeplerProcess, count: number, churn = 0) {
  const script = join(import.meta.dirname, 'crowd-process.ts');
  const child = fork(script, [url, count, churn].map(String), {
    execArgv: ['--import', 'tsx', '--no-warnings'],
  });
  await once(child, 'message');
  return {
    connected: once(child, 'message'),
    harvests: async () => child.send('') && ((await once(child, 'message'))[0] as number),
    stop: () => child.kill(),
  };
}

async function registry({ url }: KeplerProcess) {
  const all: { online: boolean; baseUrl: string }[] = [];
  for (let next = `${url}/relay/archivelets`; next;) {
    const page = JSON.parse(String(await download(next)));
    all.push(...page.archivelets);
    ({ next } = page);
  }
  return all;
}

/** From the press of Publish to the first search that finds the paper, in milliseconds. */
async function publishToFound(author: Author, server: KeplerProcess, mark: string) {
  const times: number[] = [];
  for (let n = 0; n < 20; n++) {
    const title = `Fresh ${mark}${n}z`;
    await author.draft(title, await pdfFile(`${title}.pdf`));
    await author.page.evaluate(() =>
      addEventListener('click', () => Object.assign(window, { pressed: Date.now() }), {
        capture: true,
      }),
    );
    await author.press('Publish');
    while (!(await server.hit(title))) await setTimeout(20);
    const found = Date.now();
    times.push(found - (await author.page.evaluate('window.pressed')));
    await expect(author.safeToClose).toBeVisible();
  }
  return percentile(times, 95);
}

test('one author alone', async ({ author, server }) => {
  figure('Publish to found, p95', await publishToFound(author, server, 'a'), 'ms', {
    atMost: 1000,
  });
});

test(`${CROWD.toLocaleString('en')} archivelets with 5 records each`, async ({
  server,
  newDevice,
}) => {
  const slowly = { timeout: 600_000, intervals: [1000] };
  const crowd = await crowdAt(server, CROWD);
  const total = async () => (await server.search()).total;
  figure('all searchable', await seconds(() => expect.poll(total, slowly).toBe(5 * CROWD)), 's', {
    atMost: 120,
  });
  await crowd.connected;
  const addresses = pick(await registry(server), Math.min(CROWD, 2000)).map(
    ({ baseUrl }) => baseUrl,
  );
  const times = await latencies(addresses, (baseUrl) =>
    download(`${baseUrl}?verb=ListRecords&metadataPrefix=oai_dc`),
  );
  figure('a proxied ListRecords, p95', percentile(times, 95), 'ms', { atMost: 25 });
  figure("the server's peak memory", server.peakMemory(), 'MB', { atMost: 600 });

  const harvests = await crowd.harvests();
  const online = async () => (await registry(server)).filter((each) => each.online).length;
  const back = await seconds(async () => {
    await server.restart();
    await expect.poll(online, slowly).toBe(CROWD);
  });
  figure('from the restart until all are back', back, 's', { atMost: 30 });
  const author = await (await newDevice()).create();
  figure('harvests of the unchanged', Number(await crowd.harvests()) - Number(harvests), '', {
    atMost: 0,
  });
  figure("the server's peak memory since", server.peakMemory(), 'MB', { atMost: 600 });

  // Adding the source and killing that command leaves the rest of the harvest to the server.
  const source = await serveCopies(readCorpus(), 0, 400_000);
  const adding = spawn(process.execPath, [KEPLER, 'harvest', source.url, '--data', server.data], {
    stdio: 'ignore',
  });
  await expect.poll(total).toBeGreaterThan(5 * CROWD);
  adding.kill('SIGKILL');
  await once(adding, 'exit');
  await expect.poll(total).toBeGreaterThan((await total()) + 2000);
  const before = await total();
  figure(
    'Publish to found during a large harvest, p95',
    await publishToFound(author, server, 'b'),
    'ms',
    { atMost: 500 },
  );
  const harvested = (await total()) - before;
  figure('records harvested meanwhile', harvested, '', { atLeast: 1000 });
  expect(await total()).toBeLessThan(5 * CROWD + 400_000);
  crowd.stop();
  source.stop();
});

test(`${CHURN_MINUTES} minutes of churn`, async ({ server }) => {
  const crowd = await crowdAt(server, 2000, 20);
  await crowd.connected;
  const samples: number[] = [];
  for (let n = 0; n < CHURN_MINUTES * 12; n++) {
    await Promise.all([setTimeout(5000), server.search('model')]);
    samples.push(memoryOf(server.pid, 'VmRSS'));
  }
  figure('returns with a change', Number(await crowd.harvests()) - 2000, '');
  crowd.stop();
  const sixth = (n: number) =>
    percentile(samples.slice((n * samples.length) / 6, ((n + 1) * samples.length) / 6), 50);
  figure('median memory in the second sixth', sixth(1), 'MB');
  figure('median memory in the last sixth', sixth(5), 'MB', { atMost: Math.round(sixth(1) * 1.1) });
});
