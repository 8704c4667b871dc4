import { expect, test } from 'vitest';
import { type Edit, MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, entryOf } from '../../e2e/support/papers.ts';
import { changeDraft, saveDrafts } from './drafts.ts';
import { withdrawFrom } from './placement.ts';
import { publish, withdraw } from './publishing.ts';

const [paper, names, data] = ['paper.bin', 'names.bin', 'data.bin'].map((name) => dataFile(name));

async function twoDevices() {
  const laptop = await MemoryArchivelet.create();
  const communities = [laptop.home, laptop.away];
  const id = await laptop.publish({ title: 'Tides', files: [paper, names], communities });
  const desktop = await laptop.secondDevice();
  await desktop.hearFrom(laptop);
  /** Each merges the other's edit before it has heard of the other's merge. */
  const cross = async ([here, there] = [laptop.home, laptop.home]) => {
    const [ours, theirs] = [await laptop.served(there), await desktop.served(here)];
    await laptop.hear(here, theirs);
    await desktop.hear(there, ours);
    return [laptop, desktop].map(({ store }) => store.records.get(id));
  };
  return { laptop, desktop, id, cross };
}

test('two devices that each withdraw from one community make the same withdrawal', async () => {
  const { laptop, desktop, id, cross } = await twoDevices();
  await laptop.publish({ abstract: 'Twice a day.', communities: [laptop.away] }, id);
  await desktop.publish({ title: 'Ebb', communities: [laptop.home] }, id);
  const [one, other] = await cross([laptop.home, laptop.away]);
  expect(one.item.lineage).toEqual(other.item.lineage);
  for (const device of [laptop, desktop]) {
    for (const community of [laptop.home, laptop.away])
      expect(await device.served(community)).toMatchObject([{ withdrawn: true }]);
    expect(device.content(id).metadata).toMatchObject({ title: 'Ebb', abstract: 'Twice a day.' });
  }
});

test.each([
  ['a move is followed', false],
  ['two withdrawals hold', true],
])('with no base to merge from, %s', async (_, withdrawn) => {
  const { laptop, desktop } = await twoDevices();
  const communities = withdrawn ? [laptop.home, laptop.away] : [laptop.home];
  const id = await laptop.publish({ title: 'Tides', communities });
  await desktop.hearFrom(laptop);
  await desktop.publish({ communities: [laptop.away] }, id);
  await laptop.publish({ title: 'Ebb', communities: [laptop.home] }, id);
  // As when its communities have confirmed the edit.
  await laptop.store.write((writer) =>
    writer.put('records', { ...writer.get('records', id), bases: [] }),
  );
  await laptop.hearFrom(desktop, laptop.away);
  expect(laptop.store.records.get(id).item.withdrawn).toBe(withdrawn);
  expect(await laptop.served(laptop.home)).toContainEqual(
    expect.objectContaining({ id, withdrawn: true }),
  );
});

test('two records that began apart under one id are not withdrawn by their merge', async () => {
  const { laptop, desktop } = await twoDevices();
  const draft = await laptop.draft(undefined, { title: 'Ebb', communities: [laptop.home] });
  await saveDrafts(desktop.store, [{ ...draft, communities: [laptop.away] }]);
  for (const { store } of [laptop, desktop]) await publish(store, [draft.id]);
  await laptop.hearFrom(desktop, laptop.away);
  expect(laptop.store.records.get(draft.recordId)).toMatchObject({
    item: { withdrawn: false },
    communities: [laptop.home, laptop.away].toSorted(),
  });
});

test('a draft needs a decision to publish a record where it has been withdrawn since', async () => {
  const { laptop, id } = await twoDevices();
  const draft = await laptop.draft(id, { title: 'Ebb', communities: [laptop.away] });
  await withdrawFrom(laptop.store, [id], laptop.away);
  const inBulk = async () => [...(await publish(laptop.store, [draft.id], { bulk: true })).keys()];
  expect(await inBulk()).toEqual([draft.id]);
  await changeDraft(laptop.store, draft.id, (current) => current);
  expect(await inBulk()).toEqual([draft.id]);
  expect(await laptop.offers(laptop.away, paper)).toBe(false);
  await publish(laptop.store, [draft.id]);
  expect(laptop.store.records.get(id).communities).toEqual([laptop.away]);
});

test.each<[string, Edit, Edit[]]>([
  ['the same files', { abstract: 'Revised.' }, []],
  ['a further file', { files: [paper, names, data] }, []],
  ['a rival', { abstract: 'Revised.' }, [{ newVersion: true, title: 'Ebb' }]],
])('a file that an edit removed stays out of a new version with %s', async (_, edit, further) => {
  const { laptop, desktop, id, cross } = await twoDevices();
  await laptop.publish({ ...edit, newVersion: true }, id);
  for (const each of [{ files: [paper] }, ...further]) await desktop.publish(each, id);
  const [one, other] = await cross();
  // Where the files clash, each keeps what readers had.
  if (!edit.files) expect(one.item).toEqual(other.item);
  await cross();
  for (const device of [laptop, desktop]) {
    expect(await device.offers(device.home, names)).toBe(false);
    expect(await device.offers(device.home, paper)).toBe(true);
  }
});

test('a file that an edit replaced is replaced in another device’s new version too', async () => {
  const { laptop, desktop, id } = await twoDevices();
  const mended = { ...dataFile('mended.bin'), name: paper.name };
  await laptop.publish({ files: [paper, names, data], newVersion: true }, id);
  await desktop.publish({ files: [mended, names] }, id);
  await desktop.hearFrom(laptop);
  await laptop.hearFrom(desktop);
  for (const device of [laptop, desktop])
    expect(device.content(id).files).toEqual([mended, names, data].map(entryOf));
});

test('two devices that publish a withdrawn record again, each elsewhere, do not withdraw it', async () => {
  const { laptop, desktop, id } = await twoDevices();
  await withdraw(laptop.store, [id]);
  await desktop.hearFrom(laptop);
  await laptop.publish({ communities: [laptop.home] }, id);
  await desktop.publish({ communities: [laptop.away] }, id);
  await laptop.hearFrom(desktop, laptop.away);
  expect(laptop.store.records.get(id).item.withdrawn).toBe(false);
});
