import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DAY } from '../core/time.ts';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { ownBrowser } from './support/own-browser.ts';
import { dataFile, pdfFile } from './support/papers.ts';
import { download, statusOf } from './support/portal.ts';

const cached = (data: string) =>
  readdirSync(join(data, 'cache'), { recursive: true }).filter((name) => name.length > 64);

test('link only: readable while the tab is open, and never kept', async ({
  author,
  server,
  context,
}) => {
  const file = await pdfFile('a.pdf', ['zeugma']);
  await author.chooseCaching('Link only');
  await author.publish('A', file);
  await expect(author.safeToClose).toBeVisible();
  await expect(author.page.getByText(/1 file.*only in this browser/)).toBeVisible();
  const { files, availability } = (await server.hit('A'))!;
  expect(availability).toBe('live');
  for (const reader of 'abcde')
    expect((await download(files[0].url, reader)).equals(file.buffer)).toBe(true);

  await author.page.close();
  await expect.poll(() => server.availability('A')).toBe('offline');
  await server.restart();
  const page = await context.newPage();
  expect((await page.goto(files[0].url))!.status()).toBe(503);
  await expect(
    page.getByText(/Ada Lovelace, who was last online on\s+\w+ \w+,? \d{4}/),
  ).toBeVisible();
  expect(cached(server.data)).toEqual([]);
  expect(await server.titles('zeugma')).toEqual([]);

  await page.goto(`${server.url}/app/`);
  await expect.poll(() => server.availability('A')).toBe('live');
});

test('copy when popular: the paper that is read outlasts the tab, the other does not', async ({
  author,
  server,
}) => {
  const file = await pdfFile('a.pdf');
  await author.chooseCaching('Copy when popular');
  await author.publish('Ignored', await pdfFile('b.pdf'));
  await author.publish('Loved', file);
  await expect(author.safeToClose).toBeVisible();
  const { url } = (await server.hit('Loved'))!.files[0];
  for (const reader of 'aab') await download(url, reader);
  await expect(author.page.getByText('2 reads')).toBeVisible();
  expect(await server.availability('Loved')).toBe('live');

  await server.restart();
  await expect.poll(() => server.availability('Loved')).toBe('live');
  await download(url, 'c');
  await expect.poll(() => server.availability('Loved')).toBe('cached');
  await author.page.close();
  await server.restart();
  expect((await download(url)).equals(file.buffer)).toBe(true);
  expect(await server.availability('Ignored')).toBe('offline');
});

test('Safe to close survives kill -9 of browser and server', async ({ server }, info) => {
  const file = await pdfFile('a.pdf', ['One', 'Two', 'The music of the spheres']);
  const first = await ownBrowser(info.outputPath('profile'), server.url);
  await (await first.author.create()).publish('Harmony', file);
  await expect(first.author.safeToClose).toBeVisible();
  await Promise.all([server.stop('SIGKILL'), first.kill()]);

  await server.start();
  const { files, availability } = (await server.hit('Harmony'))!;
  expect(availability).toBe('cached');
  expect((await download(files[0].url)).equals(file.buffer)).toBe(true);
  await expect.poll(() => server.titles('"music of the spheres"')).toEqual(['Harmony']);

  const second = await ownBrowser(info.outputPath('profile'), server.url);
  await second.author.open();
  await expect(second.author.page.getByRole('link', { name: 'Harmony' })).toBeVisible();
  await second.context.close();
});

test('a change made offline shows as pending, and applies on reconnection', async ({
  author,
  server,
}) => {
  await author.publish('A', await pdfFile('a.pdf', ['zeugma']));
  await expect.poll(() => server.titles('zeugma')).toEqual(['A']);
  const offline = author.page.getByRole('switch', { name: 'Go offline' });
  await offline.click();
  await expect.poll(() => server.archivelets()).toMatchObject([{ online: false }]);
  await author.chooseCaching('Link only');
  await expect(author.safeToClose).toBeHidden();
  await author.view('A');
  await expect(author.page.getByText(/pending/i).first()).toBeVisible();
  expect(await server.availability('A')).toBe('cached');

  await offline.click();
  await expect(author.safeToClose).toBeVisible();
  expect(await server.availability('A')).toBe('live');
  expect(cached(server.data)).toEqual([]);
  expect(await server.titles('zeugma')).toEqual([]);
});

test('while a copy is on its way, closing warns, and Go offline finishes it first', async ({
  author,
  server,
  context,
}) => {
  const { page } = author;
  const file = dataFile('a.bin', 2_000_000);
  // Holds the tab's file requests back until the test lets them go.
  await page.evaluate(() => {
    const fetch = window.fetch.bind(window);
    const gate = new Promise((resolve) => Object.assign(window, { release: resolve }));
    window.fetch = async (url, init) => {
      if (new Headers(init?.headers).has('range')) await gate;
      return fetch(url, init);
    };
  });
  await author.publish('A', file);
  await expect(page.getByRole('progressbar').first()).toBeVisible();
  await expect(author.safeToClose).toBeHidden();

  const warning = context.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await warning).type()).toBe('beforeunload');
  await (await warning).dismiss();

  await page.getByRole('switch', { name: 'Go offline' }).click();
  await expect.poll(() => server.availability('A')).toBe('live');
  await page.evaluate('release()');
  await expect.poll(() => server.archivelets()).toMatchObject([{ online: false }]);
  await expect(author.safeToClose).toBeVisible();
  expect((await download((await server.hit('A'))!.files[0].url)).equals(file.buffer)).toBe(true);
});

test.describe('with a small quota', () => {
  test.use({ flags: '--search embedded --cache-quota 1KB' });

  test('the author is told, and it is not safe to close', async ({ author }) => {
    await author.publish('A', dataFile('a.bin', 5000));
    await expect(author.page.getByText('A copy cannot be made')).toBeVisible();
    await expect(author.safeToClose).toBeHidden();
  });
});

test("an embargo follows the relay's clock, and keeps the file in the browser", async ({
  page,
  community,
}) => {
  // Set later, the jump would look like a missed ping, and the tab would reconnect meanwhile.
  await page.clock.setSystemTime(new Date('2200-01-01'));
  const author = await new Author(page, community.url).create();
  for (const [title, day] of [
    ['Closed', '2199-01-01'],
    ['Opened', new Date(Date.now() + 2 * DAY * 1000).toISOString().slice(0, 10)],
  ]) {
    await author.draft(title, await pdfFile(`${title}.pdf`));
    await page.locator('summary').first().click();
    await page.getByLabel(/embargo/i).fill(day);
    await page.getByLabel('It stays in this browser').check();
    await author.publishDraft();
  }
  await expect.poll(() => community.availability('Opened')).toBe('embargoed');
  community.skew = 3 * DAY;
  await page.reload();
  await expect.poll(() => community.availability('Opened')).toBe('cached');
  const { url, files, availability } = (await community.hit('Closed'))!;
  expect([availability, files]).toEqual(['embargoed', []]);
  expect(await statusOf(`${url}/Closed.pdf`)).toBe(403);
  expect(cached(community.data)).toHaveLength(1);
});
