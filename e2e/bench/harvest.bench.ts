import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '@playwright/test';
import { readCorpus, serveCorpus } from '../support/corpus.ts';
import { KEPLER, memoryOf, removeFolder, scratchFolder } from '../support/server.ts';
import { lacks } from '../support/tools.ts';
import { figure, seconds } from './figure.ts';

test.skip(Boolean(lacks('shared') || lacks('oai_pmh')), 'needs the corpus and oai_pmh');

/** Runs a harvester to its end. What it prints is counted and thrown away. */
async function measure(program: string, args: string[], count: (output: string) => number) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  let [records, memory] = [0, 0];
  child.stdout.on('data', (text) => (records += count(String(text))));
  const watch = setInterval(() => (memory = memoryOf(child.pid!, 'VmHWM') || memory), 100);
  const took = await seconds(() => once(child, 'close'));
  clearInterval(watch);
  return { records, memory, rate: records / took };
}

test('harvesting, storing and indexing the corpus', async () => {
  const corpus = readCorpus();
  async function harvest(source: { url: string; records: unknown[] }) {
    const data = scratchFolder();
    const args = [KEPLER, 'harvest', source.url, '--data', data];
    const result = await measure(process.execPath, args, (text) =>
      Number(/(\d+) added/.exec(text)?.[1]),
    );
    removeFolder(data);
    expect(result.records).toBe(source.records.length);
    return result;
  }

  const small = await serveCorpus(corpus);
  const ours = await harvest(small);
  const peer = await measure(
    'oai_pmh',
    ['--metadataPrefix=oai_dc', small.url],
    (text) => text.split('\f').length - 1,
  );
  small.stop();
  expect(peer.records).toBe(corpus.length);
  figure('kepler harvest, 40,061 records', ours.rate, 'records/s');
  figure('oai_pmh, reading only', peer.rate, 'records/s');
  figure('kepler against oai_pmh', ours.rate / peer.rate, 'times', { atLeast: 8 });

  const tenfold = await serveCorpus(corpus, 10);
  const large = await harvest(tenfold);
  tenfold.stop();
  figure('kepler harvest, 400,610 records', large.rate, 'records/s', {
    atLeast: Math.round((ours.rate * 2) / 3),
  });
  figure('its peak memory', large.memory, 'MB', { atMost: 400 });
});
