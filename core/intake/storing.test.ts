import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { drop, entry, file, fromBackup, planFor, shelf } from '../../e2e/support/importing.ts';
import { discardDrafts } from '../archivelet/drafts.ts';
import { forget, publish, withdraw } from '../archivelet/publishing.ts';
import { personNamed } from '../metadata/metadata.ts';
import { NO_END } from '../record.ts';
import { LibraryChanged, storePlan } from './storing.ts';

const TIDES = 'Tides of the inner sea';
const READ = { title: 'TIDES', date: '2013', creators: [personNamed('J Doe')], abstract: 'Guess' };
const pdf = file('tides.pdf', READ);
const named = (more = {}) => [
  entry({ names: ['C:\\Users\\jdoe\\tides.pdf'], venue: 'Sea', ...more }),
];

async function withPublishedPdf() {
  const device = await MemoryArchivelet.create();
  await drop(device, [pdf]);
  const [id] = device.store.records.keys();
  return { device, id };
}

test('an entry replaces what was read from a published PDF, and nothing that was typed', async () => {
  const { device, id } = await withPublishedPdf();
  await device.publish({ title: 'My own title', abstract: '' }, id);
  await drop(device, [named({ abstract: 'From the entry' })]);
  expect([...device.store.records.keys()]).toEqual([id]);
  expect(device.content(id).metadata).toMatchObject({
    title: 'My own title',
    abstract: '',
    date: '2014',
    venue: 'Sea',
    creators: [{ name: 'Doe, Jane' }],
  });
});

test('a record keeps its description if the user says so, also at the next import', async () => {
  const { device, id } = await withPublishedPdf();
  await drop(device, [named()], { kept: new Set([id]) });
  await drop(device, [named()]);
  expect(shelf(device)).toEqual(['TIDES: tides.pdf']);
  expect(device.content(id).metadata.venue).toBe('');
});

test('a record that was typed by hand takes its PDF, and keeps every word', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish(entry().metadata);
  await drop(device, [named()]);
  await drop(device, [pdf]);
  expect(shelf(device)).toEqual([`${TIDES}: tides.pdf`]);
  expect(device.content(id).metadata).toEqual(entry().metadata);
});

test('an entry whose title the author has corrected is still a duplicate', async () => {
  const device = await MemoryArchivelet.create();
  await drop(device, [named({ title: '' })]);
  const [draft] = device.store.drafts.values();
  await device.store.write((writer) =>
    writer.put('drafts', { ...draft, version: { ...draft.version, metadata: entry().metadata } }),
  );
  await drop(device, [named({ title: '' })]);
  expect(shelf(device)).toEqual([`${TIDES}:`]);
});

test('a withdrawn record comes back through neither its entry nor its file', async () => {
  for (const [first, second] of [
    [pdf, named()],
    [named(), pdf],
  ]) {
    const device = await MemoryArchivelet.create();
    await drop(device, [first]);
    await withdraw(device.store, [...device.store.records.keys()]);
    for (const dropped of [[second], [first, second]]) await drop(device, dropped);
    expect(shelf(device)).toEqual([]);
    expect(device.store.drafts.size).toBe(0);
  }
});

test('Keep as drafts closes an open file at once, and publishes nothing else', async () => {
  const { device, id } = await withPublishedPdf();
  expect(await device.offers(device.home, pdf)).toBe(true);
  const { closings } = await drop(device, [named({ embargo: NO_END })], { publishing: false });
  expect(closings).toMatchObject([{ held: { id }, until: NO_END }]);
  expect(await device.offers(device.home, pdf)).toBe(false);
  expect(device.content(id).metadata.title).toBe('TIDES');
  await publish(device.store, [...device.store.drafts.keys()], { bulk: true });
  expect(device.content(id)).toMatchObject({ embargo: NO_END, metadata: { title: TIDES } });
});

test('a restricted entry closes the file of a record typed by hand, in every version', async () => {
  const device = await MemoryArchivelet.create();
  const other = file('other.pdf');
  const id = await device.publish({ title: 'Quite another title', files: [pdf] });
  await device.publish({ files: [pdf, other], newVersion: true }, id);
  await drop(device, [named({ embargo: '2999-01-01' })]);
  expect(await device.offers(device.home, pdf)).toBe(false);
  expect(await device.offers(device.home, other)).toBe(true);
});

test('an embargo that has ended closes nothing, and one that the author lifted stays lifted', async () => {
  const { device, id } = await withPublishedPdf();
  await drop(device, [named({ embargo: '2001-01-01' })]);
  expect(device.content(id).embargo).toBe('');
  await drop(device, [named({ embargo: NO_END })]);
  await device.publish({ embargo: '' }, id);
  await drop(device, [named(), pdf]);
  expect(await device.offers(device.home, pdf)).toBe(true);
});

test('an edit that the author has begun takes the change, and is not published', async () => {
  const { device, id } = await withPublishedPdf();
  await device.draft(id, { abstract: 'Half a thought' });
  await drop(device, [named()]);
  expect(device.content(id).metadata).toMatchObject(READ);
  expect([...device.store.drafts.values()]).toMatchObject([
    { version: { metadata: { title: TIDES, abstract: 'Half a thought' } } },
  ]);
});

test('a plan is not stored over an edit that was made since', async () => {
  const { device, id } = await withPublishedPdf();
  const plan = planFor(device, [named()]);
  await device.publish({ title: 'Typed in another tab' }, id);
  const storing = storePlan(device.store, plan, { publishing: true, bytes: new Map() });
  await expect(storing).rejects.toThrow(LibraryChanged);
  expect(shelf(device)).toEqual(['Typed in another tab: tides.pdf']);
});

test('the name of an awaited file is in a backup, is not served, and goes with its record', async () => {
  const first = await MemoryArchivelet.create();
  await drop(first, [named({ names: ['C:\\Users\\jdoe\\scan-17.pdf'] })]);
  await drop(first, [[entry({ title: 'A draft' })]], { publishing: false });
  expect(JSON.stringify(await first.served(first.home))).not.toMatch(/jdoe|scan-17/);
  const device = await fromBackup(first);
  expect(JSON.stringify([...device.store.imports])).not.toContain('jdoe');
  await drop(device, [file('scan-17.pdf')]);
  expect(shelf(device)).toEqual(['A draft:', `${TIDES}: scan-17.pdf`]);
  const { store } = device;
  await discardDrafts(store, [...store.drafts.keys()]);
  await withdraw(store, [...store.records.keys()]);
  await forget(store, [...store.records.keys()]);
  expect(store.imports.size).toBe(0);
});

test('the author’s own embargo outlasts an entry that has none', async () => {
  const { device, id } = await withPublishedPdf();
  const data = file('data.csv');
  await drop(device, [data]);
  const [, other] = device.store.records.keys();
  await device.publish({ embargo: '2999-01-01' }, id);
  await device.publish({ embargo: NO_END }, other);
  await drop(device, [named({ names: ['tides.pdf', 'data.csv'] })]);
  expect(shelf(device)).toEqual([`${TIDES}: tides.pdf@2999-01-01, data.csv@${NO_END}`]);
});

test('a record that the author has edited is not withdrawn for another that takes its file', async () => {
  const { device, id } = await withPublishedPdf();
  await drop(device, [file('data.csv')]);
  const [, other] = device.store.records.keys();
  await device.publish({ abstract: 'Mine' }, id);
  await device.publish({ title: 'My data' }, other);
  await drop(device, [named({ names: ['tides.pdf', 'data.csv'], embargo: NO_END })]);
  expect(shelf(device)).toEqual([`My data: data.csv@${NO_END}`, `${TIDES}: tides.pdf@${NO_END}`]);
});

test('a file that the author has put first stays first when another comes', async () => {
  const device = await MemoryArchivelet.create();
  const [a, b, c] = ['a.pdf', 'b.pdf', 'c.pdf'].map((name) => file(name));
  await drop(device, [[entry({ names: ['a.pdf', 'b.pdf', 'c.pdf'] })], b, c]);
  await device.publish({ files: [c, b] }, [...device.store.records.keys()][0]);
  await drop(device, [a]);
  expect(shelf(device)).toEqual([`${TIDES}: c.pdf, b.pdf, a.pdf`]);
});
