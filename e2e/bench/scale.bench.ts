// KEPLER_BENCH_DATA names a folder in which catalogues and Xapian's index are kept for further runs.
import { statfsSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { isStopWord } from '../../arc/search/language/stop-words.ts';
import { wordsOf } from '../../arc/catalogue/words.ts';
import { condaBuildRuns } from '../../cli/meilisearch/program.ts';
import { readCorpus } from '../support/corpus.ts';
import { KeplerProcess, removeFolder, scratchFolder } from '../support/server.ts';
import { lacks } from '../support/tools.ts';
import { figure, percentile, pick, seconds } from './figure.ts';
import { catalogueOf } from './large-catalogue.ts';
import { pageTimes } from './pages.ts';
import {
  duringCrawl,
  latency,
  pageLatencies,
  questionLatency,
  questionsIn,
} from './search-latency.ts';
import { xapianWith } from './xapian.ts';

test.skip(Boolean(lacks('shared')), 'needs the corpus');
test.describe.configure({ timeout: 3 * 3_600_000 });

const [SMALL, MILLION] = [100_000, 1_000_000];
const LARGEST = Number(process.env.KEPLER_BENCH_LARGEST ?? 5_000_000);
const BYTES_A_RECORD = 6000;
/** The pages that have a target. The others are only reported. */
const LEVEL = ['/', '/search', '/admin/metrics'];

const kept = process.env.KEPLER_BENCH_DATA;
let folder = '';
test.beforeAll(() => {
  folder = kept ?? scratchFolder();
});
test.afterAll(() => {
  if (!kept) removeFolder(folder);
});

/** The hundred commonest words of English titles, alone and in fifty pairs. */
function commonWords() {
  const counts = new Map<string, number>();
  for (const { title } of readCorpus().filter(({ language }) => language === 'en'))
    for (const word of new Set(wordsOf(title))) counts.set(word, (counts.get(word) ?? 0) + 1);
  const words: string[] = Array.from(counts.keys())
    .filter((word) => word.length > 2 && !isStopWord(word))
    .toSorted((a, b) => counts.get(b)! - counts.get(a)!)
    .slice(0, 100);
  const others = pick(words, 50, 2);
  return [...words, ...pick(words, 50).map((word, n) => `${word} ${others[n]}`)];
}

function englishQuestions() {
  return questionsIn(
    readCorpus().filter(({ language }) => language === 'en'),
    100,
  );
}

function report(name: string, times: number[], atMost?: number) {
  figure(`${name}, median`, percentile(times, 50), 'ms');
  figure(`${name}, p95`, percentile(times, 95), 'ms', atMost ? { atMost } : undefined);
  return percentile(times, 95);
}

async function withServer<T>(
  size: number,
  engine: string,
  work: (server: KeplerProcess) => Promise<T>,
) {
  const sizes = [SMALL, MILLION, LARGEST].filter((each) => each <= size);
  const server = await KeplerProcess.create([
    'serve',
    '--search',
    engine,
    '--max-requests',
    '100000',
  ]);
  removeFolder(server.data);
  server.data = await catalogueOf(readCorpus(), sizes, folder);
  console.log(`${size.toLocaleString('en')} records`);
  try {
    const ready = await seconds(() => server.start());
    const first = await seconds(() => server.search('parsing'));
    figure('from the start until it is ready', ready, 's');
    figure('from there, the first search', first, 's', size > MILLION ? undefined : { atMost: 2 });
    await expect.poll(() => server.search(), { timeout: 7_200_000 }).toMatchObject({ engine });
    return await work(server);
  } finally {
    await server.stop();
  }
}

/** All that is measured at each size. The targets are for a million. */
async function measure(server: KeplerProcess, hasTargets: boolean) {
  const target = (value: number) => (hasTargets ? value : undefined);
  const words = report('common words', await pageLatencies(server, commonWords()), target(250));
  const asked = report(
    'English questions',
    await pageLatencies(server, englishQuestions()),
    target(500),
  );
  await latency(server, target(250));
  await questionLatency(server, target(500));
  await duringCrawl(server);
  const pages = await pageTimes(server);
  for (const [name, time] of Object.entries(pages)) figure(name, time, 'ms');
  figure(
    "the server's peak memory",
    server.peakMemory(),
    'MB',
    hasTargets ? { atMost: 700 } : undefined,
  );
  return { words, asked, pages };
}

test('a million records, against a hundred thousand and against Xapian', async () => {
  const small = await withServer(SMALL, 'embedded', (server) => measure(server, false));
  const large = await withServer(MILLION, 'embedded', (server) => measure(server, true));
  for (const name of LEVEL)
    figure(`${name} against ${SMALL}`, large.pages[name] / small.pages[name], 'times', {
      atMost: 2,
    });

  const xapian = await xapianWith(readCorpus(), MILLION, folder);
  for (const [name, queries, needs, ours] of [
    ['common words', commonWords(), 'all', large.words],
    ['English questions', englishQuestions(), 'most', large.asked],
  ] as const) {
    // Without facets first, which also brings its index into memory.
    report(
      `Xapian, ${name}, ten hits and no facets`,
      (await xapian(queries, needs, 'plain')).times,
    );
    const { times, hits } = await xapian(queries, needs, 'facets');
    figure(`Xapian, ${name}, median number of hits`, percentile(hits, 50), '');
    const theirs = report(`Xapian, ${name}`, times);
    figure(`Kepler's p95 against Xapian's, ${name}`, ours / theirs, 'times', { atMost: 1 });
  }
});

test('a million records with Meilisearch', async () => {
  test.skip(
    condaBuildRuns() !== 'natively',
    'an emulated Meilisearch gives no timing worth having',
  );
  await withServer(MILLION, 'meilisearch', async (server) => {
    report('common words', await pageLatencies(server, commonWords()));
    report('English questions', await pageLatencies(server, englishQuestions()));
  });
});

test('the largest catalogue', async () => {
  const { bavail, bsize } = statfsSync(folder);
  test.skip(
    !kept || bavail * bsize < LARGEST * BYTES_A_RECORD,
    'needs KEPLER_BENCH_DATA, with room',
  );
  await withServer(LARGEST, 'embedded', async (server) => {
    figure('records', (await server.search()).total, '');
    report('common words', await pageLatencies(server, commonWords()));
    report('English questions', await pageLatencies(server, englishQuestions()));
    figure("the server's peak memory", server.peakMemory(), 'MB');
  });
});
