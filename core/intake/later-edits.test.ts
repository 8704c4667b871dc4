import { expect, test } from 'vitest';
import { snapshot } from '../../app/backup/snapshot.ts';
import { drop, entry, file, fromBackup, planFor, shelf } from '../../e2e/support/importing.ts';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { discardDrafts } from '../archivelet/drafts.ts';
import { publish } from '../archivelet/publishing.ts';
import { restore } from '../archivelet/restore.ts';
import { personNamed } from '../metadata/metadata.ts';
import { NO_END } from '../record.ts';
import { storePlan } from './storing.ts';

const READ = { date: '2013', creators: [personNamed('J Doe')] };
const thesis = file('thesis.pdf', { ...READ, title: 'University of Leeds' });
const restricted = [entry({ names: ['thesis.pdf'], embargo: NO_END })];

async function withPublishedThesis() {
  const device = await MemoryArchivelet.create();
  await drop(device, [thesis]);
  const [id] = device.store.records.keys();
  expect(await device.offers(device.home, thesis)).toBe(true);
  return { device, id };
}

test('a restricted entry closes the file that it names', async () => {
  const { device } = await withPublishedThesis();
  await drop(device, [restricted, thesis]);
  expect(await device.offers(device.home, thesis)).toBe(false);
});

test('a restricted entry closes its file in an earlier version', async () => {
  const { device, id } = await withPublishedThesis();
  await device.publish({ newVersion: true, files: [file('thesis-final.pdf')] }, id);
  await drop(device, [restricted, thesis]);
  expect(await device.offers(device.home, thesis)).toBe(false);
});

test('a restricted entry closes a published file that an unpublished edit replaces', async () => {
  const { device, id } = await withPublishedThesis();
  await device.draft(id, { files: [file('thesis-final.pdf')] });
  await drop(device, [restricted, thesis]);
  expect(await device.offers(device.home, thesis)).toBe(false);
});

test('a restricted entry closes the earlier version of the file that it names', async () => {
  const { device, id } = await withPublishedThesis();
  const second = file('thesis.pdf', {}, 'second');
  await device.publish({ newVersion: true, files: [second] }, id);
  await drop(device, [restricted]);
  expect(await device.offers(device.home, second)).toBe(false);
  expect(await device.offers(device.home, thesis)).toBe(false);
});

test('a file that joins a record starts with the strictest access among its files', async () => {
  const device = await MemoryArchivelet.create();
  const stated = { title: entry().metadata.title };
  const [first, second] = [file('tides.pdf', stated), file('tides.pdf', stated, 'corrected')];
  await drop(device, [[entry()], first]);
  const [id] = device.store.records.keys();
  await device.publish({ files: [{ ...first, embargo: NO_END }] }, id);
  await drop(device, [second]);
  expect(device.content(id).files).toHaveLength(2);
  expect(await device.offers(device.home, { ...second, name: 'tides (2).pdf' })).toBe(false);
});

test('an import opens no file that the author has attached to a closed record', async () => {
  const device = await MemoryArchivelet.create();
  const [main, interviews] = [
    file('main.pdf', { ...READ, title: 'Tides' }),
    file('interviews.csv'),
  ];
  const alike = ['10.1000/a', '10.1000/b'].map((doi) =>
    entry({ title: 'Tides', doi, embargo: NO_END }),
  );
  await drop(device, [alike, main]);
  const { id } = [...device.store.records.values()].find(({ hashes }) => hashes[0])!;
  await device.publish({ files: [main, interviews] }, id);
  expect(await device.offers(device.home, interviews)).toBe(false);
  await drop(device, [[entry({ title: 'Waves', names: ['main.pdf'] })]]);
  expect(await device.offers(device.home, interviews), shelf(device).join()).toBe(false);
});

test('a restore keeps a draft that only changes communities', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides' });
  await device.draft(id, { communities: [device.home, device.away] });
  expect((await fromBackup(device)).store.drafts.size).toBe(1);
});

test('a restore keeps a draft that only adds former addresses', async () => {
  const device = await MemoryArchivelet.create();
  await drop(device, [[entry()]]);
  const formerAddresses = [{ url: 'https://old.example/handle/1/2' }];
  const arrival = { id: 'old:1', files: [], unstated: [], formerAddresses };
  const moved = { ...entry(), arrival };
  await drop(device, [[moved]], { publishing: false });
  expect(device.store.drafts.size).toBe(1);
  expect((await fromBackup(device)).store.drafts.size).toBe(1);
});

test('a draft that was published as it is does not come back to publish a removed file', async () => {
  const device = await MemoryArchivelet.create();
  const interviews = file('interviews.csv');
  const id = await device.publish({ title: 'Tides', files: [thesis] });
  const draft = await device.draft(id, { files: [thesis, interviews] });
  const { manifest, files } = await snapshot(device.store);
  await publish(device.store, [draft.id]);
  await device.publish({ files: [thesis] }, id);
  await restore(device.store, { ...manifest, files });
  await publish(device.store, [...device.store.drafts.keys()], { bulk: true });
  expect(await device.offers(device.home, interviews)).toBe(false);
});

test('importing a bibliography and its files again does not bring back a removed file', async () => {
  const device = await MemoryArchivelet.create();
  const interviews = file('interviews.csv');
  const all = [[entry({ names: ['thesis.pdf', 'interviews.csv'] })], thesis, interviews];
  await drop(device, all);
  const [id] = device.store.records.keys();
  await device.publish({ files: [thesis] }, id);
  await drop(device, all);
  expect(await device.offers(device.home, interviews)).toBe(false);
});

test('importing an export again does not bring back a removed file', async () => {
  const device = await MemoryArchivelet.create();
  const interviews = file('interviews.csv');
  const files = [thesis, interviews];
  const arrival = {
    id: 'old:1',
    files: files.map((f) => f.entry),
    unstated: [],
    formerAddresses: [],
  };
  const bytes = new Map(files.map((f) => [f.entry.sha256, new Blob([f.buffer])]));
  const moved = { ...entry(), arrival };
  const run = () =>
    storePlan(device.store, planFor(device, [[moved]]), { publishing: true, bytes });
  await run();
  const [id] = device.store.records.keys();
  await device.publish({ files: [thesis] }, id);
  expect(await device.offers(device.home, interviews)).toBe(false);
  await run();
  expect(await device.offers(device.home, interviews)).toBe(false);
});

test('a file whose draft was discarded has not been removed, and can be added again', async () => {
  const device = await MemoryArchivelet.create();
  await drop(device, [[entry({ names: ['thesis.pdf'] })]]);
  await drop(device, [thesis], { publishing: false });
  await discardDrafts(device.store, [...device.store.drafts.keys()]);
  await drop(device, [thesis]);
  expect(await device.offers(device.home, thesis)).toBe(true);
});
