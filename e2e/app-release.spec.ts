import type { Page } from '@playwright/test';
import { RECORD_SCHEMA } from '../core/record.ts';
import { PROTOCOL } from '../core/tunnel/events.ts';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { serveNextRelease } from './support/next-release.ts';
import { dataFile, paper } from './support/papers.ts';
import { seedRecords } from './support/seeding.ts';
import { expectSound } from './support/soundness.ts';
import { createIdentity } from '../core/identity.ts';
import { storedIn } from './support/stored.ts';

/** Version 1 of the database, as far as an upgrade reads it, with one record and one draft. */
async function storeVersion1(page: Page, origin: string) {
  const { schema: _none, ...item } = paper('Tides');
  await page.goto(origin);
  await page.evaluate(
    ([old, identity]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('kepler', 1);
        opening.onupgradeneeded = () => {
          const { result } = opening;
          const plain = 'identity settings clock state files missing receipts about';
          for (const name of plain.split(' ')) result.createObjectStore(name);
          opening.transaction!.objectStore('identity').put(identity, 'identity');
          const store = (name: string) => result.createObjectStore(name, { keyPath: 'id' });
          store('records').put({ id: old.id, item: old, shelved: null, updated: 1 });
          const { metadata, files, embargo } = old.content;
          store('drafts').put({ id: 'd', recordId: old.id, version: { metadata, files, embargo } });
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    [item, await createIdentity({ name: 'Ada Lovelace', email: 'ada@example.org' })] as const,
  );
}

const versionIn = (page: Page) =>
  page.evaluate(async () => (await indexedDB.databases())[0].version);

test('an upgrade that fails halfway changes nothing, and succeeds at the next try', async ({
  page,
  server,
}) => {
  await storeVersion1(page, server.url);
  const before = await storedIn(page);
  await page.addInitScript(() => {
    if (sessionStorage['failed']) return;
    sessionStorage['failed'] = 'once';
    // oxlint-disable-next-line typescript/unbound-method -- it is applied to its store below
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (this.name === 'drafts') throw new Error('The disk gave up');
      return put.apply(this, values);
    };
  });
  const author = await new Author(page, server.url).open();
  await expect(page.getByText('The browser said: The disk gave up')).toBeVisible();
  expect([await versionIn(page), await storedIn(page)]).toEqual([1, before]);

  await author.press('Reload');
  await expect(page.getByText('The archivelet of Ada Lovelace')).toBeVisible();
  expect(await storedIn(page)).toMatchObject({
    records: [
      { item: { ...before.records[0].item, schema: RECORD_SCHEMA }, withdrawnContent: null },
    ],
    drafts: [{ ...before.drafts[0], schema: RECORD_SCHEMA }],
  });
});

test('an upgrade waits for a tab of the release before', async ({ page, context, server }) => {
  const older = await context.newPage();
  await storeVersion1(older, server.url);
  await older.evaluate(
    () =>
      new Promise((held) => {
        void navigator.locks.request('kepler-link', () => new Promise(() => held(true)));
      }),
  );
  await new Author(page, server.url).open();
  await expect(page.getByText('Waiting for your other Kepler tabs')).toBeVisible();
  await expectSound(page);
  expect(await versionIn(page)).toBe(1);
  await older.close();
  await expect(page.getByText('The archivelet of Ada Lovelace')).toBeVisible();
});

test('a stored record of a newer schema is left alone', async ({ author: { page } }) => {
  await seedRecords(page, [{ ...paper('Tides'), schema: RECORD_SCHEMA + 1, funder: 'Unheard of' }]);
  const before = await storedIn(page);
  await page.reload();
  await expect(page.getByText('Your papers need a newer Kepler')).toBeVisible();
  expect(await storedIn(page)).toEqual(before);
});

test('a newer record from the portal is not taken, and an update is asked for', async ({
  author,
  newDevice,
}) => {
  await author.publish('Tides', dataFile('a.bin'));
  await expect(author.safeToClose).toBeVisible();
  const key = await author.saveRecoveryKey();
  const { page } = await newDevice().then(async (second) => {
    await second.page.routeWebSocket(/socket/, (socket) => {
      socket.connectToServer().onMessage((message) => {
        const [ours, newer] = [`"schema":${RECORD_SCHEMA}`, `"schema":${RECORD_SCHEMA + 1}`];
        socket.send(typeof message === 'string' ? message.replace(ours, newer) : message);
      });
    });
    return second.open();
  });
  await page.getByLabel('Recovery key', { exact: true }).setInputFiles(key);
  await expect(page.getByText('Needs a newer Kepler')).toBeVisible();
  expect((await storedIn(page)).records).toEqual([]);
});

test('a tab that the relay refuses finds the update by itself, and loses nothing', async ({
  page,
  server,
}, info) => {
  let spoken = PROTOCOL;
  await page.routeWebSocket(/socket/, (socket) => {
    const relay = socket.connectToServer();
    socket.onMessage((message) => {
      const [ours, said] = [`"protocol":${PROTOCOL}`, `"protocol":${spoken}`];
      relay.send(typeof message === 'string' ? message.replace(ours, said) : message);
    });
  });
  const author = await new Author(page, server.url).create();
  await author.readyForOffline();
  spoken = PROTOCOL - 1;
  await serveNextRelease(server, info.outputPath('release'));
  await expect(author.page.getByText('run different releases')).toBeVisible();
  await author.publish('While refused', dataFile('a.bin'));
  spoken = PROTOCOL;
  await author.press('Update now');
  await expect(author.page.locator('[data-release]')).toHaveCount(1);
  await expect.poll(() => server.availability('While refused')).toBe('cached');
});
