import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, type TestFile } from '../../e2e/support/papers.ts';
import { NO_END, type PublishedItem } from '../record.ts';
import { withDays } from './embargo.ts';
import { endEmbargoes } from './placement.ts';
import { publish } from './publishing.ts';

const [paper, data, names] = ['paper.bin', 'data.bin', 'names.bin'].map((name) => dataFile(name));
const otherNames = { ...dataFile('other'), name: names.name };
const DAY = '2999-01-31';
const until = (embargo: string, file: TestFile) => ({ ...file, embargo });

function offered(device: MemoryArchivelet, files: TestFile[], community = device.home) {
  return Promise.all(files.map((file) => device.offers(community, file)));
}

async function mixed() {
  const device = await MemoryArchivelet.create();
  const files = [paper, until(DAY, data), until(NO_END, names)];
  const id = await device.publish({
    title: 'Tides',
    files,
    communities: [device.home, device.away],
  });
  return { device, id, files };
}

test('each file opens on its own day, in the community whose day it is, and a closed one never', async () => {
  const { device, files } = await mixed();
  expect(await offered(device, files)).toEqual([true, false, false]);
  await endEmbargoes(device.store, device.home, NO_END);
  expect(await offered(device, files)).toEqual([true, true, false]);
  expect(await offered(device, files, device.away)).toEqual([true, false, false]);
});

test('a second device gets each file’s day from a community in which it has ended', async () => {
  const { device, id } = await mixed();
  await endEmbargoes(device.store, device.home, DAY);
  const second = await device.secondDevice();
  await second.hearFrom(device);
  expect(second.store.records.get(id).item).toEqual(device.store.records.get(id).item);
});

test('a community that gives a closed file back as open does not get it', async () => {
  const { device, files } = await mixed();
  const [held] = (await device.served(device.home)) as PublishedItem[];
  const lineage = { revision: 'f'.repeat(16), ancestors: [held.lineage.revision] };
  const content = withDays(held.content, () => '');
  await device.hear(device.home, [{ ...held, content }]);
  await device.hear(device.home, [{ ...held, lineage, content }]);
  expect(await device.offers(device.home, files[2])).toBe(false);
});

test('closing a file closes what it replaced, and opening it opens only its own bytes', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides', files: [paper, names] });
  await device.publish({ newVersion: true, files: [paper, otherNames] }, id);
  await device.publish({ newVersion: true, files: [data, otherNames] }, id);
  await device.publish({ files: [data, until(NO_END, otherNames)] }, id);
  expect(await offered(device, [paper, names, otherNames])).toEqual([true, false, false]);
  await device.publish({ files: [data, otherNames] }, id);
  expect(await offered(device, [paper, names, otherNames])).toEqual([true, false, true]);
  expect(device.content(id).earlier[1].files[1].embargo).toBeUndefined();
});

test.each([
  ['an edit', { title: 'Neap tides' }],
  ['an earlier day', { files: [paper, until('2998-01-31', names)] }],
  ['a replacement', { files: [paper, otherNames] }],
  ['a new version', { newVersion: true, files: [names, data] }],
])('closing a file holds at once against %s from another device', async (_, edit) => {
  const laptop = await MemoryArchivelet.create();
  const id = await laptop.publish({ title: 'Tides', files: [paper, names] });
  const desktop = await laptop.secondDevice();
  await desktop.hearFrom(laptop);
  await laptop.publish({ files: [paper, until(DAY, names)] }, id);
  await desktop.publish(edit, id);
  await laptop.hearFrom(desktop);
  await desktop.hearFrom(laptop);
  for (const device of [laptop, desktop]) {
    const { earlier, files } = device.content(id);
    const all = [...earlier.flatMap((version) => version.files), ...files];
    const days = all.filter(({ name }) => name === names.name).map(({ embargo }) => embargo);
    expect(new Set(days)).toEqual(new Set([DAY]));
  }
});

test('a draft from before a file was closed does not open it', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides', files: [paper, names] });
  const draft = await device.draft(id, { files: [paper, otherNames] });
  await device.publish({ files: [paper, until(NO_END, names)] }, id);
  await publish(device.store, [draft.id]);
  expect(await offered(device, [paper, names, otherNames])).toEqual([true, false, false]);
});

test('an embargo that is put off is put off in the earlier versions that had its day', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides', files: [names] });
  await device.publish({ newVersion: true, files: [paper], embargo: '2998-01-31' }, id);
  await device.publish({ newVersion: true, files: [data] }, id);
  await device.publish({ embargo: DAY }, id);
  expect(device.content(id).earlier.map(({ embargo }) => embargo)).toEqual(['', DAY]);
});
