import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';
import { dataFile } from './support/papers.ts';

function field(page: Page, label: string) {
  return page.getByLabel(label, { exact: true });
}

function authorRow(page: Page, number: number) {
  return page.getByRole('group', { name: `Author ${number}` });
}

test.beforeEach(async ({ author: { page } }) => {
  await page.getByLabel('Add files').setInputFiles(dataFile('Notes.txt'));
  await expect(page.getByLabel('Title')).toHaveValue('Notes');
});

test('a new draft names its author and today, and licenses nothing away', async ({ page }) => {
  await expect(authorRow(page, 1).getByLabel('Name')).toHaveValue('Ada Lovelace');
  await expect(field(page, 'Date')).toHaveValue(
    await page.evaluate(() => new Date().toLocaleDateString('sv')),
  );
  await expect(field(page, 'Language')).toHaveValue('');
  await expect(field(page, 'Licence')).toHaveValue('');
});

test('every field survives a reload, publishing and editing', async ({ page }) => {
  const typed = {
    Title: 'On <b>engines</b> & 机器',
    Abstract: 'First.\n\nSecond.',
    Date: '1843-09',
    Subjects: 'computing\nnumbers, Bernoulli',
    Affiliation: 'London',
    'ORCID iD': '0000-0002-1825-0097',
    Venue: 'Scientific Memoirs',
    Volume: '3',
    Issue: '29',
    Pages: '666–731',
    Publisher: 'Taylor',
    DOI: '10.1234/engine',
    'arXiv id': '2101.00010',
    URL: 'https://example.org/engine',
    'Embargo until': '2999-01-31',
  };
  const chosen = {
    Type: 'report',
    Language: 'fr',
    Licence: 'CC-BY-4.0',
    'Review status': 'accepted',
    'Copies of these files': 'link',
  };
  const expectAll = async () => {
    for (const [label, value] of Object.entries({ ...typed, ...chosen }))
      await expect(field(page, label)).toHaveValue(value);
  };
  await page.getByText('More details').click();
  for (const [label, value] of Object.entries(typed)) await field(page, label).fill(value);
  for (const [label, value] of Object.entries(chosen)) await field(page, label).selectOption(value);
  await expect(page.getByText('Draft saved')).toBeVisible();
  await page.reload();
  await expectAll();

  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(typed.Title);
  await expect(page.getByText('Report · September 1843')).toBeVisible();
  await expect(page.getByText('Only in this browser until January 31, 2999')).toBeVisible();
  await page.getByRole('button', { name: 'Edit' }).click();
  await expectAll();
});

test('fast typing in the middle of a field is published to the last letter', async ({ page }) => {
  const words = ' on the Analytical Engine, with many more note';
  await page.getByLabel('Title').press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(words);
  await page.getByRole('button', { name: 'Publish' }).dispatchEvent('click');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`Note${words}s`);
});

test('authors are added, reordered and removed by keyboard', async ({ page }) => {
  for (const name of ['Babbage', 'Menabrea']) {
    await page.getByRole('button', { name: 'Add author' }).press('Enter');
    await page.keyboard.type(name);
  }
  await authorRow(page, 3).getByLabel('Move up').press('Enter');
  await page.keyboard.press('Enter');
  await authorRow(page, 3).getByLabel('Remove author').press('Enter');
  await page.getByRole('button', { name: 'Publish' }).press('Enter');
  await expect(page.getByText(/^(Menabrea|Babbage|Ada Lovelace)$/)).toHaveText([
    'Menabrea',
    'Ada Lovelace',
  ]);
});

test('problems show beside their fields, even past an empty row or out of sight', async ({
  page,
}) => {
  await page.getByLabel('Title').fill(' ');
  await field(page, 'Date').fill('2023-02-30');
  await page.getByRole('button', { name: 'Add author' }).click();
  await page.getByRole('button', { name: 'Add author' }).click();
  await authorRow(page, 3).getByLabel('ORCID').fill('0000-0002-1825-0098');
  await page.getByText('More details').click();
  await field(page, 'DOI').fill('engine');
  await page.getByText('More details').click();
  await page.getByRole('button', { name: 'Publish' }).click();

  await expect(page.getByLabel('Title')).toBeFocused();
  await expect(page.getByLabel('Title')).toHaveAccessibleDescription('Please fill this in.');
  await expect(field(page, 'Date')).toHaveAccessibleDescription(/a real year/);
  await expect(authorRow(page, 2).getByLabel('Name')).toHaveAccessibleDescription(
    /name this author/,
  );
  await expect(authorRow(page, 2).getByLabel('ORCID')).toHaveAccessibleDescription(/not an ORCID/);
  await expect(page.getByText('A DOI looks like')).toBeVisible();
  await page.getByLabel('Title').fill('Notes');
  await expect(page.getByLabel('Title')).toHaveAttribute('aria-invalid', 'false');
});

test('a half-typed embargo does not release the files', async ({ page }) => {
  await page.getByText('More details').click();
  await field(page, 'Embargo until').pressSequentially('12');
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(field(page, 'Embargo until')).toHaveAccessibleDescription(/a whole day/);
});

test('a new version keeps the earlier one and its file', async ({ page }) => {
  await page.getByRole('button', { name: 'Publish' }).click();
  await page.getByRole('button', { name: 'New version' }).click();
  await expect(page.getByText('This becomes version 2.')).toBeVisible();
  await page.getByRole('button', { name: 'Remove file' }).click();
  await page.getByLabel('Attach files').setInputFiles(dataFile('Revised.txt'));
  await expect(page.getByRole('link', { name: 'Revised.txt' })).toBeVisible();
  const draftUrl = page.url();
  await page.goBack();
  await page.getByRole('button', { name: 'Edit' }).click();
  await expect(page).toHaveURL(draftUrl);

  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(page.getByRole('heading', { name: 'Version 1' })).toBeVisible();
  await expect(page.getByRole('link', { name: '.txt' })).toHaveText(['Revised.txt', 'Notes.txt']);
});

test('a record takes several files, and two of one name both stay', async ({ page, server }) => {
  const namesake = { ...dataFile('Other.txt'), name: 'Notes.txt' };
  await page.getByLabel('Attach files').setInputFiles([dataFile('Data.txt'), namesake]);
  const names = ['Notes.txt', 'Data.txt', 'Notes (2).txt'];
  await expect(page.getByRole('link', { name: '.txt' })).toHaveText(names);
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect.poll(async () => (await server.hit('Notes'))?.files.length).toBe(3);
});

test('discarding a draft can be undone, file and all', async ({ page }) => {
  await page.getByRole('button', { name: 'Discard draft' }).click();
  await expect(page.getByText('Begin with a paper')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('Online')).toBeVisible();
  const url = await page.getByRole('link', { name: 'Notes.txt' }).getAttribute('href');
  const bytes = await page.evaluate(
    async (path) => [...new Uint8Array(await (await fetch(path!)).arrayBuffer())],
    url,
  );
  expect(Buffer.from(bytes)).toEqual(dataFile('Notes.txt').buffer);
});

test('a full disk is shown, and what was typed is kept until there is room', async ({ page }) => {
  await page.evaluate(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put')!;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    addEventListener('room', () => Object.defineProperty(IDBObjectStore.prototype, 'put', put));
  });
  await page.getByLabel('Title').fill('Hard-won words');
  await expect(page.getByText('has no room left, so that change')).toBeVisible();
  await page.getByRole('button', { name: 'Publish' }).click();
  await page.getByLabel('Add files').setInputFiles(dataFile('More.txt'));
  await expect(page.getByText('“More.txt” was not added')).toBeVisible();
  await expect(page.getByLabel('Title')).toHaveValue('Hard-won words');

  await page.evaluate(() => dispatchEvent(new Event('room')));
  await page.getByRole('button', { name: 'Save again' }).click();
  await expect(page.getByText('Draft saved')).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Title')).toHaveValue('Hard-won words');
});
