import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { Administrator } from '../support/administrator.ts';
import { readCorpus, serveCorpus } from '../support/corpus.ts';
import { RepositoryServer } from '../support/repository-server.ts';
import { statusOf } from '../support/portal.ts';
import { remainsOf } from '../support/remains.ts';
import { kepler, KeplerProcess } from '../support/server.ts';
import { harvestInto } from '../support/stock.ts';
import { lacks } from '../support/tools.ts';
import { figure, percentile, seconds } from './figure.ts';

test.skip(Boolean(lacks('shared')), 'needs the corpus');

test('an erasure among 40,061 records', async () => {
  const [server, outside] = [await KeplerProcess.start(), await RepositoryServer.start()];
  try {
    outside.put('marked', { title: 'Qzatitlewombk' });
    expect((await kepler(['harvest', outside.url, '--data', server.data])).code).toBe(0);
    await harvestInto(server, await serveCorpus(readCorpus(), 1));
    const key = (await server.search('Qzatitlewombk')).hits[0].url.split('/').at(-1);
    figure('the catalogue', statSync(join(server.data, 'catalogue.sqlite')).size / 1024 ** 2, 'MB');
    const admin = await Administrator.signIn(server);
    const waits: number[] = [];
    const work = { done: false };
    const took = seconds(async () => {
      await admin.post(`/records/${key}/erase`, { sure: 'true' });
      while ((await admin.text('/erasures')).includes('left to do')) await setTimeout(200);
    }).finally(() => (work.done = true));
    while (!work.done) {
      waits.push(1000 * (await seconds(() => statusOf(`${server.url}/healthz`))));
      await setTimeout(20);
    }
    figure('the erasure', await took, 's');
    figure('  a request meanwhile, p95', percentile(waits, 95), 'ms', { atMost: 250 });
    figure('  the slowest', Math.max(...waits), 'ms', { atMost: 2000 });
    figure('  files with its title', remainsOf(server.data, ['Qzatitlewombk']).length, '');
    figure('Compact now', await seconds(() => admin.post('/erasures/compact')), 's');
    expect(remainsOf(server.data, ['Qzatitlewombk'])).toEqual([]);
  } finally {
    outside.stop();
    await server.dispose();
  }
});
