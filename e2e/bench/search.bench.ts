import { test } from '@playwright/test';
import { condaBuildRuns } from '../../cli/meilisearch/program.ts';
import { type CorpusRecord, readCorpus, serveCorpus } from '../support/corpus.ts';
import type { KeplerProcess } from '../support/server.ts';
import { lacks } from '../support/tools.ts';
import { figure, pick } from './figure.ts';
import { latency, questionLatency, remembered } from './search-latency.ts';
import { halfRemembered, withHarvested } from './searching.ts';

test.skip(Boolean(lacks('shared')), 'needs the corpus');

const KNOWN_ITEMS = 1000;

async function knownItems(server: KeplerProcess) {
  const corpus = readCorpus();
  for (const language of ['en', 'zh']) {
    const records = corpus.filter((record) => record.language === language);
    async function found(
      among: CorpusRecord[],
      queryOf: (record: CorpusRecord, n: number) => string,
    ) {
      let count = 0;
      for (const [n, record] of pick(among, KNOWN_ITEMS).entries()) {
        const { hits } = await server.search(queryOf(record, n));
        const bare = (title: string) => title.replace(/\s+/g, '');
        if (hits.slice(0, 3).some(({ title }) => bare(title) === bare(record.title))) count++;
      }
      return (100 * count) / KNOWN_ITEMS;
    }
    figure(
      `${language}: whole title, in the first three`,
      await found(records, ({ title }) => title),
      '%',
      { atLeast: 99 },
    );
    const byAuthor = await found(
      records.filter(({ creators }) => creators.length > 0),
      (record, n) => `${record.creators[0].split(',')[0]} ${remembered(record, 3, n)}`,
    );
    figure(`${language}: surname and three title words`, byAuthor, '%', { atLeast: 95 });
  }
  const english = corpus.filter(({ language }) => language === 'en');
  await halfRemembered(
    server,
    english.map(({ title }) => title),
  );
}

test('40,061 records on the embedded index', async () =>
  withHarvested(await serveCorpus(readCorpus()), 'embedded', async (server) => {
    await latency(server, 50);
    await questionLatency(server, 150);
    await knownItems(server);
  }));

test('40,061 records on Meilisearch', async () => {
  test.skip(
    condaBuildRuns() !== 'natively',
    'an emulated Meilisearch gives no timing worth having',
  );
  await withHarvested(await serveCorpus(readCorpus()), 'meilisearch', async (server) => {
    await latency(server, undefined);
    await questionLatency(server, undefined);
    await knownItems(server);
  });
});
