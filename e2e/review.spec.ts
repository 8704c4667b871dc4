import { adminSecretOf } from './support/administrator.ts';
import { expect, test } from './support/fixtures.ts';
import { dataFile } from './support/papers.ts';
import { expectSound } from './support/soundness.ts';

test('a selection is approved, a reader reports a record, and its author accepts the correction', async ({
  author,
  server,
  browser,
  newDevice,
}) => {
  const { page: device } = await newDevice();
  const press = (name: string) => device.getByRole('button', { name, exact: true }).click();
  await device.goto(`${server.url}/admin/admission`);
  await device.getByLabel('Secret').fill(adminSecretOf(server));
  await press('Sign in');
  await device.getByLabel('Review each record').check();
  await press('Save');
  await author.publish('On waves', dataFile('waves.bin'));
  await author.open();
  await author.publish('On tdies', dataFile('tides.bin'));
  await expect(author.page.getByText('Awaiting review')).toBeVisible();

  await device.goto(`${server.url}/admin/review`);
  await device.getByLabel('Select all').check();
  await expect(device.getByRole('checkbox', { name: 'On waves' })).toBeChecked();
  await expectSound(device);
  await press('Approve selected');
  await expect(device.getByText('Approved and listed: 2 records')).toBeVisible();

  const context = await browser.newContext({ javaScriptEnabled: false });
  const reader = await context.newPage();
  await reader.goto((await server.hit('On tdies'))!.url);
  await reader.getByRole('link', { name: 'Report this record' }).click();
  await reader.getByLabel('A mistake in the description').check();
  await reader.getByLabel('Details').fill('The title has a typo.');
  await reader.getByRole('button', { name: 'Send the report' }).click();
  await expect(reader.getByRole('heading', { name: 'Thank you' })).toBeVisible();
  await context.close();

  await device.getByRole('link', { name: 'Reported' }).click();
  await device.getByRole('link', { name: 'On tdies' }).click();
  await expect(device.getByText('The title has a typo.')).toBeVisible();
  await device.getByRole('link', { name: 'Correct the description' }).click();
  await device.getByLabel('Title', { exact: true }).fill('On tides');
  await device.getByLabel('Note to the author').fill('Two letters were swapped.');
  await device.getByLabel('Also close its 1 report').check();
  await expectSound(device);
  await press('Save the correction');
  await expect(device.getByRole('status')).toHaveText(
    'Corrected “On tides”: Title. Note: “Two letters were swapped.” Closed 1 report.',
  );

  const { page } = await author.open();
  await page.getByRole('link', { name: 'See what changed' }).click();
  await expect(page.getByText('The administrator corrected this description')).toBeVisible();
  await expect(page.locator('.corrected-field mark')).toHaveText(['tdies', 'tides']);
  await expectSound(page);
  await author.press('Decline');
  await page.getByText('a correction that you declined').click();
  await author.press('Accept the correction');
  await expect(page.getByRole('heading', { name: 'On tides' })).toBeVisible();
  await expect(page.getByText('In the portal')).toBeVisible();
});
