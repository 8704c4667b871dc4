import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import Sqlite from '../../core/sqlite.ts';
import { Administrator } from '../support/administrator.ts';
import { readCorpus, serveCorpus } from '../support/corpus.ts';
import { statusOf } from '../support/portal.ts';
import { KeplerProcess } from '../support/server.ts';
import { harvestInto } from '../support/stock.ts';
import { lacks } from '../support/tools.ts';
import { figure, percentile, seconds } from './figure.ts';

test.skip(Boolean(lacks('shared')), 'needs the corpus');

test('usage reports on 40,061 records, each used in every month of a year', async () => {
  const server = await KeplerProcess.start();
  try {
    await harvestInto(server, await serveCorpus(readCorpus(), 1));
    const database = new Sqlite(join(server.data, 'catalogue.sqlite'));
    database.exec(`INSERT INTO usage SELECT records.id, format('2025-%02d', value), 9, records.id % 50, 7, 1, 0
      FROM records, json_each('[1,2,3,4,5,6,7,8,9,10,11,12]')`);
    database.close();
    const admin = await Administrator.signIn(server);
    const pages = ['month', 'record', 'author'].map((by) => `?by=${by}`);
    for (const report of [...pages, '.csv?by=record', '.csv?by=author']) {
      const waits: number[] = [];
      const work = { done: false };
      const took = seconds(async () => {
        const response = await admin.fetch(`/usage${report}&from=2025&until=2025&scope=all`);
        expect(await response.text()).toContain('Downloads');
      }).finally(() => (work.done = true));
      while (!work.done) {
        waits.push(1000 * (await seconds(() => statusOf(`${server.url}/healthz`))));
        await setTimeout(20);
      }
      figure(`/admin/usage${report}`, await took, 's');
      figure('  a request meanwhile, p95', percentile(waits, 95), 'ms', { atMost: 250 });
    }
  } finally {
    await server.dispose();
  }
});
