import { invitationUrl, rebindUrl } from '../core/addresses.ts';
import { DAY } from '../core/time.ts';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { dataFile, sha256Of } from './support/papers.ts';
import { expectSound } from './support/soundness.ts';
import { storedIn } from './support/stored.ts';

test('an invitation is asked for first, and works opened or pasted', async ({
  page,
  community,
}) => {
  const { arc, url } = community;
  arc.community.setAdmission('invitation');
  const { token } = arc.community.invite('Ada', DAY);
  await arc.relayRules.send();
  const author = await new Author(page, url).open();
  await expect(page.getByText('Publishing here takes an invitation')).toBeVisible();
  await expectSound(page);

  await page.goto(invitationUrl(url, 'expired'));
  await expect(page.getByText('You have an invitation')).toBeVisible();
  expect(page.url()).not.toContain('expired');
  await page.reload();
  await author.introduce();
  await expect(page.getByText('That invitation has expired')).toBeVisible();
  await page.getByLabel('Invitation link').fill(`<${invitationUrl(url, token)}>.`);
  await author.press('Use invitation');
  await expect(author.online).toBeVisible();
});

test('an author who waits, is blocked or meets a limit is told, and gets in unaided', async ({
  page,
  community,
}) => {
  community.arc.community.setAdmission('approval');
  await community.arc.relayRules.send();
  const author = await new Author(page, community.url).open();
  await expect(page.getByText('The administrator approves each new author')).toBeVisible();
  await author.introduce();
  await expect(page.getByText('Awaiting approval')).toBeVisible();
  await author.publish('Early', dataFile('a.bin'));
  const [{ id }] = (await storedIn(page)).identity;
  await community.arc.relay.command('approve', id);
  await expect(author.safeToClose).toBeVisible();

  community.arc.moderation.block(id, 'Not a member.');
  await community.arc.relayRules.send();
  await expect(page.getByText('wrote: “Not a member.”')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Public page' })).toBeHidden();
  await expectSound(page);
  community.settings = { maxConnections: 0 };
  await community.restart();
  await expect(page.getByText('This relay takes 0 connections')).toBeVisible();
  community.settings = {};
  await community.restart();
  await community.arc.moderation.unblock(id);
  await community.arc.relayRules.send();
  await expect(author.online).toBeVisible();
});

test('a link for a new key works once, and only where it harms nothing', async ({
  page,
  browser,
  community,
}) => {
  const { arc, url } = community;
  const file = dataFile('a.bin');
  const first = await new Author(page, url).create();
  await first.publish('Kept', file);
  await expect(first.safeToClose).toBeVisible();
  await first.open('#settings');
  const oldBackup = await first.saveBackup();
  const before = await storedIn(page);
  const [{ id, publicKey }] = before.identity;
  const offer = async () => rebindUrl(url, id, (await arc.relayRules.offerKey(id)).token);

  await page.goto(rebindUrl(url, 'someone-else', 'token'));
  await expect(page.getByText('That link is for another archivelet')).toBeVisible();
  await page.goto(rebindUrl(url, id, 'used'));
  await first.press('Make a new key');
  await expect(page.getByText('That link has been used')).toBeVisible();
  expect(await storedIn(page)).toEqual(before);
  await expect(first.online).toBeVisible();

  const used = await offer();
  await page.goto(used);
  await first.press('Make a new key');
  await expect(page.getByText('Your archivelet has a new key')).toBeVisible();
  await first.retitle('Kept', 'Kept twice');
  await expect(first.safeToClose).toBeVisible();
  expect((await storedIn(page)).identity[0].publicKey).not.toBe(publicKey);

  const context = await browser.newContext();
  const second = new Author(await context.newPage(), url);
  await second.page.goto(used);
  await second.press('Make a new key');
  await expect(second.page.getByText('That link has been used')).toBeVisible();
  await expect(second.page.getByLabel('Your name')).toBeVisible();
  await second.page.goto(await offer());
  await expectSound(second.page);
  await second.press('Make a new key');
  await expect(second.safeToClose).toBeVisible();
  const newKey = await second.saveRecoveryKey();
  const recovered = await storedIn(second.page);
  expect(recovered).toMatchObject({
    identity: [{ id, name: 'Ada Lovelace', email: 'ada@example.org' }],
    files: [sha256Of(file.buffer)],
  });
  await second.open('#settings');
  await second.restore(oldBackup);
  await expect(second.page.getByText('Everything in that backup is here')).toBeVisible();
  expect((await storedIn(second.page)).identity).toEqual(recovered.identity);
  await context.close();

  // It tries its old key again by itself.
  await expect(page.getByText('This key no longer works')).toBeVisible();
  await first.open('#settings');
  await page.getByLabel('Recovery key', { exact: true }).setInputFiles(newKey);
  await expect(first.online).toBeVisible();
});
