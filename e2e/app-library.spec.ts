import type { Locator, Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';
import { dataFile } from './support/papers.ts';

async function publishNotes(page: Page) {
  await page.getByLabel('Add files').setInputFiles(dataFile('Notes.txt'));
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(page.getByText('Safe to close')).toHaveText('Safe to close');
}

/** Looks in the same task as the click, before any promise can have settled. */
async function expectPromiseEndsAtOnce(page: Page, control: Locator) {
  const status = await page.getByRole('complementary', { name: 'Status' }).elementHandle();
  await expect(page.getByText('Safe to close')).toBeVisible();
  await expect(control).toBeEnabled();
  const text = await control.evaluate((element: HTMLElement, panel) => {
    element.click();
    return panel!.textContent;
  }, status);
  expect(text).toContain('Sending');
  expect(text).not.toContain('Safe to close');
}

test('dropped files each become a draft', async ({ author: { page } }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    for (const name of ['One', 'Two']) transfer.items.add(new File([name], `${name}.txt`));
    return transfer;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('region', { name: 'New drafts' }).getByRole('link')).toHaveText([
    'One',
    'Two',
  ]);
  await page.goBack();
  await expect(page.getByRole('main').getByRole('link')).toHaveText(['Two', 'One']);
});

test('a file added while a publication is being stored still opens its draft', async ({
  author: { page },
}) => {
  await page.getByLabel('Add files').setInputFiles(dataFile('One.txt'));
  const input = await page.getByLabel('Add files').elementHandle();
  await page.getByRole('button', { name: 'Publish' }).evaluate((publish: HTMLElement, picker) => {
    publish.click();
    const transfer = new DataTransfer();
    transfer.items.add(new File(['Two'], 'Two.txt'));
    Object.assign(picker!, { files: transfer.files }).dispatchEvent(new Event('change'));
  }, input);
  await expect(page.getByLabel('Title')).toHaveValue('Two');
  await expect(page.getByText('Safe to close')).toBeVisible();
});

test('a record needs no file', async ({ author: { page } }) => {
  await page.getByRole('button', { name: 'New record without a file' }).click();
  await page.getByLabel('Title').fill('A lost lecture');
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(page.getByRole('link', { name: 'Public page' })).toHaveAttribute(
    'href',
    /\/records\//,
  );
});

test('Safe to close vanishes the moment that something public changes', async ({
  author: { page },
}) => {
  await publishNotes(page);
  await expectPromiseEndsAtOnce(page, page.getByRole('button', { name: 'Withdraw' }));
  await page.getByRole('button', { name: 'Edit and publish again' }).click();
  await expectPromiseEndsAtOnce(page, page.getByRole('button', { name: 'Publish' }));
  await expect(page.getByText('The portal has a copy')).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).click();
  await expectPromiseEndsAtOnce(page, page.getByLabel('Link only'));
  await expect(page.getByText('Safe to close')).toBeVisible();
  await expect(page.getByText('1 file exists only in this browser.')).toBeVisible();
});

test('a withdrawal made offline is pending until the author is back', async ({
  author: { page },
}) => {
  await publishNotes(page);
  await page.getByRole('switch', { name: 'Go offline' }).check();
  await expect(page.getByText('Online')).toHaveCount(0);
  await page.getByRole('button', { name: 'Withdraw' }).click();
  await expect(page.getByText('Withdrawal pending')).toBeVisible();
  await expect(page.getByText('Safe to close')).toHaveCount(0);
  await page.getByRole('switch', { name: 'Go offline' }).uncheck();
  await expect(page.getByText('Readers can no longer find or read it.')).toBeVisible();

  await page.getByRole('button', { name: 'Delete its files' }).click();
  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByText('Begin with a paper')).toBeVisible();
  await expect(page.getByText('only in this browser')).toHaveCount(0);
});

test('the reminder to save the recovery key stays until it is saved', async ({
  author: { page },
}) => {
  await expect(page.getByRole('button', { name: 'Save recovery key' })).toHaveCount(0);
  await publishNotes(page);
  await page.reload();
  await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save recovery key' }).click(),
  ]);
  await expect(page.getByRole('button', { name: 'Save recovery key' })).toHaveCount(0);
});

test('a new name reaches the registry', async ({ author: { page }, request, server }) => {
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByLabel('Your name').fill('Ada King');
  await page.getByRole('button', { name: 'Save changes' }).click();
  await expect
    .poll(async () => (await request.get(`${server.url}/relay/archivelets`)).text())
    .toContain('Ada King');
});

test('leaving is questioned only while something is on its way', async ({ author: { page } }) => {
  const isQuestioned = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.getByLabel('Add files').setInputFiles(dataFile('Notes.txt'));
  const questioned = await page
    .getByRole('button', { name: 'Publish' })
    .evaluate((publish: HTMLElement) => {
      publish.click();
      return !dispatchEvent(new Event('beforeunload', { cancelable: true }));
    });
  expect(questioned).toBe(true);
  await expect(page.getByText('Safe to close')).toBeVisible();
  expect(await isQuestioned()).toBe(false);
});
