// What the benchmarks of search share.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { RepositoryServer } from '../support/repository-server.ts';
import { kepler, KeplerProcess } from '../support/server.ts';
import { sharedPath } from '../support/tools.ts';
import { figure, pick } from './figure.ts';

const TRIALS = 500;

/** Harvests the source, and waits until the engine has all of it. */
export async function withHarvested(
  source: RepositoryServer,
  engine: string,
  work: (server: KeplerProcess) => Promise<void>,
) {
  const server = await KeplerProcess.create([
    'serve',
    '--search',
    engine,
    '--max-requests',
    '100000',
  ]);
  try {
    expect((await kepler(['harvest', source.url, '--data', server.data])).code).toBe(0);
    source.stop();
    await server.start();
    await expect.poll(() => server.search(), { timeout: 1_800_000 }).toMatchObject({ engine });
    await work(server);
  } finally {
    await server.dispose();
  }
}

export function tableAt(...path: string[]) {
  return readFileSync(sharedPath('data/relevance', ...path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
}

function longWordsOf(title: string) {
  return [...new Set(title.toLowerCase().match(/(?<![\p{L}-])[a-z]{4,}(?![\p{L}-])/gu) ?? [])];
}

/** Four words of a title, one of them changed, for each title that has a word which can be. */
function trials(titles: string[], change: (word: string) => string | undefined) {
  const usable = titles.filter((title) => {
    const words = longWordsOf(title);
    return words.length >= 4 && words.some((word) => change(word));
  });
  return pick(usable, TRIALS).map((title, n) => {
    const words = longWordsOf(title);
    const [changed] = pick(
      words.filter((word) => change(word)),
      1,
      n,
    );
    const chosen = [...new Set([changed, ...pick(words, 200, n)])].slice(0, 4);
    const typed = words.filter((word) => chosen.includes(word));
    return {
      title,
      query: typed.map((word) => (word === changed ? change(word) : word)).join(' '),
    };
  });
}

/** How often a reader who half remembers an English title has it in the first ten hits. */
export async function halfRemembered(server: KeplerProcess, titles: string[]) {
  const misspellings = new Map(tableAt('misspellings.tsv').map(([wrong, right]) => [right, wrong]));
  const known = new Set(titles.flatMap(longWordsOf));
  const plural = (word: string) =>
    [`${word}s`, `${word}es`, word.replace(/y$/, 'ies')].find((w) => w !== word && known.has(w));
  const bare = (title: string) => title.replace(/\s+/g, '');
  for (const [name, change, atLeast] of [
    ['one misspelt', (word: string) => misspellings.get(word), 95],
    ['one in the plural', plural, 98],
  ] as const) {
    let found = 0;
    for (const { title, query } of trials(titles, change)) {
      const { hits } = await server.search(query);
      if (hits.slice(0, 10).some((hit) => bare(hit.title) === bare(title))) found++;
    }
    figure(`four title words, ${name}: in the first ten`, (100 * found) / TRIALS, '%', { atLeast });
  }
}
