import { paperOf, readCorpus } from '../support/corpus.ts';
import { expect, test } from '../support/fixtures.ts';
import { seedRecords } from '../support/seeding.ts';
import { lacks } from '../support/tools.ts';
import { figure, percentile, pick } from './figure.ts';
import { conventionalRate, listRecords } from './providers.ts';

const RECORDS = 10_000;

test.skip(Boolean(lacks('shared')), 'needs the corpus');

test('ListRecords of 10,000 records', async ({ author, server }) => {
  const records = pick(readCorpus(), RECORDS);
  await seedRecords(author.page, records.map(paperOf));
  await author.page.reload();
  await expect(author.safeToClose).toBeVisible({ timeout: 300_000 });
  async function medianRate(baseUrl: string) {
    const runs = [
      await listRecords(baseUrl),
      await listRecords(baseUrl),
      await listRecords(baseUrl),
    ];
    expect(runs.map((run) => run.records)).toEqual([RECORDS, RECORDS, RECORDS]);
    return percentile(
      runs.map(({ rate }) => rate),
      50,
    );
  }

  const tab = await medianRate((await server.archivelets())[0].baseUrl);
  const arc = await medianRate(`${server.url}/oai`);
  const peer = await conventionalRate(records);
  figure("Catmandu's provider", peer, 'records/s');
  figure('a tab, through the relay', tab, 'records/s', { atLeast: 10_000 });
  figure('the tab against Catmandu', tab / peer, 'times', { atLeast: 3 });
  figure("Arc's /oai", arc, 'records/s');
  figure('Arc against Catmandu', arc / peer, 'times', { atLeast: 10 });
});
