import type { Page } from '@playwright/test';
import { recordKey } from '../arc/catalogue/keys.ts';
import { Administrator, adminSecretOf } from './support/administrator.ts';
import { expect, test } from './support/fixtures.ts';
import { RepositoryServer } from './support/repository-server.ts';
import { dataFile, edited, paper, pdfFile } from './support/papers.ts';
import type { KeplerProcess } from './support/server.ts';
import { ScriptedTab } from './support/scripted-tab.ts';
import { expectSound } from './support/soundness.ts';

/** It would end an attribute and a text area, and show as an image. */
const MARKUP = `"></textarea><img class=planted>&amp;`;

async function enter(page: Page, server: KeplerProcess) {
  await page.goto(/Admin: +(\S+)/.exec(server.output)![1]);
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
  return page;
}

function press(page: Page, name: string) {
  return page.getByRole('button', { name, exact: true }).click();
}

test('the printed link leaves no trace, and the theses preset reaches form and portal', async ({
  author,
  server,
  newDevice,
}) => {
  const { page: device } = await newDevice();
  const sent: string[] = [];
  device.on('request', (request) =>
    sent.push(request.url().split('#')[0], request.headers().referer),
  );
  await enter(device, server);
  const session = await device.context().newCDPSession(device);
  const { entries } = await session.send('Page.getNavigationHistory');
  expect(JSON.stringify([sent, entries.map(({ url }) => url)])).not.toContain(
    adminSecretOf(server),
  );

  await device.getByRole('link', { name: 'Profile' }).click();
  await device.getByRole('link', { name: 'Presets' }).click();
  await press(device, 'Use Theses');
  await expect(device.getByRole('status')).toHaveText('Switched to the preset “Theses”.');
  const profileFile = async () =>
    (await device.request.get(`${server.url}/admin/profile.json`)).text();
  const preset = JSON.parse(await profileFile());
  for (const part of ['Name and look', 'Fields', 'Vocabularies', 'Files and limits']) {
    await device.getByRole('link', { name: part }).click();
    await press(device, 'Save');
    await expect(device.getByRole('status')).toContainText(part.toLowerCase());
  }
  expect(JSON.parse(await profileFile())).toEqual(preset);

  const { page } = author;
  await author.draft('On Curves', await pdfFile('curves.pdf'));
  await expect(page.getByLabel('Type').getByRole('option')).toHaveText(['Thesis']);
  await author.press('Publish');
  for (const label of ['Abstract', 'Degree', 'Institution']) {
    await expect(page.getByLabel(label)).toHaveAttribute('aria-invalid', 'true');
  }
  await page.getByLabel('Abstract').fill('Curves bend.');
  await page.getByLabel('Degree').selectOption('Doctorate');
  await page.getByLabel('Institution').fill('The Observatory');
  await author.publishDraft();
  await expect.poll(() => server.titles('Observatory')).toEqual(['On Curves']);

  const facets = page.locator('#filters h3');
  await page.goto(`${server.url}/search`);
  await expect(facets).toHaveText(['Year']);
  await device.getByRole('link', { name: 'Presets' }).click();
  await press(device, 'Undo the last change to the profile');
  await expect(device.getByRole('status')).toContainText('earlier profile');
  await page.reload();
  await expect(facets).toContainText(['Year', 'Author']);
});

test('with no JavaScript, a record is sent back with a reason, mended and approved', async ({
  author,
  server,
  browser,
}) => {
  const context = await browser.newContext({ javaScriptEnabled: false });
  const device = await context.newPage();
  await device.goto(`${server.url}/admin/admission`);
  await device.getByLabel('Secret').fill(adminSecretOf(server));
  await press(device, 'Sign in');
  await device.getByLabel('Review each record').check();
  await press(device, 'Save');
  await expect(device.getByRole('status')).toContainText('with review');
  async function review(title: string) {
    await expect(author.page.getByText('Awaiting review')).toBeVisible();
    await device.getByRole('link', { name: 'Review' }).click();
    await device.getByRole('link', { name: title }).click();
  }

  await author.publish('TIDES', dataFile('tides.bin'));
  await review('TIDES');
  await device.getByText('Reject…').click();
  await device.getByLabel('Reason').fill(`No capitals ${MARKUP}`);
  await press(device, 'Reject');
  await expect(author.page.getByText(`No capitals ${MARKUP}`)).toBeVisible();
  expect(await server.titles()).toEqual([]);

  await author.retitle('TIDES', 'On tides');
  await review('On tides');
  await press(device, 'Approve');
  await expect(device.getByText('Nothing is waiting')).toBeVisible();
  await expect(author.page.getByRole('link', { name: 'Public page' })).toBeVisible();
  expect(await server.titles()).toEqual(['On tides']);
  await press(device, 'Sign out');
  await expect(device.getByLabel('Secret')).toBeVisible();
  await context.close();
});

test('every page is accessible, keeps markup as text, and follows a harvest', async ({
  page,
  server,
}) => {
  test.slow();
  const admin = await Administrator.signIn(server);
  const tab = await (await ScriptedTab.create(server.url, MARKUP)).connect();
  const { id } = tab.identity;
  const pathOf = (item: { id: string }) => `/records/${recordKey(id, item.id)}`;
  const [listed, taken] = [
    await tab.publish(MARKUP, [dataFile('<i>.bin')]),
    await tab.publish(MARKUP),
  ];
  await expect.poll(() => server.titles()).toHaveLength(2);
  await admin.post(`${pathOf(taken)}/takedown`, { reason: MARKUP });
  await admin.post('/admission', { admission: 'approval', review: 'true' });
  await admin.post('/invitations', { label: MARKUP });
  await (await ScriptedTab.create(server.url, MARKUP)).connect().catch(() => undefined);
  await tab.put(edited(listed, {}, `${MARKUP} again`));
  await expect.poll(() => admin.text('/review')).toContain('again');
  await admin.post('/profile', { name: MARKUP, description: MARKUP, accent: '#000000' });
  await admin.post('/profile/vocabularies', { subjects: MARKUP });
  await admin.post('/profile/fields', { 'extra-0-label': MARKUP, 'extra-0-need': 'required' });
  const bare = paper(MARKUP);
  await tab.put(bare);
  await expect.poll(() => tab.receipt(bare.id)).toBeDefined();

  const outside = await RepositoryServer.start();
  for (const name of 'abc') outside.put(name, { title: MARKUP });
  let finish: (() => void) | undefined;
  outside.intercept = (query, response) => {
    if (!query.resumptionToken) return false;
    finish = () => response.end(outside.honest(query));
    return response;
  };
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await enter(page, server);
  await page.getByRole('button', { name: 'Copy' }).first().click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(`${server.url}/oai`);
  const source = (await admin.post('/sources', { url: outside.url })).path;
  await page.goto(admin.url + source);
  await expect(page.getByText('Harvesting: 2 of 3')).toBeVisible();
  await expect.poll(() => finish).toBeDefined();
  finish!();
  await expect(page.getByText('3 added')).toBeVisible();
  outside.stop();

  let looks = 0;
  async function inspect() {
    // Wide and light, then phone and dark, in turn.
    const phone = looks++ % 2 === 1;
    await page.setViewportSize({ width: phone ? 360 : 1280, height: 800 });
    await page.emulateMedia({ colorScheme: phone ? 'dark' : 'light' });
    await page
      .locator('details')
      .evaluateAll((all) => all.forEach((each) => each.setAttribute('open', '')));
    await expect(page.locator('.planted, main i')).toHaveCount(0);
    await expectSound(page);
  }
  const marked = [
    ['', '/review', '/review?show=invalid', `/records?q=${encodeURIComponent(MARKUP)}`],
    [pathOf(listed), pathOf(bare), '/takedowns', '/archivelets', '/admission', '/log'],
    ['/profile/fields', '/profile/vocabularies', '/profile', `/archivelets/${id}`],
  ].flat();
  for (const path of ['/sources', source, '/profile/files', '/profile/presets', '/x', ...marked]) {
    await page.goto(admin.url + path);
    if (marked.includes(path)) await expect(page.getByRole('main')).toContainText(MARKUP);
    await inspect();
  }
  await press(page, 'Make the link');
  await expect(page.getByText('#rebind=')).toBeVisible();
  await inspect();
  await page.goto(`${admin.url}/sources`);
  await page.getByLabel('OAI-PMH address').fill(MARKUP);
  await press(page, 'Add source');
  await expect(page.getByLabel('OAI-PMH address')).toHaveAccessibleDescription(/not a web address/);
  await inspect();
  await press(page, 'Sign out');
  await expect(page.getByLabel('Secret')).toBeVisible();
  await inspect();
  tab.disconnect();
});
