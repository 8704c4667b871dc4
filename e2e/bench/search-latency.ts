// How long readers wait for result pages.
import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { type CorpusRecord, readCorpus } from '../support/corpus.ts';
import { browserOf, download } from '../support/portal.ts';
import { ScriptedTab } from '../support/scripted-tab.ts';
import type { KeplerProcess } from '../support/server.ts';
import { figure, latencies, percentile, pick, seconds } from './figure.ts';

function wordsOf({ title, language }: CorpusRecord) {
  const segments = [...new Intl.Segmenter(language, { granularity: 'word' }).segment(title)];
  return segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

/** Words of the title that a person might remember: any but the shortest, in no particular order. */
export function remembered(record: CorpusRecord, count: number, seed: number) {
  const words = [...new Set(wordsOf(record))];
  const longer = words.filter((word) => word.length >= (record.language === 'zh' ? 2 : 4));
  return [...new Set(pick(longer.length >= count ? longer : words, 50, seed))]
    .slice(0, count)
    .join(' ');
}

/** Whole result pages with every facet: title words at their natural frequency, names, filters, no text. */
export async function latency(server: KeplerProcess, atMost: number | undefined) {
  const queries = pick(readCorpus(), 600).map((record, n) => {
    const q = [
      remembered(record, 1, n),
      remembered(record, 1, n),
      remembered(record, 2, n),
      remembered(record, 3, n),
      record.creators[0]?.split(',')[0] ?? '',
      record.title,
      `"${wordsOf(record).slice(0, 2).join(' ')}"`,
      '',
    ][n % 8];
    return new URLSearchParams({
      q,
      ...(n % 5 === 0 && { language: record.language }),
      ...(n % 7 === 0 && { sort: 'newest' }),
    });
  });
  const search = (query: URLSearchParams) => download(`${server.url}/search?${query.toString()}`);
  await latencies(queries.slice(0, 100), search);

  const tab = await (await ScriptedTab.create(server.url)).connect();
  const probes: Promise<number>[] = [];
  const probing = setInterval(
    () => probes.push(seconds(() => download(`${tab.baseUrl}?verb=Identify`))),
    100,
  );
  const times = await latencies(queries.slice(100), search);
  clearInterval(probing);
  // The last may still be under way, and would fail when the tab leaves.
  const relayed = (await Promise.all(probes)).map((each) => 1000 * each);
  figure('a search page with facets, median', percentile(times, 50), 'ms');
  figure(
    'a search page with facets, p95',
    percentile(times, 95),
    'ms',
    atMost ? { atMost } : undefined,
  );
  figure('a request through the relay meanwhile, p95', percentile(relayed, 95), 'ms', {
    atMost: 25,
  });
  tab.disconnect();
}

/** The first sentences of abstracts stand in for questions, since they have the corpus's own words. */
export function questionsIn(records: CorpusRecord[], count: number) {
  const sentences = records.flatMap(
    ({ description }) => /^.{40,250}?(\. |。)/.exec(description)?.[0] ?? [],
  );
  return pick(sentences, count);
}

/** The milliseconds of each query's whole result page, with every facet. */
export function pageLatencies(server: KeplerProcess, queries: string[]) {
  return latencies(queries, (q) =>
    download(`${server.url}/search?${new URLSearchParams({ q }).toString()}`),
  );
}

export async function questionLatency(server: KeplerProcess, atMost: number | undefined) {
  const times = await pageLatencies(server, questionsIn(readCorpus(), 200));
  figure('a question with facets, median', percentile(times, 50), 'ms');
  figure(
    'a question with facets, p95',
    percentile(times, 95),
    'ms',
    atMost ? { atMost } : undefined,
  );
}

/** Fifty robots ask for one result page after another, and a reader searches meanwhile. */
export async function duringCrawl(server: KeplerProcess) {
  const words = pick(readCorpus(), 2000, 2).map((record, n) => remembered(record, 1, n));
  const ask = async (q: string, headers: Record<string, string>) => {
    const url = `${server.url}/search?${new URLSearchParams({ q }).toString()}`;
    const response = await fetch(url, { headers });
    await response.arrayBuffer();
    return response.status;
  };
  const asReader = async () =>
    percentile(
      await latencies(words.slice(0, 60), async (q) =>
        expect(await ask(q, browserOf('a reader'))).toBe(200),
      ),
      50,
    );
  await asReader();
  const idle = await asReader();
  const crawl = new AbortController();
  const crawlers = Array.from({ length: 50 }, async (_, n) => {
    for (let at = n; !crawl.signal.aborted; at += 50) {
      const status = await ask(words[at % words.length], { 'user-agent': 'examplebot/1.0' });
      if (status === 503) await setTimeout(1000);
    }
  });
  const crawled = await asReader().finally(() => crawl.abort());
  await Promise.all(crawlers);
  figure("a reader's search during a crawl by 50, against its idle time", crawled / idle, 'times', {
    atMost: 3,
  });
}
