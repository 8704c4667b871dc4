// After a restore, an author edits on a device that never had the journal's last revision.
import { expect, onTestFinished, test } from 'vitest';
import { keyringOf } from '../../../core/archivelet/keyring.ts';
import { recover } from '../../../core/archivelet/recovery-key.ts';
import { DAY, formatDay, systemClock } from '../../../core/time.ts';
import { Community } from '../../../e2e/support/community.ts';
import { dataFile, entryOf, held } from '../../../e2e/support/papers.ts';
import { statusOf } from '../../../e2e/support/portal.ts';
import { backedUp } from '../../../e2e/support/restoring.ts';
import { SimulatedArchivelet } from '../../../e2e/support/simulated-archivelet.ts';

const inDays = (days: number) => formatDay(systemClock() + days * DAY);
const file = dataFile('thesis.bin');

test.for([
  ['a held file is put off', { embargo: inDays(2), files: [held(file)] }],
  ['an open file is handed over', { files: [file] }],
] as const)('%s, and the portal opens it on that later day', async ([, first]) => {
  const community = await Community.start();
  const ada = (await SimulatedArchivelet.member([community.url])).goOnline();
  const id = await ada.publish({ title: 'Tides', ...first });
  await expect.poll(() => ada.waiting()).toEqual([]);
  const url = `${community.url}${ada.store.receipts.get(id)!.path}/${file.name}`;
  const restore = await backedUp(community);
  await ada.publish({ title: 'Tides, retitled' }, id);
  await expect.poll(() => community.titles()).toEqual(['Tides, retitled']);
  ada.goOffline();
  await restore();

  const laptop = await SimulatedArchivelet.empty(community.url);
  await recover(laptop.store, keyringOf(ada.store));
  laptop.goOnline();
  onTestFinished(() => laptop.goOffline());
  await expect.poll(() => laptop.store.file(entryOf(file).sha256)).toBeDefined();
  await expect.poll(() => laptop.waiting()).toEqual([]);
  const before = laptop.store.receipts.get(id)!.revision;
  await laptop.publish({ embargo: inDays(300), files: [held(file)] }, id);
  await expect.poll(() => laptop.store.receipts.get(id)!.revision).not.toBe(before);
  laptop.goOffline();
  for (const [days, status] of [
    [3, 403],
    [301, 200],
  ]) {
    community.arc.catalogue.turnTo(inDays(days));
    expect(await statusOf(url), `day ${days}`).toBe(status);
  }
});
