import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { withoutSeal } from '../record.ts';
import { judge } from '../revision.ts';
import type { AskArc } from '../tunnel/receipts.ts';
import { ArcSync } from './arc-sync.ts';
import { setCaching } from './caching.ts';
import { accept, endEmbargoes, overrule, publishIn, withdrawFrom } from './placement.ts';
import { safetyOf } from './safety.ts';

const file = dataFile('paper.bin');
const DAY = '2999-01-31';

async function inBoth(edit = {}) {
  const local = await MemoryArchivelet.create();
  const { home, away } = local;
  const id = await local.publish({
    title: 'Tides',
    files: [file],
    communities: [home, away],
    ...edit,
  });
  const [item] = await local.served(away);
  return { local, home, away, id, item };
}

test('a community is served nothing that is not published in it', async () => {
  const local = await MemoryArchivelet.create();
  const id = await local.publish({ title: 'Tides', files: [file] });
  expect([await local.served(local.away), await local.offers(local.away, file)]).toEqual([
    [],
    false,
  ]);
  await publishIn(local.store, [id], local.away);
  expect(await local.offers(local.away, file)).toBe(true);
});

test('a community gains nothing by claiming to hold another’s record, or one that names its file', async () => {
  const local = await MemoryArchivelet.create();
  await local.publish({ title: 'Tides', files: [file] });
  const [real] = await local.served(local.home);
  await local.hear(local.away, [real, paper('Bait', { files: [entryOf(file)] })]);
  expect((await local.served(local.away)).map(({ id }) => id)).not.toContain(real.id);
  expect(await local.offers(local.away, file)).toBe(false);
  expect(await local.served(local.home)).toEqual([real]);
});

test.each([
  ['an edit', (item) => withoutSeal(edited(item, {}, 'Forged'))],
  ['an edit under the true seal', (item) => edited(item, {}, 'Forged')],
  ['a lifted embargo', (item) => edited(item, { embargo: '' })],
  ['a withdrawal', withdrawn],
])(
  '%s that a community makes up holds only there, until the author overrules it',
  async (_, forge) => {
    const { local, home, away, id, item } = await inBoth({ embargo: DAY });
    const forged = forge(item);
    await local.hear(away, [forged]);
    expect(await local.served(home)).toEqual([item]);
    expect([await local.offers(home, file), await local.offers(away, file)]).toEqual([
      false,
      false,
    ]);
    expect([safetyOf(local.store, home).foreign, safetyOf(local.store, away).foreign]).toEqual([
      0, 1,
    ]);

    await overrule(local.store, id, away);
    const [again] = await local.served(away);
    expect([again.content, judge(forged.lineage, again)]).toEqual([item.content, 'newer']);
  },
);

test('a new device believes the sealed revision, whichever community answers first', async () => {
  const { local, home, away, item } = await inBoth();
  const fresh = await local.secondDevice();
  const forged = edited(item, {}, 'Forged');
  const receipts = [{ id: item.id, revision: forged.lineage.revision }];
  const sync = new ArcSync(fresh.store, away, (({ kind }) =>
    Promise.resolve(kind === 'items' ? [forged] : receipts)) as AskArc);
  await sync.some([item.id]);
  await fresh.hear(home, [item]);
  await sync.some(sync.takeArrived());
  expect(await fresh.served(home)).toEqual([item]);
  expect(safetyOf(fresh.store).foreign).toBe(1);
});

test('an accepted correction reaches every community, and changes no access', async () => {
  const { local, home, away, id, item } = await inBoth({ embargo: DAY });
  await local.hear(away, [edited(item, { embargo: '' }, 'The tides')]);
  await accept(local.store, id, away);
  const content = { embargo: DAY, metadata: { title: 'The tides' } };
  for (const community of [home, away])
    expect(await local.served(community)).toMatchObject([{ content }]);
});

test('a change of copy setting undoes no community’s withdrawal', async () => {
  const { local, away, item } = await inBoth();
  await local.hear(away, [withdrawn(item)]);
  await setCaching(local.store, 'link');
  expect(await local.served(away)).toMatchObject([{ withdrawn: true }]);
});

test('a community’s clock opens a file there alone, on this device and on another', async () => {
  const { local, home, away, id } = await inBoth({ embargo: DAY });
  await endEmbargoes(local.store, away, DAY);
  const fresh = await local.secondDevice();
  await fresh.hearFrom(local, away);
  const [opened] = await local.served(away);
  for (const device of [local, fresh]) {
    expect(await device.served(away)).toEqual([opened]);
    expect(await device.served(home)).toMatchObject([{ content: { embargo: DAY } }]);
  }
  expect([await local.offers(away, file), await local.offers(home, file)]).toEqual([true, false]);

  await fresh.publish({ title: 'The tides' }, id);
  const [next] = await fresh.served(away);
  expect([next.content.embargo, judge(opened.lineage, next)]).toEqual(['', 'newer']);
  await endEmbargoes(fresh.store, home, DAY);
  expect(fresh.content(id).embargo).toBe('');
});

test('a record leaves one community and stays in the other, from any device', async () => {
  const { local, home, away, id, item } = await inBoth();
  await withdrawFrom(local.store, [id], away);
  await local.publish({ title: 'Not for them' }, id);
  const fresh = await local.secondDevice();
  await fresh.hearFrom(local, home);
  await fresh.hear(away, [item]);
  for (const device of [local, fresh]) {
    expect(await device.served(away)).toEqual([expect.objectContaining({ withdrawn: true })]);
    expect(await device.served(home)).toMatchObject([{ withdrawn: false }]);
  }
  expect(await local.offers(away, file)).toBe(false);
});

test('a seal survives the way through XML, whatever the record says', async () => {
  const local = await MemoryArchivelet.create();
  const id = await local.publish({
    title: ' <b>潮汐</b> & "tides" ]]> ',
    abstract: 'One\r\n\n  two\tthree\u0085 \u2028four 007',
    creators: [{ name: 'Müller, É.', orcid: '', affiliation: 'A "&" B' }],
    subjects: ['1e3', 'true'],
    extra: { grant: '0042', empty: '' },
    files: [dataFile('a & b.bin')],
  });
  const fresh = await local.secondDevice();
  await fresh.hearFrom(local);
  expect(fresh.store.records.get(id).item).toEqual(local.store.records.get(id).item);
});
