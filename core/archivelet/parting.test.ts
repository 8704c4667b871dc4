import { expect, test } from 'vitest';
import { Community } from '../../e2e/support/community.ts';
import { Device } from '../../e2e/support/device.ts';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile } from '../../e2e/support/papers.ts';
import { keyringOf } from './keyring.ts';
import { publishedIn, startLeaving } from './leaving.ts';
import { join, leave } from './memberships.ts';
import { withdrawFrom } from './placement.ts';
import { forget, publish, withdraw } from './publishing.ts';
import { recover } from './recovery-key.ts';

async function inTwo() {
  const [home, away] = [await Community.start(), await Community.start()];
  const ada = await Device.at(home);
  await ada.settled();
  const { id: there } = await join(ada.store, away.url);
  await ada.publish({ title: 'Tides', communities: [there] });
  await ada.settled();
  const left = () => expect.poll(() => ada.store.membership(there)?.left).toBe(true);
  return { home, away, ada, there, left };
}

test('leaving with a withdrawal also withdraws what another device has published there', async () => {
  const { home, away, ada, there, left } = await inTwo();
  ada.goOffline();
  const laptop = await Device.opened(home);
  await recover(laptop.store, keyringOf(ada.store));
  await laptop.settled();
  await laptop.publish({ title: 'Orbits', communities: [there] });
  await laptop.settled();
  laptop.goOffline();

  await startLeaving(ada.store, there, 'withdraw');
  ada.goOnline();
  await left();
  expect(await away.titles()).toEqual([]);
});

test('a draft that is published while leaving with a withdrawal does not stay there', async () => {
  const { away, ada, there, left } = await inTwo();
  const draft = await ada.draft(undefined, { title: 'Orbits', communities: [ada.home, there] });
  ada.goOffline();
  await startLeaving(ada.store, there, 'withdraw');
  await publish(ada.store, [draft.id], { bulk: true });
  ada.goOnline();
  await left();
  expect(await away.titles()).toEqual([]);
});

test('an edit of a copy left behind does not undo its withdrawal from another community', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home, away } = device;
  const file = dataFile('tides.dat');
  const id = await device.publish({ title: 'Tides', files: [file], communities: [home, away] });
  await withdrawFrom(store, [id], home);
  const draft = await device.draft(id, { title: 'Tides, revised' });
  await leave(store, away);
  await publish(store, [draft.id], { bulk: true });
  expect([publishedIn(store, home), await device.offers(home, file)]).toEqual([[], false]);
});

test('Publish all sends no draft to a community that its author has unticked', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home, away } = device;
  const draft = await device.draft(undefined, { title: 'Tides', communities: [away] });
  await leave(store, away);
  await publish(store, [draft.id], { bulk: true });
  expect(publishedIn(store, home)).toEqual([]);
});

test('Delete for good also deletes what a community that was left had been served', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home, away } = device;
  const id = await device.publish({ title: 'Regretted', communities: [home, away] });
  await leave(store, away);
  await withdraw(store, [id]);
  await forget(store, [id]);
  const stored = await store.write((writer) => writer.all('publications'));
  expect(JSON.stringify(stored).includes('Regretted')).toBe(false);
});
