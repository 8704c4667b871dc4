import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { dataFile } from './support/papers.ts';
import { expectSound, expectSoundWithStatus } from './support/soundness.ts';

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 340],
] as const) {
  test(`every view passes axe and fits, ${colorScheme} at ${width} px`, async ({
    page,
    server,
  }) => {
    const complaints: string[] = [];
    page.on('pageerror', ({ message }) => complaints.push(message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) complaints.push(message.text());
    });
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.goto(`${server.url}/app/`);
    await page.getByRole('button', { name: 'Create archivelet' }).click();
    await expectSound(page);

    await new Author(page, server.url).create();
    await expectSoundWithStatus(page);

    await page.getByLabel('Add files').setInputFiles(dataFile(`${'title_publish_'.repeat(8)}.txt`));
    await page.getByText('More details').click();
    await page.getByLabel('DOI').fill('engine');
    await page.getByRole('button', { name: 'Publish' }).click();
    await expect(page.getByText('A DOI looks like')).toBeVisible();
    await expect(page.getByLabel('Title')).toHaveCount(1);
    await expectSoundWithStatus(page);

    await page.getByLabel('DOI').fill('10.1234/engine');
    await page.getByRole('button', { name: 'Publish' }).click();
    await expect(page.getByText('Safe to close')).toBeVisible();
    await expectSoundWithStatus(page);

    await page.getByRole('button', { name: 'Withdraw' }).click();
    await page.getByRole('button', { name: 'Delete its files' }).click();
    await expectSoundWithStatus(page);

    for (const name of ['Library', 'Settings']) {
      await page.getByRole('link', { name }).click();
      await expect(page.getByRole('heading', { name })).toBeVisible();
      await expectSoundWithStatus(page);
    }

    await page.goto(`${server.url}/app/#record=gone`);
    await expect(page.getByText('This record is not here')).toBeVisible();
    await expectSoundWithStatus(page);
    expect(complaints).toEqual([]);
  });
}
