import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export async function expectSound(page: Page) {
  // The other mode opens a page for each check, for the sake of frames, of which we have none.
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

/** Users' scripts find controls by a part of their name, so each name must have one bearer. */
export async function expectSoundWithStatus(page: Page) {
  await expect(page.getByText('Online')).toHaveText(['Online']);
  await expect(page.getByLabel('Add files')).toHaveCount(1);
  await expectSound(page);
}
