import { readFileSync } from 'node:fs';
import { DAY } from '../core/time.ts';
import { adminSecretOf } from './support/administrator.ts';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { pdfFile } from './support/papers.ts';
import { browserOf, download } from './support/portal.ts';
import { expectSound } from './support/soundness.ts';

test('a reader’s use reaches the author, also offline, and the staff', async ({
  page,
  browser,
  community,
}) => {
  const author = await new Author(page, community.url).create();
  await author.publish('Tides', await pdfFile('tides.pdf'));
  await expect.poll(() => community.availability('Tides')).toBe('cached');
  const { url, files } = (await community.hit('Tides'))!;
  const usage = page.getByRole('link', { name: 'Usage', exact: true });
  await expect(usage).toHaveCount(0);

  const context = await browser.newContext({ userAgent: browserOf('Bob')['user-agent'] });
  const device = await context.newPage();
  await device.goto(url);
  await device.reload();
  await download(files[0].url, 'Bob');
  await expect(usage).toBeVisible();
  const today = Math.floor(Date.now() / 1000 / DAY);
  const { id: record, source } = community.arc.records.byId(1)!;
  for (const ago of [40, 100, 1200]) {
    const figures = { views: 30, downloads: 10, visits: 20, reads: 5, readers: 5 };
    community.arc.usage.add({ record, source, sha256: 'f', day: today - ago, ...figures });
  }
  await download(files[0].url, 'Eve');

  await page.getByRole('link', { name: 'Usage of this paper' }).click();
  await page.getByRole('link', { name: 'All papers' }).click();
  const row = page.getByRole('table', { name: 'Paper' }).getByRole('cell');
  await expect(row).toHaveText(['61', '22', '12']);
  await expect(page.getByRole('img', { name: /^Downloads: 22\. Most: 10/ })).toBeVisible();
  await page.getByLabel('Period').selectOption('All years');
  await expect(row).toHaveText(['91', '32', '17']);
  await expectSound(page);

  await device.goto(`${community.url}/admin`);
  await device.getByLabel('Secret').fill(adminSecretOf(community));
  await device.getByRole('button', { name: 'Sign in' }).click();
  await device.getByRole('link', { name: 'Usage' }).click();
  await device.getByRole('link', { name: 'Author', exact: true }).click();
  await expect(device.getByRole('row', { name: /Ada Lovelace/ })).toContainText(/61\s*22/);
  await device.setViewportSize({ width: 360, height: 740 });
  await expectSound(device);
  const saving = device.waitForEvent('download');
  await device.getByRole('link', { name: 'Download as CSV' }).click();
  expect(readFileSync(await (await saving).path(), 'utf8')).toContain(
    'Ada Lovelace,ada-lovelace,61,22,',
  );
  await context.close();

  await author.readyForOffline();
  await community.stop();
  await page.reload();
  await expect(page.getByText('the last figures that this browser got')).toBeVisible();
  await expect(row).toHaveText(['91', '32', '17']);
});
