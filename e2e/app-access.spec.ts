import { fileUrlBeside } from '../core/addresses.ts';
import { expect, test } from './support/fixtures.ts';
import { dataFile, entryOf } from './support/papers.ts';
import { statusOf } from './support/portal.ts';

test('an older draft keeps the embargo and Link only that another device set meanwhile', async ({
  author: laptop,
  server,
  newDevice,
}) => {
  const file = dataFile('notes.txt');
  await laptop.publish('Notes', file);
  await expect(laptop.safeToClose).toBeVisible();
  const key = await laptop.saveRecoveryKey();
  await laptop.press('Edit');
  await laptop.page.getByLabel('Title').fill('Better notes');

  const desktop = await (await newDevice()).recover(key);
  await expect(desktop.safeToClose).toBeVisible();
  await desktop.view('Notes');
  await desktop.press('Edit');
  await desktop.page.getByText('More details').click();
  await desktop.page.getByLabel('Embargo until').fill('2999-01-31');
  await desktop.page.getByLabel('Copies of these files').selectOption('link');
  await desktop.publishDraft();
  await expect(desktop.safeToClose).toBeVisible();

  await laptop.press('Serve from here');
  await expect(laptop.page.getByLabel('Embargo until')).toHaveValue('2999-01-31');
  await expect(laptop.page.getByLabel('Copies of these files')).toHaveValue('link');
  await laptop.publishDraft();
  await expect.poll(() => server.availability('Better notes')).toBe('embargoed');
  await expect(laptop.page.getByRole('definition').last()).toHaveText('Link only');
  const [{ baseUrl }] = await server.archivelets();
  expect(await statusOf(fileUrlBeside(baseUrl, entryOf(file)))).toBe(404);

  await laptop.press('Edit');
  await laptop.page.getByLabel('Embargo until').clear();
  await laptop.publishDraft();
  await expect.poll(() => server.availability('Better notes')).toBe('live');
});
