import { expect, test } from 'vitest';
import { MemoryArchivelet, type Edit } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, edited, entryOf, held, paper, type TestFile } from '../../e2e/support/papers.ts';
import { allFiles, type PublishedItem, withoutSeal } from '../record.ts';
import { setCaching } from './caching.ts';
import { saveDrafts } from './drafts.ts';
import { endpointOver } from './endpoint.ts';
import { entrust } from './entrusting.ts';
import { putRecord, supply } from './library.ts';
import { endEmbargoes } from './placement.ts';
import { publish } from './publishing.ts';

const [thesis, data] = ['thesis.bin', 'data.bin'].map((name) => dataFile(name));
const [DAY, LATER] = ['2998-01-31', '2999-01-31'];

/** Who can fetch the file from the device. */
async function getters(device: MemoryArchivelet, file: TestFile, community = device.home) {
  const request = { kind: 'size', ...entryOf(file), forArc: true } as const;
  const { status } = await endpointOver(device.store)(community, request);
  if (await device.offers(community, file)) return 'anyone';
  return status === 'ok' ? 'Arc' : 'nobody';
}

function heldNames(device: MemoryArchivelet, id: string) {
  return allFiles(device.content(id)).flatMap(({ name, heldBy }) => (heldBy ? name : []));
}

test('a held file goes to the Arc of the record’s communities alone, and not under Link only', async () => {
  const device = await MemoryArchivelet.create();
  await device.publish({ title: 'Tides', embargo: DAY, files: [held(thesis), data] });
  expect(await getters(device, thesis)).toBe('Arc');
  expect(await getters(device, thesis, device.away)).toBe('nobody');
  expect(await getters(device, data)).toBe('nobody');
  await setCaching(device.store, 'link');
  expect(await getters(device, thesis)).toBe('nobody');
});

test('a choice that has ended with its embargo does not hand the file over under the next', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides', embargo: '2001-01-01', files: [held(thesis)] });
  await endEmbargoes(device.store, device.home, '2001-01-01');
  const second = await device.secondDevice();
  await second.hearFrom(device);
  expect(second.store.records.get(id).item).toEqual(device.store.records.get(id).item);
  await device.publish({ title: 'Open tides' }, id);
  await device.publish({ embargo: DAY }, id);
  expect(await getters(device, thesis)).toBe('nobody');
  await entrust(device.store, id);
  expect(await getters(device, thesis)).toBe('Arc');
});

test('earlier versions are held with the file that closes them, and come home with it', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides', files: [thesis, data] });
  await device.publish({ newVersion: true, embargo: DAY, files: [held(thesis)] }, id);
  expect(await getters(device, data)).toBe('Arc');
  await device.publish({ files: [thesis] }, id);
  expect(heldNames(device, id)).toEqual([]);
  await device.publish({ files: [held(thesis)], embargo: LATER }, id);
  expect([await getters(device, thesis), await getters(device, data)]).toEqual(['Arc', 'nobody']);
});

const HOLD = { embargo: DAY, files: [held(thesis)] };
test.each<[string, Edit, Edit, Edit, string[]]>([
  ['each choose otherwise', {}, HOLD, { embargo: DAY }, []],
  ['hold, and edit the text', { embargo: DAY }, HOLD, { title: 'Waves' }, ['thesis.bin']],
  ['hold, and put the day off at home', { embargo: DAY }, HOLD, { embargo: LATER }, []],
  ['take it back, and put the day off', HOLD, { files: [thesis] }, { embargo: LATER }, []],
  ['hold, and add a file', {}, HOLD, { files: [thesis, data] }, ['thesis.bin']],
  ['hold, and replace the file', {}, HOLD, { files: [{ ...data, name: thesis.name }] }, []],
])('where two devices %s, no file leaves against a choice', async (_, first, one, other, names) => {
  for (const edits of [
    [one, other],
    [other, one],
  ]) {
    const device = await MemoryArchivelet.create();
    const id = await device.publish({ title: 'Tides', files: [thesis], ...first });
    const second = await device.secondDevice();
    await second.hearFrom(device);
    await device.publish(edits[0], id);
    await second.publish(edits[1], id);
    await device.hearFrom(second);
    expect(heldNames(device, id)).toEqual(names);
    expect(device.store.drafts.size).toBe(0);
  }
});

test('an older draft does not hand over a file that has been taken back meanwhile', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides', ...HOLD });
  const draft = await device.draft(id, { embargo: LATER });
  await device.publish({ files: [thesis] }, id);
  await saveDrafts(device.store, [draft]);
  await publish(device.store, [draft.id]);
  expect([device.content(id).embargo, await getters(device, thesis)]).toEqual([LATER, 'nobody']);
});

test('no community can ask for a file in the author’s name, or make a held one public', async () => {
  const device = await MemoryArchivelet.create();
  // As release 0.1.0 left it: with no seal.
  const old = paper('Old', { embargo: DAY, files: [entryOf(data)] });
  await device.store.write((writer) => {
    putRecord(writer, { item: old, communities: [device.home] });
    supply(writer, entryOf(data).sha256, new Blob([data.buffer]));
  });
  await device.hear(device.home, [edited(old, { files: [entryOf(held(data))] })]);
  expect(await getters(device, data)).toBe('nobody');

  const id = await device.publish({ title: 'Tides', ...HOLD });
  const own = withoutSeal(device.store.records.get(id).item) as PublishedItem;
  await device.hear(device.home, [paper('Made up', { files: [entryOf(thesis)] })]);
  expect(await getters(device, thesis)).toBe('Arc');
  await device.hear(device.home, [edited(own, { embargo: '' })]);
  expect(await getters(device, thesis)).toBe('nobody');
});
