import { cpSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { type CorpusRecord, serveCopies } from '../support/corpus.ts';
import { kepler, removeFolder } from '../support/server.ts';
import { figure, seconds } from './figure.ts';

/**
 * A data folder with the first records of the corpus's copies. Each size is the one before it and one more
 * repository. One that is in the folder already is used again.
 */
export async function catalogueOf(corpus: CorpusRecord[], sizes: number[], folder: string) {
  const [size, before = 0] = sizes.toReversed();
  const [data, unfinished] = [join(folder, `kepler-${size}`), join(folder, `harvesting-${size}`)];
  if (existsSync(data)) return data;
  removeFolder(unfinished);
  mkdirSync(folder, { recursive: true });
  if (before > 0)
    cpSync(await catalogueOf(corpus, sizes.slice(0, -1), folder), unfinished, { recursive: true });
  const source = await serveCopies(corpus, before, size);
  const took = await seconds(async () => {
    const { stdout } = await kepler(['harvest', source.url, '--data', unfinished]);
    expect(stdout).toContain(`${size - before} added`);
  }).finally(() => source.stop());
  figure(`harvesting from ${before} to ${size}`, (size - before) / took, 'records/s');
  figure('the catalogue', statSync(join(unfinished, 'catalogue.sqlite')).size / 1e6, 'MB');
  renameSync(unfinished, data);
  return data;
}
