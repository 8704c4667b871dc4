import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { isStopWord } from '../../arc/search/language/stop-words.ts';
import { wordsOf } from '../../arc/catalogue/words.ts';
import { installDebianPackages } from '../../scripts/debian.ts';
import { copiedRecord, type CorpusRecord } from '../support/corpus.ts';
import { removeFolder, run } from '../support/server.ts';

function lineOf(record: CorpusRecord) {
  const { title, creators, subjects, description, source, date, type, language } = record;
  const year = date.slice(0, 4);
  // In the order of FACETS. No record of the corpus has a licence.
  const facets = [['corpus'], creators, subjects, [type], [language], [], [year]];
  const values = facets.flatMap((list, facet) => list.map((v) => facet + v.replaceAll('|', ' ')));
  const texts = [title, creators.join(' '), subjects.join(' '), description, `${source} ${year}`];
  return `${[...texts, values.join('|')].map((part) => part.replace(/[\t\r\n]/g, ' ')).join('\t')}\n`;
}

async function output(program: string, args: string[], input: Iterable<string>) {
  const env = { ...process.env, XAPIAN_FLUSH_THRESHOLD: '100000' };
  const child = spawn(program, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  Readable.from(input).pipe(child.stdin);
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  expect(code).toBe(0);
  return printed;
}

/** Xapian with the first records of the corpus's copies. An index that is in the folder already is used again. */
export async function xapianWith(corpus: CorpusRecord[], size: number, folder: string) {
  if (
    (await run('xapian-config', ['--version'])).code !== 0 ||
    (await run('xapian-compact', ['--version'])).code !== 0
  )
    await installDebianPackages(['libxapian-dev', 'xapian-tools', 'g++'], {
      env: process.env,
      say: console.log,
    });
  const [program, loose, index] = ['xapian', 'loose', `xapian-${size}`].map((name) =>
    join(folder, name),
  );
  const source = join(import.meta.dirname, 'xapian.cc');
  execFileSync('g++', ['-O2', '-std=c++17', '-o', program, source, '-lxapian']);
  if (!existsSync(index)) {
    removeFolder(loose);
    const lines = function* () {
      for (let place = 0; place < size; place++) yield lineOf(copiedRecord(corpus, place));
    };
    await output(program, ['index', loose], lines());
    execFileSync('xapian-compact', [loose, index]);
    removeFolder(loose);
  }
  /** Each query's milliseconds and hits. It gets the words that Kepler scores, so no stop words. */
  return async (queries: string[], needs: 'all' | 'most', counting: 'facets' | 'plain') => {
    const lines = queries.map((query) => {
      const words = wordsOf(query).filter((word) => !isStopWord(word));
      return `${needs}\t${counting}\t${words.join(' ')}\n`;
    });
    const rows = (await output(program, ['search', index], lines)).trim().split('\n');
    const [times, hits] = [0, 1].map((n) => rows.map((row) => Number(row.split('\t')[n])));
    return { times, hits };
  };
}
