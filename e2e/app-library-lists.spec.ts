import type { Page } from '@playwright/test';
import { personNamed } from '../core/metadata/metadata.ts';
import { expect, test } from './support/fixtures.ts';
import { paper } from './support/papers.ts';
import { seedRecords } from './support/seeding.ts';
import { expectSoundWithStatus } from './support/soundness.ts';

function works(page: Page) {
  return page.getByRole('main').getByRole('listitem').getByRole('link');
}

test('a long library is searched, sorted and acted on in bulk', async ({ author, server }) => {
  const { page } = author;
  const notes = Array.from({ length: 300 }, (_, n) => paper({ title: `Note ${n}`, date: '1900' }));
  await seedRecords(page, [
    ...notes,
    paper({ title: 'Zahlen und Größen', date: '1931', creators: [personNamed('Gödel, Kurt')] }),
    paper({ title: 'Ideale und Zahlen', date: '1921', creators: [personNamed('Emmy Noether')] }),
  ]);
  await page.reload();
  await expect(works(page).first()).toHaveText('Zahlen und Größen');
  await expect.poll(() => works(page).count()).toBeLessThan(100);
  await expectSoundWithStatus(page);
  await expect(async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(works(page).last()).toHaveText('Note 299', { timeout: 500 });
  }).toPass();

  await page.getByLabel('Search').fill('GODEL grossen');
  await expect(works(page)).toHaveText(['Zahlen und Größen']);
  await page.getByLabel('Search').fill('unheard of');
  await expect(page.getByText('Nothing in your library matches.')).toBeVisible();
  await page.getByLabel('Search').fill('');
  await page.getByLabel('Select all').check();
  await page.getByLabel('Search').fill('zahlen');
  await page.getByLabel('Sort by').selectOption('Oldest first');
  await expect(works(page)).toHaveText(['Ideale und Zahlen', 'Zahlen und Größen']);

  await expect(author.safeToClose).toBeVisible();
  await author.press('Withdraw selected');
  await expectSoundWithStatus(page);
  await author.press('Withdraw');
  await expect(page.getByText('Records withdrawn: 2.')).toBeVisible();
  await expect(author.safeToClose).toBeVisible();
  expect((await server.search()).total).toBe(300);
  await page.reload();
  await expect(works(page)).toHaveText(['Ideale und Zahlen', 'Zahlen und Größen']);
});

test('drafts are discarded and published in bulk, and one with a problem stays', async ({
  author,
  server,
}) => {
  const { page } = author;
  for (const title of ['Ready', 'Also ready', '']) {
    await author.press('New record without a file');
    await page.getByLabel('Title').fill(title);
    await page.getByRole('link', { name: 'Library' }).click();
  }
  await page.getByLabel('Select all').check();
  await author.press('Discard selected');
  await expect(page.getByText('Begin with a paper')).toBeVisible();
  await author.press('Undo');
  await author.press('Publish all');
  await expect(page.getByText('1 stays a draft')).toBeVisible();
  await expect.poll(() => server.titles()).toEqual(['Also ready', 'Ready']);
  await page.getByLabel('Show').selectOption('Drafts');
  await expect(works(page)).toHaveText(['Unnamed draft']);
});
