import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, entryOf } from '../../e2e/support/papers.ts';
import { judge } from '../revision.ts';
import { setCaching } from './caching.ts';
import { currentDraft } from './drafts.ts';
import { forget, publish, withdraw } from './publishing.ts';
import { safetyOf } from './safety.ts';

const [paper, data, other] = ['paper.bin', 'data.bin', 'other.bin'].map((name) => dataFile(name));
const DAY = '2999-01-31';

async function twoDevices() {
  const laptop = await MemoryArchivelet.create();
  const id = await laptop.publish({ title: 'Tides', files: [paper] });
  const desktop = await laptop.secondDevice();
  await desktop.hearFrom(laptop);
  /** The desktop reached Arc first. Afterwards both devices must agree, and Arc must take it. */
  const meet = async () => {
    const [held] = await desktop.served(desktop.home);
    await laptop.hearFrom(desktop);
    const [offered] = await laptop.served(laptop.home);
    expect(judge(held.lineage, offered)).toMatch(/newer|same/);
    await desktop.hearFrom(laptop);
    expect(desktop.store.records.get(id).item).toEqual(laptop.store.records.get(id).item);
    return [...laptop.store.drafts.values()].map((draft) => currentDraft(laptop.store, draft));
  };
  return { laptop, desktop, id, meet };
}

test('an abstract from one device and a DOI from another are both kept', async () => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await laptop.publish({ abstract: 'Twice a day.', files: [paper, data] }, id);
  await desktop.publish({ doi: '10.1234/tides', files: [paper, other] }, id);
  expect(await meet()).toEqual([]);
  expect(laptop.content(id).metadata).toMatchObject({
    abstract: 'Twice a day.',
    doi: '10.1234/tides',
  });
  expect(laptop.content(id).files).toEqual([paper, other, data].map(entryOf));
});

test('what clashes waits in a draft, the rest is merged, and the archivelet is not safe', async () => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await laptop.publish({ title: 'Spring tides', abstract: 'Twice a day.' }, id);
  await desktop.publish({ title: 'Neap tides' }, id);
  expect(await meet()).toMatchObject([
    {
      conflict: true,
      clashes: ['metadata.title'],
      version: { metadata: { title: 'Spring tides' } },
    },
  ]);
  expect(laptop.content(id).metadata).toMatchObject({
    title: 'Neap tides',
    abstract: 'Twice a day.',
  });
  expect(safetyOf(laptop.store).conflicts).toBe(1);
});

test.each([
  ['an edit', { title: 'Neap tides' }, [DAY]],
  ['an earlier day', { embargo: '2998-01-31' }, [DAY]],
  ['a new version', { newVersion: true, files: [other] }, [DAY, DAY]],
])('an embargo holds at once against %s from another device', async (_, edit, days) => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await laptop.publish({ embargo: DAY }, id);
  await desktop.publish(edit, id);
  await meet();
  const content = laptop.content(id);
  expect([...content.earlier, content].map(({ embargo }) => embargo)).toEqual(days);
  expect(await laptop.offers(laptop.home, paper)).toBe(false);
});

test('an embargo that is set again holds where its lifting has been merged already', async () => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await laptop.publish({ embargo: DAY }, id);
  await desktop.hearFrom(laptop);
  await laptop.publish({ title: 'Spring tides' }, id);
  await desktop.publish({ embargo: '' }, id);
  await laptop.hearFrom(desktop);
  await desktop.publish({ embargo: DAY }, id);
  expect(await meet()).toEqual([]);
  expect(laptop.content(id)).toMatchObject({ embargo: DAY, metadata: { title: 'Spring tides' } });
});

test('a file that lost to another device’s is kept in a draft', async () => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await laptop.publish({ files: [data] }, id);
  await desktop.publish({ files: [other] }, id);
  expect(await meet()).toMatchObject([{ clashes: ['files'], version: { files: [entryOf(data)] } }]);
  expect(await laptop.store.file(entryOf(data).sha256)).toBeDefined();
});

test.each([
  ['an edit', (device, id) => device.publish({ title: 'Neap tides' }, id)],
  ['a withdrawal', (device, id) => withdraw(device.store, [id])],
  ['another setting', (device) => setCaching(device.store, 'popular')],
])('a change of copy setting makes no conflict with %s', async (_, change) => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await setCaching(laptop.store, 'link');
  await change(desktop, id);
  expect(await meet()).toEqual([]);
  expect(laptop.content(id).caching).toBe('link');
});

test('a withdrawal wins over an edit, which bulk publishing then leaves alone', async () => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await laptop.publish({ title: 'Spring tides' }, id);
  await withdraw(desktop.store, [id]);
  const [draft] = await meet();
  expect(draft.version.metadata.title).toBe('Spring tides');
  expect([...(await publish(laptop.store, [draft.id], { bulk: true })).keys()]).toEqual([draft.id]);
  expect(laptop.store.records.get(id).item.withdrawn).toBe(true);
});

test('two withdrawals become one', async () => {
  const { laptop, desktop, id, meet } = await twoDevices();
  for (const { store } of [laptop, desktop]) await withdraw(store, [id]);
  expect(await meet()).toEqual([]);
});

test('an untouched edit goes with a withdrawal, and a real one outlives Delete for good as a new record', async () => {
  const { laptop, id } = await twoDevices();
  await laptop.draft(id, {});
  const edit = await laptop.draft(id, { files: [other] });
  await withdraw(laptop.store, [id]);
  expect([...laptop.store.drafts.keys()]).toEqual([edit.id]);
  await forget(laptop.store, [id]);
  await publish(laptop.store, [edit.id]);
  const served = await laptop.served(laptop.home);
  expect(served.filter(({ withdrawn }) => withdrawn).map((item) => item.id)).toEqual([id]);
  expect(served).toHaveLength(2);
  expect(await laptop.store.file(entryOf(paper).sha256)).toBeUndefined();
});

test('an embargo on a new version closes the same file in the old one', async () => {
  const { laptop, id } = await twoDevices();
  await laptop.publish({ newVersion: true, embargo: DAY }, id);
  expect(await laptop.offers(laptop.home, paper)).toBe(false);
});

test('what was withdrawn survives when a device that never had it publishes the record again', async () => {
  const { laptop, desktop, id, meet } = await twoDevices();
  await laptop.publish({ files: [data] }, id);
  await withdraw(laptop.store, [id]);
  await desktop.hearFrom(laptop);
  await desktop.publish({}, id);
  expect(await meet()).toMatchObject([{ clashes: ['files'], version: { files: [entryOf(data)] } }]);
  expect(await laptop.store.file(entryOf(data).sha256)).toBeDefined();
});

test.each([false, true])(
  'publishing again from what was withdrawn makes no conflict (edited first: %s)',
  async (edited) => {
    const { laptop, desktop, id, meet } = await twoDevices();
    if (edited) await desktop.publish({ title: 'Spring tides' }, id);
    await withdraw((edited ? desktop : laptop).store, [id]);
    await meet();
    await desktop.publish({ title: 'Neap tides' }, id);
    expect(await meet()).toEqual([]);
  },
);
