import { expect, test } from '@playwright/test';
import { openStores } from '../../arc/assembly/open-stores.ts';
import { systemClock } from '../../core/time.ts';
import { paperOf, readCorpus, serveCorpus } from '../support/corpus.ts';
import { KeplerProcess } from '../support/server.ts';
import { harvestInto } from '../support/stock.ts';
import { lacks } from '../support/tools.ts';
import { figure, percentile, seconds } from './figure.ts';

test.skip(Boolean(lacks('shared')), 'needs the corpus');

const SAMPLES = 200;
const ARCHIVELETS = 10_000;

test('whole pages, compressed, at 40,000 records and then with 10,000 archivelets', async () => {
  const corpus = readCorpus();
  const server = await KeplerProcess.start([
    'serve',
    '--search',
    'embedded',
    '--max-requests',
    '10000',
  ]);
  await harvestInto(server, await serveCorpus(corpus));
  const samples = corpus.filter((_, n) => n % Math.ceil(corpus.length / SAMPLES) === 0);

  async function measure(name: string, paths: string[]) {
    const load = async (path: string) => {
      const response = await fetch(new URL(path, server.url));
      await response.text();
      expect(response.status).toBe(200);
    };
    for (const path of paths.slice(0, 10)) await load(path);
    const times: number[] = [];
    for (const path of paths) times.push(1000 * (await seconds(() => load(path))));
    figure(`${name}, p50`, percentile(times, 50), 'ms');
    figure(`${name}, p95`, percentile(times, 95), 'ms');
  }

  const landings: string[] = [];
  for (const { title } of samples) landings.push((await server.search(title)).hits[0].url);
  await measure('Landing page', landings);
  await measure(
    'Sitemap',
    Array.from({ length: 20 }, (_, n) => `/sitemap-${n + 1}.xml`),
  );

  const { database, sources, ingest } = openStores(server.data, systemClock);
  database.transaction(() => {
    for (const [n, record] of corpus.slice(0, ARCHIVELETS).entries()) {
      sources.note({ id: `author-${n}`, name: record.creators[0] ?? 'Anonymous', lastSeen: 0 });
      ingest.accept(`author-${n}`, [paperOf(record)]);
    }
  });
  database.close();
  await measure('Home page', Array(50).fill('/'));
  await measure(
    'Directory',
    Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (name) => `/archivelets?name=${name}`),
  );
  await server.dispose();
});
