import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';
import { browserOf } from './support/portal.ts';
import { expectSound } from './support/soundness.ts';
import { stock } from './support/stock.ts';

const titles = (page) => page.locator('.hits h3');

/** What the button puts on the clipboard. It says Copied for a moment only, so a late look presses again. */
async function copyBy(page: Page, name: string) {
  await expect(async () => {
    await page.getByRole('button', { name }).click();
    await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible({ timeout: 5000 });
  }).toPass();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('without JavaScript a reader searches, filters, pages, reads and changes language', async ({
  browser,
  server,
}) => {
  const { tab } = await stock(server);
  const page = await browser.newPage({
    javaScriptEnabled: false,
    userAgent: browserOf('a reader')['user-agent'],
    viewport: { width: 390, height: 800 },
  });
  const link = (name) => page.getByRole('link', { name });
  await page.goto(server.url);
  await link('Advanced search').first().click();
  await page.getByLabel('Words in the title').fill('orbits');
  await page.getByRole('button', { name: 'Search' }).click();
  await link('Next').click();
  await expect(titles(page)).toHaveCount(6);

  for (const [name, count] of [
    ['Caroline Herschel 5', 5],
    ['2017: 2 records', 2],
  ] as const) {
    await page.getByRole('button', { name: 'Filters' }).click();
    await link(name).click();
    await expect(titles(page)).toHaveCount(count);
  }
  await link('Clear all').click();
  await link('Newest').click();
  await titles(page).first().getByRole('link').click();
  await expect(page.locator('h1 math')).toBeVisible();

  const reading = page.waitForResponse(/\/the%20orbits\.pdf/);
  await expect(page.locator('iframe')).toHaveCount(0);
  await link('Read here').click();
  await expect(page.locator('iframe')).toBeInViewport();
  await reading;
  await link('Close the view').click();
  await link('简体中文').click();
  await expect(page.getByRole('heading', { name: '摘要' })).toBeVisible();
  await expect(page.getByText(/阅读次数\s*1/)).toBeVisible();
  await page.close();
  tab.disconnect();
});

test('typing brings matches at once, Back undoes it, and a citation is copied', async ({
  page,
  server,
  context,
}) => {
  const { tab } = await stock(server);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const box = page.getByRole('searchbox');
  await page.goto(server.url);
  await box.fill('ellipt');
  await expect(page.getByRole('status')).toHaveText('See the result');
  await expectSound(page);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  expect(await copyBy(page, 'Copy BibTeX')).toMatch(/^@article\{lovelace2021elliptical,\n/);

  await page.goto(`${server.url}/search?q=comet&type=article`);
  await box.fill('orbits');
  await expect(titles(page)).toHaveCount(13);
  await box.pressSequentially(' ellip');
  await expect(titles(page)).toHaveCount(1);
  await expect(page).toHaveURL(/q=orbits\+ellip&type=article$/);
  await expect(box).toBeFocused();
  await expect(page.getByText('Author online')).toBeVisible();
  tab.disconnect();
  await expect(page.getByText('Author online')).toBeHidden();

  await page.goBack();
  await expect(box).toHaveValue('comet');
  await expect(titles(page)).toHaveCount(12);
  await page.goForward();
  await expect(titles(page)).toHaveCount(1);
});

for (const [look, options] of [
  ['wide, light and in English', { viewport: { width: 1280, height: 800 } }],
  [
    'narrow, dark and in Chinese',
    { viewport: { width: 320, height: 640 }, colorScheme: 'dark', locale: 'zh-CN' },
  ],
] as const) {
  test.describe(look, () => {
    test.use(options);

    test('every page is accessible, fits the window and keeps to the security policy', async ({
      page,
      server,
    }) => {
      test.slow();
      const complaints: string[] = [];
      page.on('console', (message) => complaints.push(message.text()));
      page.on('pageerror', (error) => complaints.push(error.message));
      await page.goto(server.url);
      await expectSound(page);
      const { tab, key } = await stock(server);
      for (const path of [
        '/',
        '/search?q=orbits&from=2019&type=article&type=thesis',
        '/search?q=comet+xylophone',
        '/search/advanced?author=Halley',
        '/archivelets',
        `/archivelets/${tab.identity.id}`,
        '/years',
        '/feed?q=comet',
        `/records/${key}`,
      ]) {
        await page.goto(server.url + path);
        await test.step(path, () => expectSound(page));
      }
      expect(complaints).toEqual([]);
      tab.disconnect();
    });
  });
}

test('the copied line shows a publication list on another site, which can also fetch it', async ({
  page,
  context,
  server,
}) => {
  const { tab, url } = await stock(server);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  let line = '';
  const home = createServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end(`<h1>My page</h1>${line}`),
  ).listen(0, '127.0.0.1');
  await once(home, 'listening');
  try {
    for (const path of ['/people/ada-lovelace', `/archivelets/${tab.identity.id}`]) {
      await page.goto(server.url + path);
      await page.getByText('Put this list on your home page').click();
      line = await copyBy(page, 'Copy');
      const feed = await page.locator('.actions a').last().getAttribute('href');

      await page.goto(`http://127.0.0.1:${(home.address() as AddressInfo).port}/`);
      const link = page.frameLocator('iframe').getByRole('link', { name: 'Elliptical orbits' });
      await expect(link).toHaveCSS('font-weight', '600');
      const [opened] = await Promise.all([context.waitForEvent('page'), link.click()]);
      await expect(opened).toHaveURL(url);
      await opened.close();
      for (const address of [`${path}/publications.bib`, feed]) {
        const text = await page.evaluate(
          async (from) => (await fetch(from)).text(),
          server.url + address,
        );
        expect(text).toContain('Elliptical orbits');
      }
    }
  } finally {
    home.close().closeAllConnections();
  }
});
