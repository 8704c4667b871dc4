import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { chromium, type Locator } from '@playwright/test';
import { writeBibliography } from '../../core/bibliography/write.ts';
import { blankMetadata, personNamed } from '../../core/metadata/metadata.ts';
import { chromiumLaunch } from '../support/chromium.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { lacks, sharedPath } from '../support/tools.ts';
import { figure, percentile, seconds } from './figure.ts';

const RECORDS = 10_000;

// With a profile on disk, as an author has. Playwright's own are private windows, where Chromium keeps
// IndexedDB in memory and writes it several times more slowly.
const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  context: async ({}, use, info) => {
    const context = await chromium.launchPersistentContext(
      info.outputPath('profile'),
      chromiumLaunch(),
    );
    await use(context);
    await context.close();
  },
});

function corpus() {
  const text = gunzipSync(readFileSync(sharedPath('data/corpus/acl-2016-2020.jsonl.gz')));
  return String(text)
    .split('\n', RECORDS)
    .map((line) => {
      const { title, creators, description, date, subjects, type, identifier, source } =
        JSON.parse(line);
      const described = { title, date, subjects, type, abstract: description, venue: source };
      return {
        ...blankMetadata(),
        ...described,
        creators: creators.map(personNamed),
        url: identifier,
      };
    });
}

/** The milliseconds from each keystroke to the frame after the one that shows its result. */
function typingDelays(field: Locator, query: string) {
  return field.evaluate(async (input: HTMLInputElement, text) => {
    const delays: number[] = [];
    for (let length = 1; length <= text.length; length++) {
      const start = performance.now();
      input.value = text.slice(0, length);
      input.dispatchEvent(new Event('input'));
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      delays.push(performance.now() - start);
    }
    return delays;
  }, query);
}

for (const [format, name] of [
  ['csl-json', 'career.json'],
  ['bibtex', 'career.bib'],
  ['ris', 'career.ris'],
] as const) {
  test(`10,000 records from ${name}`, async ({ author, server }, info) => {
    test.skip(lacks('shared') !== false, lacks('shared') || '');
    const { page } = author;
    writeFileSync(info.outputPath(name), writeBibliography(format, corpus()));
    const patient = expect.configure({ timeout: 300_000 });

    const previewing = await seconds(async () => {
      await page.getByLabel('Add files').setInputFiles(info.outputPath(name));
      await expect(page.getByRole('progressbar', { name: 'Reading' })).toBeVisible();
      await page.getByRole('button', { name: 'Publish all' }).waitFor({ timeout: 300_000 });
    });
    const duplicates = page.getByRole('button', { name: 'Add them all the same' });
    if (await duplicates.isVisible()) await duplicates.click();
    const storing = await seconds(async () => {
      await author.press('Publish all');
      await expect(page.getByRole('progressbar', { name: /Storing: [1-9]/ })).toBeVisible();
      await page.getByText('Records published: 10,000.').waitFor({ timeout: 300_000 });
    });
    figure('from Add files to the preview', previewing, 's');
    figure('the whole import', previewing + storing, 's', { atMost: 20 });
    figure(
      'then until Safe to close',
      await seconds(() => patient(author.safeToClose).toBeVisible()),
      's',
    );
    expect((await server.search()).total).toBe(RECORDS);

    const works = page.getByRole('main').getByRole('listitem').getByRole('link');
    const reopening = await seconds(async () => {
      await page.reload();
      await works.first().waitFor();
    });
    figure('reopening the library', reopening, 's');
    await patient(author.safeToClose).toBeVisible();
    const top = await works.first().innerText();
    const frames = await page.evaluate(async () => {
      const times: number[] = [];
      for (let frame = 0; frame <= 300; frame++) {
        scrollBy(0, 120);
        times.push(await new Promise(requestAnimationFrame));
      }
      return times.slice(1).map((time, index) => time - times[index]);
    });
    await expect(works.first()).not.toHaveText(top);
    figure('a frame while scrolling, p95', percentile(frames, 95), 'ms', { atMost: 34 });

    await page.evaluate(() => scrollTo(0, 0));
    const delays = await typingDelays(page.getByLabel('Search'), 'neural machine translation');
    await expect(works.first()).toContainText(/neural/i);
    figure('a keystroke in Search, median', percentile(delays, 50), 'ms', { atMost: 50 });
    figure('a keystroke in Search, worst', Math.max(...delays), 'ms', { atMost: 200 });
  });
}
