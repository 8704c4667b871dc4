import type { Page } from '@playwright/test';
import * as v from 'valibot';
import { ProfileSchema } from '../core/community.ts';
import { invitationUrl, rebindUrl } from '../core/addresses.ts';
import { publishedItem } from '../core/record.ts';
import { revise } from '../core/revision.ts';
import { DAY } from '../core/time.ts';
import { Author } from './support/author.ts';
import { Community } from './support/community.ts';
import { expect, test as base } from './support/fixtures.ts';
import { dataFile } from './support/papers.ts';
import { contentAt } from './support/portal.ts';
import { expectSound } from './support/soundness.ts';

const [HOME, AWAY] = ['Tidal Institute', 'Lunar <b>Society</b>'];

const test = base.extend<{ away: Community }>({
  away: async ({ community }, use) => {
    const away = await Community.create();
    await away.start();
    community.arc.community.setProfile(v.parse(ProfileSchema, { name: HOME }));
    away.arc.community.setProfile(
      v.parse(ProfileSchema, { name: AWAY, description: 'Papers on the moon and its pull.' }),
    );
    await use(away);
    await away.dispose();
  },
});

async function lookUp(ada: Author, text: string) {
  await ada.page.getByRole('link', { name: 'Settings', exact: true }).click();
  await ada.page.getByLabel('Join another community').fill(text);
  await ada.press('Find it');
}

function placeIn(page: Page, name: string) {
  return page.locator('record-places li').filter({ hasText: name });
}

test('an author joins a second community, publishes in both, and neither holds up or rules the other', async ({
  page,
  community: home,
  away,
}) => {
  const extraFields = [{ id: 'phase', label: 'Lunar phase', kind: 'text', need: 'required' }];
  away.arc.community.setProfile(
    v.parse(ProfileSchema, { ...away.arc.community.profile, extraFields }),
  );
  away.arc.community.setAdmission('invitation');
  const link = invitationUrl(away.url, away.arc.community.invite('Ada', DAY).token);
  const ada = await new Author(page, home.url).create();
  await ada.publish('Tides', dataFile('tides.dat'));
  await expect(ada.safeToClose).toBeVisible();
  await expect(page.getByText('Where it is published')).toHaveCount(0);

  // Opened by itself, the invitation leads to the other community's app, which says what to do.
  const other = await page.context().newPage();
  await other.goto(link);
  await expect(other.getByText('Already in another community?')).toBeVisible();
  await expect(other.getByText(link)).toBeVisible();
  await other.close();

  await lookUp(ada, 'the moon');
  await expect(page.getByText('Please give an address like')).toBeVisible();
  await lookUp(ada, `${new URL(away.url).host}/records/abc`);
  await expect(page.getByText('Joining takes an invitation link')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Join', exact: true })).toBeDisabled();
  await lookUp(ada, link);
  await expect(page.getByRole('heading', { name: AWAY })).toBeVisible();
  await expectSound(page);
  expect(await away.archivelets()).toEqual([]);
  await ada.press('Join');
  await expect(page.getByRole('group', { name: AWAY })).toContainText('Online · up to date');
  expect(await away.archivelets()).toMatchObject([{ online: true }]);
  expect(await away.titles()).toEqual([]);

  // The second community holds back a record that lacks its own field, and the first does not.
  await ada.view('Tides');
  await ada.press(`Publish in ${AWAY}`);
  await expect(placeIn(page, AWAY)).toContainText(/Needs a correction.*Lunar phase/s);
  await expect(placeIn(page, HOME)).toContainText('Confirmed');
  await expectSound(page);
  await ada.press('Edit');
  await expect(page.getByRole('checkbox', { name: AWAY })).toHaveAccessibleDescription(
    /Lunar phase/,
  );
  await expectSound(page);
  await page.getByLabel('Lunar phase').fill('Waxing');
  await ada.press('Publish');
  await expect(placeIn(page, AWAY)).toContainText('Confirmed');
  await expect(placeIn(page, HOME)).toContainText('Not sent to this community: Lunar phase.');
  await expect(placeIn(page, AWAY).getByRole('link')).toHaveAttribute(
    'href',
    (await away.hit('Tides'))!.url,
  );

  await ada.draft('Craters', dataFile('craters.dat'));
  await expect(page.getByLabel('Lunar phase')).toHaveCount(0);
  await page.getByRole('checkbox', { name: AWAY }).check();
  await page.getByRole('checkbox', { name: HOME }).uncheck();
  await page.getByLabel('Lunar phase').fill('Full');
  await ada.press('Publish');
  await expect(placeIn(page, AWAY)).toContainText('Confirmed');
  await expect(placeIn(page, HOME)).toContainText('Not published here');
  expect(await home.titles()).toEqual(['Tides']);

  // A revision that the second community makes holds only there.
  const key = (await away.hit('Tides'))!.url.split('/').at(-1)!;
  const { source, latest } = away.arc.submissions.find(key)!;
  const { id, lineage, content } = latest.item as ReturnType<typeof publishedItem>;
  const metadata = { ...content.metadata, title: 'Tides, retitled' };
  away.arc.ingest.accept(source, [publishedItem(id, revise(lineage), { ...content, metadata })]);
  await ada.view('Tides');
  await expect(page.getByText(`${AWAY} shows a change that you did not make.`)).toBeVisible();
  await expect(page.getByText('There: Tides, retitled')).toBeVisible();
  await expectSound(page);
  await ada.press('Put mine back');
  await expect.poll(() => away.titles()).toEqual(['Craters', 'Tides']);

  await away.stop();
  await ada.press('Edit');
  await page.getByLabel('Title').fill('Tides, revised');
  await ada.press('Publish');
  await expect(placeIn(page, HOME)).toContainText('Confirmed');
  await expect(placeIn(page, AWAY)).toContainText('Change pending');
  await expect(page.getByText('No connection · changes to confirm: 1')).toBeVisible();
  expect(await home.titles()).toEqual(['Tides, revised']);
  await away.start();
  await expect(ada.safeToClose).toBeVisible({ timeout: 30_000 });

  // The second community's link for a new key is pasted here, where the library is.
  const [{ id: there }] = await away.archivelets();
  const { token } = await away.arc.relayRules.offerKey(there);
  await lookUp(ada, rebindUrl(home.url, there, token));
  await expect(page.getByText('an archivelet that is not in this library')).toBeVisible();
  await lookUp(ada, rebindUrl(away.url, there, token));
  await ada.press('Make a new key');
  await expect(page.getByText('Your archivelet has a new key.')).toBeVisible();

  await page.getByRole('link', { name: 'Library' }).click();
  await expect(page.getByText(`${HOME} · ${AWAY}`)).toHaveCount(1);
  await page.getByLabel('Select all').check();
  await expectSound(page);
  await ada.press(`Publish in ${HOME}`);
  await expect.poll(() => home.titles()).toEqual(['Craters', 'Tides, revised']);
  await page.getByRole('listitem').filter({ hasText: 'Craters' }).getByRole('checkbox').uncheck();
  await ada.press(`Withdraw from ${AWAY}`);
  await ada.press('Withdraw');
  await expect.poll(() => away.titles()).toEqual(['Craters']);

  await page.getByRole('link', { name: 'Settings', exact: true }).click();
  await page.getByRole('group', { name: AWAY }).getByRole('button', { name: 'Leave…' }).click();
  await expectSound(page);
  await ada.press(`Leave ${AWAY}`);
  await expect.poll(() => away.archivelets()).toMatchObject([{ online: false }]);
  await expect(page.getByText('Moving to')).toHaveCount(0);
  await ada.withdraw('Craters');
  await expect(placeIn(page, AWAY)).toContainText('Copy left behind');
  await expect(page.getByText('Readers may still find the copy')).toBeVisible();
  await expect.poll(() => home.titles()).toEqual(['Tides, revised']);
  expect(await away.titles()).toEqual(['Craters']);
});

test('a move ends in the app at the new address, with drafts, embargoed files and a new key', async ({
  page,
  community: home,
  away,
}) => {
  await page.setViewportSize({ width: 375, height: 800 });
  // The old app reaches the new relay by polling, as behind a proxy that lets no WebSocket through.
  await page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url: string | URL) {
        super(String(url).replace('EIO=4', 'EIO=refused'));
      }
    };
  });
  const polls: string[] = [];
  page.on(
    'request',
    (request) => request.method() === 'POST' && polls.push(new URL(request.url()).origin),
  );
  const ada = await new Author(page, home.url).create();
  await ada.draft('Closed', dataFile('closed.dat'));
  await page.getByText('More details').click();
  await page.getByLabel('Embargo until').fill('2099-01-01');
  await page.getByLabel('It stays in this browser').check();
  await ada.publishDraft();
  await ada.draft('Unfinished', dataFile('unfinished.dat'));
  await expect.poll(() => home.titles()).toEqual(['Closed']);
  const oldPage = (await home.hit('Closed'))!.url;

  await lookUp(ada, away.url);
  await ada.press(`Move there from ${HOME}`);
  await page.getByRole('radio', { name: 'Point readers to the new address' }).check();
  await expectSound(page);
  await ada.press(`Leave ${HOME}`);
  await expect(page.getByRole('link', { name: `${away.url}/app/` })).toBeVisible();
  expect(await contentAt(oldPage)).toContain((await away.hit('Closed'))!.url);
  await page.getByRole('link', { name: 'Library' }).click();
  await expect(page.getByRole('link', { name: 'Portal' })).toHaveAttribute('href', `${away.url}/`);
  await expectSound(page);
  expect(polls).toContain(away.url);
  const backup = await ada.saveBackup();

  const arrived = await new Author(await page.context().newPage(), away.url).open();
  await arrived.restore(backup);
  await expect(arrived.page.getByText('Records: 1. Drafts: 1. Files: 2.')).toBeVisible();
  await arrived.press('Make a new key');
  await expect(arrived.page.getByText('Your archivelet has a new key.')).toBeVisible();
  await arrived.saveRecoveryKey();
  await expect(arrived.page.getByText('Moving to')).toHaveCount(0);
  await arrived.view('Unfinished');
  await arrived.publishDraft();
  await expect.poll(() => away.titles()).toEqual(['Closed', 'Unfinished']);

  await page.reload();
  await expect(page.getByText(`You have moved to ${AWAY}`)).toBeVisible();
  await page.goto(oldPage);
  await expectSound(page);
});
