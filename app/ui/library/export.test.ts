import { expect, onTestFinished, test, vi } from 'vitest';
import { endEmbargoes } from '../../../core/archivelet/placement.ts';
import { keyIn } from '../../../core/archivelet/tables.ts';
import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { MemoryArchivelet } from '../../../e2e/support/memory-archivelet.ts';
import { dataFile } from '../../../e2e/support/papers.ts';
import { exportFile } from './export.ts';
import { rowsOf } from './rows.ts';

async function staticRepositoryOf({ store }: MemoryArchivelet) {
  vi.stubGlobal('localStorage', { getItem: () => null });
  onTestFinished(() => void vi.unstubAllGlobals());
  return (await exportFile('static', rowsOf(store), store, store.identity!, store.origin)).text();
}

test('a static repository has the records that are published only in another community', async () => {
  const device = await MemoryArchivelet.create();
  await device.publish({ title: 'Tides' });
  await device.publish({ title: 'Orbits', communities: [device.away] });
  const titles = (await staticRepositoryOf(device)).match(/(?<=<dc:title[^>]*>)[^<]+/g);
  expect(titles?.toSorted()).toEqual(['Orbits', 'Tides']);
});

test('under review, a file whose embargo has ended has its address in the portal', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home } = device;
  const files = [{ ...dataFile('a.dat'), embargo: '2999-01-01' }];
  const id = await device.publish({ title: 'Tides', files });
  await endEmbargoes(store, home, '2999-01-02');
  await store.write((writer) => {
    const about = { profile: DEFAULT_PROFILE, review: true };
    writer.put('communities', { id: store.origin, about });
    const receipt = { id, path: '/records/0123456789abcdef', hold: null, copies: [] };
    writer.put('receipts', { id: keyIn(home, id), community: home, receipt });
  });
  expect((await staticRepositoryOf(device)).match(/https:[^<"]+a\.dat/g)).toEqual([
    `${store.origin}/records/0123456789abcdef/a.dat`,
  ]);
});
