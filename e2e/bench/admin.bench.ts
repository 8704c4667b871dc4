import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { Administrator } from '../support/administrator.ts';
import { readCorpus, serveCorpus } from '../support/corpus.ts';
import { statusOf } from '../support/portal.ts';
import { KeplerProcess } from '../support/server.ts';
import { harvestInto } from '../support/stock.ts';
import { lacks } from '../support/tools.ts';
import { figure, percentile, seconds } from './figure.ts';

test.skip(Boolean(lacks('shared')), 'needs the corpus');

test('administering 400,610 records', async () => {
  const server = await KeplerProcess.start();
  try {
    await harvestInto(server, await serveCorpus(readCorpus(), 10));
    const admin = await Administrator.signIn(server);
    const [, source] = /"\/admin(\/sources\/[^"]+)"/.exec((await admin.open('/sources')).html)!;
    await server.search();
    for (const path of ['', '/sources', '/records']) {
      figure(`/admin${path}`, 1000 * (await seconds(() => admin.open(path))), 'ms');
    }

    /** Asks the server something trivial for as long as the work lasts, to see it stall. */
    async function during(name: string, action: string, page: string, working: string) {
      const waits: number[] = [];
      const took = await seconds(async () => {
        await admin.post(action);
        while ((await admin.text(page)).includes(working)) {
          for (let n = 0; n < 20; n++) {
            waits.push(1000 * (await seconds(() => statusOf(`${server.url}/healthz`))));
            await setTimeout(50);
          }
        }
      });
      figure(name, took, 's');
      figure('  a request meanwhile, p95', percentile(waits, 95), 'ms', { atMost: 250 });
      figure('  the slowest', percentile(waits, 100), 'ms');
    }
    const { total } = await server.search('model');
    await during('rebuilding the embedded index', '/rebuild', '', 'Rebuilding');
    expect((await server.search('model')).total).toBe(total);
    await during('removing the source', `${source}/remove`, '/sources', 'Being removed');
    expect((await server.search()).total).toBe(0);
  } finally {
    await server.dispose();
  }
});
