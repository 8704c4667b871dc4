import { createWriteStream, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pack } from '../../app/backup/pack.ts';
import { keyringFor } from '../../core/archivelet/keyring.ts';
import { createIdentity } from '../../core/identity.ts';
import { expect, test } from '../support/fixtures.ts';
import { dataFile, entryOf, paper } from '../support/papers.ts';
import { PuppeteerAuthor } from '../support/puppeteer-author.ts';
import { removeFolder, scratchFolder } from '../support/server.ts';
import { storedIn } from '../support/stored.ts';
import { lacks } from '../support/tools.ts';
import { figure, seconds } from './figure.ts';

const RECORDS = 1000;
const GIGABYTE = 1024 ** 3;
/** One file is larger than the memory allowed, so that holding even one whole would show. */
const LARGEST = 400 * 1024 ** 2;
const MEMORY_MB = 300;

/** The library as a zip, which is the quickest way to get it into a browser. */
async function library(folder: string, origin: string) {
  const identity = await createIdentity({ name: 'Ada Lovelace', email: 'ada@example.org' });
  const keyring = keyringFor(origin, identity, 'link');
  const files = new Map<string, Blob>();
  const records = [];
  for (let number = 0; number < RECORDS; number++) {
    const size = number === 0 ? LARGEST : Math.ceil((GIGABYTE - LARGEST) / (RECORDS - 1));
    const file = dataFile(`${number}.bin`, size);
    const entry = entryOf(file);
    writeFileSync(join(folder, file.name), file.buffer);
    files.set(entry.sha256, await openAsBlob(join(folder, file.name)));
    const item = paper(`Paper ${number}`, { files: [entry], caching: 'link' });
    records.push({ item, withdrawnContent: null, updated: number });
  }
  records.sort((a, b) => (a.item.id < b.item.id ? -1 : 1));
  const placed = { communities: [keyring.memberships[0].id], bases: [] };
  const manifest = {
    created: new Date().toISOString(),
    keyring,
    records: records.map((record) => ({ ...record, ...placed })),
    drafts: [],
  };
  const path = join(folder, 'library.zip');
  await pipeline((await pack({ manifest, files }, () => {})).zip.stream(), createWriteStream(path));
  return {
    path,
    stored: { identity: [identity], records, drafts: [], files: [...files.keys()].toSorted() },
  };
}

async function measure(name: string, browser: PuppeteerAuthor, work: () => Promise<unknown>) {
  const samples: number[] = [];
  const sampling = setInterval(() => {
    try {
      samples.push(browser.memory());
    } catch {
      // A process ended while it was being read.
    }
  }, 100);
  await expect.poll(() => samples.length).toBeGreaterThan(0);
  figure(name, await seconds(work).finally(() => clearInterval(sampling)), 's');
  figure(`${name}, added memory`, Math.max(...samples) - samples[0], 'MB', { atMost: MEMORY_MB });
}

for (const name of ['chromium', 'firefox'] as const) {
  test(`1,000 records with 1 GB of files survive backup and restore in ${name}`, async ({
    server,
  }) => {
    test.skip(Boolean(lacks(name)), `${name} is not installed`);
    const folder = scratchFolder();
    async function inNewProfile(
      profile: string,
      work: (browser: PuppeteerAuthor) => Promise<void>,
    ) {
      const browser = await PuppeteerAuthor.open(name, join(folder, profile), server.url, 600_000);
      await browser.field('Your name');
      await work(browser).finally(() => browser.close());
    }
    try {
      const { path, stored } = await library(folder, server.url);
      let backup = '';
      await inNewProfile('first', async (browser) => {
        await browser.restore(path);
        rmSync(path);
        await browser.find('span', 'Safe to close');
        await measure('backup', browser, async () => (backup = await browser.saveBackup()));
      });
      await inNewProfile('second', async (browser) => {
        await measure('restore', browser, () => browser.restore(backup));
        expect(await storedIn(browser.page)).toEqual(stored);
      });
    } finally {
      removeFolder(folder);
    }
  });
}
