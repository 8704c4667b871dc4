import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileUrlBeside, rebindUrl } from '../core/addresses.ts';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { dataFile, entryOf, pdfFile } from './support/papers.ts';
import { download, statusOf } from './support/portal.ts';
import { expectSound } from './support/soundness.ts';

async function expectInLibrary({ page }: Author, ...titles: string[]) {
  await page.evaluate(() => (location.hash = ''));
  for (const name of titles)
    await expect(page.getByRole('link', { name, exact: true }).first()).toBeVisible();
}

/** Publishes a paper, and recovers its archivelet on a second device. */
async function publishThenAddDevice(
  first: Author,
  title: string,
  newDevice: () => Promise<Author>,
) {
  await first.publish(title, await pdfFile('a.pdf'));
  await expect(first.safeToClose).toBeVisible();
  return (await newDevice()).recover(await first.saveRecoveryKey());
}

test('after site data is wiped, the key alone brings everything back', async ({
  author,
  server,
  context,
}) => {
  const { page } = author;
  const [large, linked] = [dataFile('large.bin', 1_500_000), await pdfFile('linked.pdf')];
  await author.publish('Copied', large);
  const key = await author.saveRecoveryKey();
  await author.publish('Gone', await pdfFile('gone.pdf'));
  await author.withdraw('Gone');
  await author.draft('Linked', linked);
  await page.locator('summary').first().click();
  await page.getByRole('combobox', { name: /cop/i }).selectOption('link');
  await author.publishDraft();
  await expect(author.safeToClose).toBeVisible();
  const [{ baseUrl }] = await server.archivelets();
  const listing = async () => {
    const text = await (await fetch(`${baseUrl}?verb=ListRecords&metadataPrefix=kepler`)).text();
    return text
      .replace(/<datestamp>.*?<\/datestamp>/g, '')
      .match(/<record>.*?<\/record>/gs)!
      .toSorted();
  };
  const before = await listing();

  const cdp = await context.newCDPSession(page);
  await cdp.send('Storage.clearDataForOrigin', { origin: server.url, storageTypes: 'all' });
  await expect(page.getByRole('button', { name: 'Create archivelet' })).toBeVisible();
  expect(await server.titles()).toEqual(['Copied', 'Linked']);

  await author.recover(key);
  await expect(author.safeToClose).toBeVisible();
  expect(await listing()).toEqual(before);
  expect((await download(fileUrlBeside(baseUrl, entryOf(large)))).equals(large.buffer)).toBe(true);
  await expect(page.getByText('linked.pdf').first()).toBeVisible();
  expect(await server.availability('Copied')).toBe('cached');
  expect(await server.availability('Linked')).toBe('offline');

  await page.getByLabel('Add files').setInputFiles(linked);
  await expect.poll(() => server.availability('Linked')).toBe('live');
});

for (const years of [0, 10, -10]) {
  test(`a stale device whose clock is ${years} years off loses nothing and rolls nothing back`, async ({
    author: laptop,
    server,
    newDevice,
  }) => {
    const revoked = await pdfFile('revoked.pdf');
    await laptop.page.clock.setSystemTime(Date.now() + years * 365 * 86_400_000);
    await laptop.publish('Original', await pdfFile('a.pdf'));
    await laptop.publish('Revoked', revoked);
    const key = await laptop.saveRecoveryKey();
    await expect(laptop.safeToClose).toBeVisible();
    await laptop.toggleOffline();
    await expect(laptop.online).toBeHidden();
    await laptop.retitle('Original', 'Edited on the laptop');
    await laptop.publish('New on the laptop', await pdfFile('b.pdf'));

    const desktop = await (await newDevice()).recover(key);
    await expect(desktop.safeToClose).toBeVisible();
    await desktop.retitle('Original', 'Edited on the desktop');
    await desktop.withdraw('Revoked');
    await expect(desktop.safeToClose).toBeVisible();

    await laptop.toggleOffline();
    await expect(laptop.online).toBeVisible();
    const [{ baseUrl }] = await server.archivelets();
    expect(await statusOf(fileUrlBeside(baseUrl, entryOf(revoked)))).toBe(404);
    await expect
      .poll(() => server.titles())
      .toEqual(['Edited on the desktop', 'New on the laptop']);
    await expect(laptop.conflictAlert).toContainText('Edited on the laptop');
    await expect(laptop.safeToClose).toBeHidden();
    await expectInLibrary(laptop, 'Edited on the desktop', 'Edited on the laptop');

    await laptop.view('Edited on the laptop');
    await expect(
      laptop.page.getByRole('button', { name: 'Publish', exact: true }),
    ).toHaveAccessibleDescription(/in place of the other change to: Title/);
    await laptop.publishDraft();
    await expect(laptop.safeToClose).toBeVisible();
    expect(await server.titles()).toEqual(['Edited on the laptop', 'New on the laptop']);
  });
}

test('an edit that another device never saw outlives its withdrawing and republishing', async ({
  author: laptop,
  server,
  newDevice,
}) => {
  const desktop = await publishThenAddDevice(laptop, 'Original', newDevice);
  await expect(desktop.safeToClose).toBeVisible();
  await desktop.retitle('Original', 'Edited on the desktop');
  await expect.poll(() => server.titles()).toEqual(['Edited on the desktop']);

  await laptop.withdraw('Original');
  await laptop.press('Serve from here');
  await expect.poll(() => server.titles()).toEqual([]);
  await laptop.press('Edit and publish again');
  await laptop.publishDraft();
  await expect.poll(() => server.titles()).toEqual(['Original']);

  await desktop.press('Serve from here');
  await expectInLibrary(desktop, 'Original', 'Edited on the desktop');
});

test('Link only, chosen on one device, also covers what another published meanwhile', async ({
  author: laptop,
  server,
  newDevice,
}) => {
  const desktop = await publishThenAddDevice(laptop, 'A', newDevice);
  await desktop.publish('B', await pdfFile('b.pdf'));
  await expect.poll(() => server.availability('B')).toBe('cached');
  await laptop.chooseCaching('Link only');
  await laptop.press('Serve from here');
  await expect.poll(() => server.availability('A')).toBe('live');
  await expect.poll(() => server.availability('B')).toMatch(/^(live|offline)$/);
});

test('of two devices the newer serves, and the other takes over once it has closed', async ({
  author: laptop,
  server,
  newDevice,
}) => {
  const desktop = await publishThenAddDevice(laptop, 'A', newDevice);
  await expect(laptop.page.getByText(/another device/i).first()).toBeVisible();

  // Whichever reconnects first, the one that served ends up serving.
  await server.restart();
  await expect(desktop.online).toBeVisible();
  await expect(laptop.page.getByText('On standby')).toBeVisible();
  await desktop.publish('From the desktop', await pdfFile('c.pdf'));
  await expect(desktop.safeToClose).toBeVisible();
  await laptop.publish('From the laptop', await pdfFile('b.pdf'));
  await expect(laptop.page.getByText('Waiting to send')).toBeVisible();
  await expect(laptop.online).toBeHidden();
  expect(await server.titles()).toEqual(['A', 'From the desktop']);

  await desktop.page.close();
  await expect(laptop.safeToClose).toBeVisible();
  await expect(laptop.online).toBeVisible();
  await expect(laptop.page.getByText(/another device/i)).toBeHidden();
  await expectInLibrary(laptop, 'From the desktop');
  expect(await server.titles()).toEqual(['A', 'From the desktop', 'From the laptop']);
});

test('an Arc that lost its data gets everything again', async ({ author, server }) => {
  await author.publish('A', await pdfFile('a.pdf'));
  await expect(author.safeToClose).toBeVisible();
  await server.stop();
  rmSync(join(server.data), { recursive: true });
  await server.start();
  await expect.poll(() => server.availability('A')).toBe('cached');
});

test('a key that is revoked or has no papers says so, and leads on', async ({
  page,
  browser,
  community,
}) => {
  const { arc, url } = community;
  const first = await new Author(page, url).create();
  await first.open('#settings');
  const oldKey = await first.saveRecoveryKey();
  const second = await new Author(await (await browser.newContext()).newPage(), url).recover(
    oldKey,
  );
  const choose = (key) =>
    second.page.getByLabel('Recovery key', { exact: true }).setInputFiles(key);
  await expect(second.page.getByText('The portal has no papers for this key')).toBeVisible();
  await expectSound(second.page);
  await second.press('Start afresh');
  await expect(second.page.getByLabel('Your name')).toBeVisible();

  await expect(first.online).toBeVisible();
  await first.publish('Kept', dataFile('a.bin'));
  await expect(first.safeToClose).toBeVisible();
  await first.open('#settings');
  const oldBackup = await first.saveBackup();
  const [{ id }] = await community.archivelets();
  await page.goto(rebindUrl(url, id, (await arc.relayRules.offerKey(id)).token));
  await first.press('Make a new key');
  await expect(page.getByText('Your archivelet has a new key')).toBeVisible();
  await first.open('#settings');
  const newBackup = await first.saveBackup();
  await page.close();

  await choose(oldKey);
  await expect(second.page.getByText('This key no longer works')).toBeVisible();
  await expect(second.page.getByText('Bringing your papers back')).toBeHidden();
  await expect(second.page.getByRole('button', { name: 'Start afresh' })).toBeVisible();
  await expectSound(second.page);
  await second.restore(oldBackup);
  await second.retitle('Kept', 'Kept and edited');
  await expect(second.page.getByText('This key no longer works')).toBeVisible();
  await second.restore(newBackup);
  await expect(second.safeToClose).toBeVisible();
  await expect(second.page.getByText('This key no longer works')).toBeHidden();
  expect(await community.titles()).toEqual(['Kept and edited']);
  await second.page.context().close();
});
