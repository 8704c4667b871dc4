import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { dataFile, edited } from '../../e2e/support/papers.ts';
import { DEFAULT_PROFILE } from '../community.ts';
import { personNamed } from '../metadata/metadata.ts';
import { NO_END } from '../record.ts';
import { editInBulk, planBulkEdit, undoBulkEdit } from './bulk-edit.ts';
import { currentDraft, needsDecision } from './drafts.ts';
import { withdraw } from './publishing.ts';

const set = (key, value) => ({ key, action: 'set', value }) as const;
const add = (key, ...value) => ({ key, action: 'add', value }) as const;
const remove = (key, ...value) => ({ key, action: 'remove', value }) as const;
const clear = (key) => ({ key, action: 'clear', value: '' }) as const;
const reasons = ({ refused }) => [...refused.values()].map(({ reason }) => reason);
const shown = ({ store }, { id }) => currentDraft(store, store.drafts.get(id));

function withProfile({ store }, community, profile) {
  const about = { profile: { ...DEFAULT_PROFILE, ...profile } };
  return store.write((writer) =>
    writer.put('communities', { id: store.membership(community).origin, about }),
  );
}

test('records are published with the new value, drafts stay drafts, and all else stays', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home, away } = device;
  const files = [{ ...dataFile('a.bin'), embargo: NO_END }];
  const creators = [personNamed('Doe, Jane')];
  const communities = [home, away];
  const id = await device.publish({
    title: 'A',
    creators,
    files,
    embargo: '2999-01-31',
    communities,
  });
  const draft = await device.draft(undefined, { title: '', doi: 'half' });
  const before = device.content(id);
  const change = set('issn', ' issn 03785955');
  const planned = planBulkEdit(store, [id, draft.id], change);
  expect(device.content(id)).toEqual(before);

  let writes = 0;
  store.addEventListener('change', () => writes++);
  expect(await editInBulk(store, [id, draft.id], change)).toEqual(planned);
  expect([planned.changed.size, writes, store.records.size]).toEqual([2, 1, 1]);
  const metadata = { ...before.metadata, issn: '0378-5955' };
  expect(device.content(id)).toEqual({ ...before, metadata });
  expect(shown(device, draft).version.metadata).toMatchObject({ issn: '0378-5955', doi: 'half' });
  for (const community of communities)
    expect(await device.served(community)).toMatchObject([{ content: { metadata } }]);

  await editInBulk(store, [id], clear('issn'));
  expect(device.content(id)).toStrictEqual(before);
});

test.each([
  [add('subjects', 'TIDES', 'Moon'), { subjects: ['Tides', 'Sea', 'Moon'] }],
  [remove('subjects', 'tides'), { subjects: ['Sea'] }],
  [set('subjects', ['Moon', '']), { subjects: ['Moon'] }],
  [
    add('funding', { funder: 'nsf', grant: '7' }),
    {
      funding: [
        { funder: 'NSF', grant: '7' },
        { funder: 'ERC', grant: '1' },
      ],
    },
  ],
  [
    add('funding', { funder: 'ERC', grant: '2' }),
    { funding: [{}, { grant: '1' }, { grant: '2' }] },
  ],
  [remove('funding', { funder: 'erc' }), { funding: [{ funder: 'NSF' }] }],
  [remove('creators', { ...personNamed('Doe, Jane'), family: 'Doe' }), { creators: [] }],
])('%j changes a list once, however often it is asked', async (change, expected) => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({
    title: 'A',
    creators: [personNamed('Doe, Jane')],
    subjects: ['Tides', 'Sea'],
    funding: [{ funder: 'NSF' }, { funder: 'ERC', grant: '1' }],
  });
  const edits = await Promise.all([1, 2].map(() => editInBulk(device.store, [id], change)));
  expect(edits.map(({ changed }) => changed.size)).toEqual([1, 0]);
  expect(device.content(id).metadata).toMatchObject(expected);
});

test('a record’s open draft takes the change over, and its own edits stay private', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'A' });
  const draft = await device.draft(id, { title: 'Secret', files: [dataFile('a.bin')] });
  await editInBulk(device.store, [id], set('venue', 'Letters'));
  expect(device.content(id)).toMatchObject({
    metadata: { title: 'A', venue: 'Letters' },
    files: [],
  });
  expect(shown(device, draft)).toMatchObject({
    version: { metadata: { title: 'Secret', venue: 'Letters' } },
    clashes: [],
  });
});

test('a record whose draft changes the same field is edited only together with it', async () => {
  const device = await MemoryArchivelet.create();
  const { store } = device;
  const id = await device.publish({ title: 'A', subjects: ['Sea'] });
  const draft = await device.draft(id, { subjects: ['Sea', 'Secret'] });
  const lists = () =>
    [device.content(id), shown(device, draft).version].map((v) => v.metadata.subjects);
  expect(reasons(await editInBulk(store, [id], add('subjects', 'Moon')))).toEqual(['draft']);

  const edit = await editInBulk(store, [id, draft.id], add('subjects', 'Moon'));
  expect(lists()).toEqual([
    ['Sea', 'Moon'],
    ['Sea', 'Secret', 'Moon'],
  ]);
  expect(shown(device, draft).clashes).toEqual([]);
  await undoBulkEdit(store, edit);
  expect(lists()).toEqual([['Sea'], ['Sea', 'Secret']]);
  expect(shown(device, draft).clashes).toEqual([]);
});

test('a clash is left to its author', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'A' });
  const draft = await device.draft(id, { venue: 'Mine' });
  await device.publish({ venue: 'Theirs' }, id);
  const edit = await editInBulk(device.store, [id, draft.id], set('venue', 'Third'));
  expect(reasons(edit)).toEqual(['clash', 'draft']);
  await editInBulk(device.store, [id, draft.id], set('volume', '3'));
  expect(shown(device, draft).clashes).toEqual(['metadata.venue']);
});

test('neither the edit nor its undoing brings a withdrawn record back, or overwrites later work', async () => {
  const device = await MemoryArchivelet.create();
  const { store } = device;
  const ids = [];
  for (const title of ['Kept', 'Edited', 'Withdrawn']) ids.push(await device.publish({ title }));
  const edit = await editInBulk(store, ids, set('venue', 'Letters'));
  await device.publish({ venue: 'Annals' }, ids[1]);
  const draft = await device.draft(ids[2], { title: 'Again' });
  await withdraw(store, [ids[2]]);
  expect(reasons(await undoBulkEdit(store, edit))).toEqual(['changed', 'withdrawn']);
  expect(ids.map((id) => device.content(id).metadata.venue)).toEqual(['', 'Annals', 'Letters']);

  const again = await editInBulk(store, [ids[2], draft.id], set('volume', '3'));
  expect([reasons(again), [...again.changed.keys()]]).toEqual([['withdrawn'], [draft.id]]);
  expect(store.records.get(ids[2]).item.withdrawn).toBe(true);
  expect(needsDecision(store.drafts.get(draft.id), store.records.get(ids[2]))).toBe(true);
});

test('a community’s own change is not overruled unseen', async () => {
  const device = await MemoryArchivelet.create();
  const id = await device.publish({ title: 'A', communities: [device.home, device.away] });
  const { seal: _seal, ...item } = device.store.records.get(id).item;
  await device.hear(device.away, [edited(item, {}, 'Corrected')]);
  expect(reasons(await editInBulk(device.store, [id], set('venue', 'Letters')))).toEqual([
    'foreign',
  ]);
});

test('a bad value is refused with its problem, and so is one that any community would hold back', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home, away } = device;
  const both = await device.publish({ title: 'A', venue: 'Letters', communities: [home, away] });
  const one = await device.publish({ title: 'B', venue: 'Letters' });
  const draft = await device.draft(undefined, { venue: 'Letters', communities: [away] });
  await withProfile(device, away, { fields: { venue: 'required' } });
  const bad = await editInBulk(store, [one, draft.id], set('doi', 'engine'));
  const invalid = { problems: [{ path: 'metadata.doi', kind: 'invalid' }] };
  expect([...bad.refused.values()]).toMatchObject([invalid, invalid]);
  const { refused, changed } = await editInBulk(store, [both, one, draft.id], clear('venue'));
  expect([...refused]).toMatchObject([
    [both, { community: away, problems: [{ kind: 'required' }] }],
  ]);
  expect([...changed.keys()]).toEqual([draft.id, one]);
});

test('a record that falls short of a new profile is mended a field at a time, own fields too', async () => {
  const device = await MemoryArchivelet.create();
  const { store, home } = device;
  const id = await device.publish({ title: 'A' });
  const own = { kind: 'text', need: 'required', choices: [] };
  const extraFields = [
    { ...own, id: 'project', label: 'Project' },
    { ...own, id: 'defended', label: 'Defended', types: ['thesis'] },
  ];
  await withProfile(device, home, { fields: { venue: 'required' }, extraFields });
  const outcome = async (change) => reasons(await editInBulk(store, [id], change));
  expect(await outcome(set('volume', '3'))).toEqual(['problems']);
  expect(await outcome(set('extra.defended', 'Yes'))).toEqual(['unasked']);
  expect(await outcome(set('extra.project', 'Tides'))).toEqual([]);
  expect(await outcome(set('venue', 'Letters'))).toEqual([]);
  expect(device.content(id).metadata).toMatchObject({
    venue: 'Letters',
    extra: { project: 'Tides' },
  });
});
