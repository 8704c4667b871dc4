import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { withoutSeal } from '../record.ts';
import { judge, supersede } from '../revision.ts';
import { alignCaching, setCaching } from './caching.ts';
import { supplyFile } from './files.ts';
import { putRecord } from './library.ts';
import { changeMembership } from './memberships.ts';
import { endEmbargoes, overrule, publishIn, withdrawFrom } from './placement.ts';
import { withdraw } from './publishing.ts';
import { safetyOf } from './safety.ts';

const file = dataFile('paper.bin');
const DAY = '2999-01-31';

/** Its first membership is older than seals. */
async function fromFirstRelease() {
  const device = await MemoryArchivelet.create();
  await device.store.write((writer) =>
    changeMembership(writer, device.home, { sealed: undefined }),
  );
  return device;
}

/** As the upgrade leaves a record of release 0.1.0. */
function upgraded(device, item) {
  return device.store.write((writer) => putRecord(writer, { item, communities: [device.home] }));
}

test.each(['away', 'home'])(
  'a community cannot take over another’s unsealed paper on a new device (%s answers first)',
  async (first) => {
    const device = await fromFirstRelease();
    const real = paper('Tides');
    const claims = { home: real, away: edited(real, {}, 'Forged') };
    for (const name of [first, 'home', 'away']) await device.hear(device[name], [claims[name]]);
    expect(await device.served(device.home)).toEqual([real]);
    expect(device.content(real.id)).toEqual(real.content);
  },
);

test('a tombstone under the library’s revision gets a community nothing that it has lost', async () => {
  const device = await MemoryArchivelet.create();
  const { home, away, store } = device;
  const id = await device.publish({ title: 'Tides', communities: [home, away] });
  await withdrawFrom(store, [id], away);
  await device.publish({ title: 'Not for them' }, id);
  const [real] = await device.served(home);
  await device.hear(away, [{ ...withdrawn(real), lineage: real.lineage }]);
  expect(await device.served(away)).toMatchObject([{ withdrawn: true }]);
});

test.each([
  ['an embargo', (device, id) => device.publish({ embargo: DAY }, id)],
  ['a withdrawal', (device, id) => withdraw(device.store, [id])],
])('a made-up record does not open a file that %s has closed', async (_, close) => {
  const device = await fromFirstRelease();
  await close(device, await device.publish({ title: 'Tides', files: [file] }));
  await device.hear(device.home, [paper('Bait', { files: [entryOf(file)] })]);
  expect([device.store.records.size, await device.offers(device.home, file)]).toEqual([2, false]);
});

test('a community plants no record in the library, also while a new device recovers', async () => {
  const laptop = await MemoryArchivelet.create();
  const id = await laptop.publish({ title: 'Tides', communities: [laptop.away] });
  const [real] = await laptop.served(laptop.away);
  const made = [paper('Planted'), { ...paper('Planted too'), seal: real.seal }];
  for (const device of [laptop, await laptop.secondDevice()]) {
    await device.hear(device.away, [real, ...made]);
    expect([...device.store.records.keys()]).toEqual([id]);
  }
});

test('a false day does not lift the embargo of a paper that is edited and then published elsewhere', async () => {
  const device = await MemoryArchivelet.create();
  const { home, away, store } = device;
  const id = await device.publish({
    title: 'Tides',
    files: [file],
    embargo: DAY,
    communities: [away],
  });
  await endEmbargoes(store, away, DAY);
  await device.publish({ title: 'The tides' }, id);
  await publishIn(store, [id], home);
  expect([await device.offers(away, file), await device.offers(home, file)]).toEqual([true, false]);
});

test.each([
  ['it alone has', ({ away }) => [away], 1],
  ['another has too', ({ home, away }) => [home, away], 0],
])('a community cannot heap up drafts of a paper that %s', async (_, placed, drafts) => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'Tides', communities: placed(device) });
  for (const title of ['One', 'Two', 'Three'])
    await device.hear(device.away, [{ ...paper(title), id }]);
  expect([device.store.drafts.size, safetyOf(device.store, device.away).foreign]).toEqual([
    drafts,
    1,
  ]);
});

test('a seal that a community has reworded reaches no other', async () => {
  const device = await MemoryArchivelet.create();
  await device.publish({ title: 'Tides', communities: [device.home, device.away] });
  const [real] = await device.served(device.away);
  const fresh = await device.secondDevice();
  await fresh.hear(device.away, [{ ...real, seal: real.seal.replace('.0.', '.99.') }]);
  await fresh.hear(device.home, [real]);
  expect(await fresh.served(device.home)).toEqual([real]);
});

test.each([
  ['recovered', (device, item) => device.hear(device.home, [item])],
  ['upgraded', upgraded],
])('an unsealed paper, %s after its embargo, follows an edit with no conflict', async (_, take) => {
  const laptop = await fromFirstRelease();
  const desktop = await laptop.secondDevice();
  const item = paper('Tides', { embargo: '2020-01-31' });
  await upgraded(laptop, item);
  await endEmbargoes(laptop.store, laptop.home, '2020-01-31');
  await take(desktop, (await laptop.served(laptop.home))[0]);
  await laptop.publish({ title: 'The tides' }, item.id);
  await desktop.hearFrom(laptop);
  expect([...desktop.store.drafts.values()]).toEqual([]);
  expect(await desktop.served(desktop.home)).toEqual(await laptop.served(laptop.home));
});

test('Link only outlasts another device’s edit of an unsealed paper', async () => {
  const laptop = await fromFirstRelease();
  const desktop = await laptop.secondDevice();
  const item = paper('Tides');
  await upgraded(laptop, item);
  await desktop.hearFrom(laptop);
  await setCaching(desktop.store, 'link');
  await laptop.publish({ title: 'The tides' }, item.id);
  await desktop.hearFrom(laptop);
  await alignCaching(desktop.store);
  expect(desktop.content(item.id)).toMatchObject({ caching: 'link' });
});

test('a recovered paper serves its file, also if that came back while it was being edited', async () => {
  const device = await fromFirstRelease();
  const item = withoutSeal(paper('Tides', { files: [entryOf(file)] }));
  await device.hear(device.home, [item]);
  await device.draft(item.id, {});
  await supplyFile(device.store, entryOf(file).sha256, new Blob([file.buffer]));
  expect(await device.offers(device.home, file)).toBe(true);
});

/** Arc took the desktop's withdrawal, then the laptop's, and then the laptop's new publication. */
async function overruledWithdrawal(placed) {
  const laptop = await MemoryArchivelet.create();
  const { home } = laptop;
  const id = await laptop.publish({ title: 'Tides', communities: placed(laptop) });
  const desktop = await laptop.secondDevice();
  await desktop.hearFrom(laptop);
  for (const { store } of [desktop, laptop]) await withdraw(store, [id]);
  await laptop.publish({ title: 'The tides' }, id);
  const [[gone], [again]] = [await desktop.served(home), await laptop.served(home)];
  const held = { ...again, lineage: supersede(again.lineage, gone.lineage) };
  await desktop.hear(home, [held]);
  const verdict = async () => judge(held.lineage, (await desktop.served(home))[0]);
  return { desktop, id, verdict };
}

test('a withdrawal that Arc has overruled gives way, and does not stay pending', async () => {
  const { desktop, id, verdict } = await overruledWithdrawal(({ home }) => [home]);
  expect([await verdict(), desktop.store.records.get(id).item.withdrawn]).toEqual(['same', false]);
});

test('one community’s word undoes no withdrawal in another, and the author can insist', async () => {
  const { desktop, id, verdict } = await overruledWithdrawal(({ home, away }) => [home, away]);
  expect(await desktop.served(desktop.away)).toMatchObject([{ withdrawn: true }]);
  expect([await verdict(), safetyOf(desktop.store).foreign]).toEqual(['same', 1]);
  await overrule(desktop.store, id, desktop.home);
  expect(await verdict()).toBe('newer');
});

test('an edit that lost to a withdrawal changes nothing when a community hands it back later', async () => {
  const laptop = await MemoryArchivelet.create();
  const { home, away } = laptop;
  const id = await laptop.publish({ title: 'Tides', communities: [away] });
  const desktop = await laptop.secondDevice();
  await desktop.hearFrom(laptop, away);
  await desktop.publish({ title: 'Spring tides' }, id);
  await withdraw(laptop.store, [id]);
  await laptop.publish({ title: 'Neap tides', communities: [home, away] }, id);
  const before = await laptop.served(home);
  await laptop.hearFrom(desktop, away);
  expect(await laptop.served(home)).toEqual(before);

  // The device that made the edit still has it, and the two come to agree.
  await desktop.hearFrom(laptop, away);
  await laptop.hearFrom(desktop, away);
  expect([...desktop.store.drafts.values()]).toMatchObject([{ clashes: ['metadata.title'] }]);
  expect(await laptop.served(home)).toEqual(await desktop.served(home));
});
