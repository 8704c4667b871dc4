import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import { drop, entry, file, fromBackup, planFor, shelf } from '../../e2e/support/importing.ts';
import { eprintsXml } from '../../e2e/support/old-exports.ts';
import { publish } from '../archivelet/publishing.ts';
import { fileExport } from '../migration/export.ts';
import { stageExport } from '../migration/staging.ts';
import { NO_END } from '../record.ts';
import { withUnstatedOpen } from './arrivals.ts';
import { altersWork } from './outcome.ts';
import { storePlan } from './storing.ts';

async function move(local: MemoryArchivelet, xml: string, opening = false) {
  const { entries, bytes } = await stageExport(
    fileExport(new Blob([xml]), 'a.xml'),
    local.store.profile,
  );
  const plan = planFor(local, [opening ? entries.map(withUnstatedOpen) : entries]);
  await storePlan(local.store, plan, { publishing: true, bytes });
  return { plan, entries };
}

const paper = (text, more = {}) => ({ name: 'paper.pdf', text, ...more });

test('each record takes its own files, however alike the records and the names are', async () => {
  const local = await MemoryArchivelet.create();
  const xml = eprintsXml([
    {
      id: 1,
      title: 'Report',
      files: [paper('one'), paper('two', { name: 'b.pdf', security: 'staffonly' })],
    },
    {
      id: 2,
      title: 'Report',
      files: [paper('three', { security: 'staffonly', embargo: '2091-02-03' })],
    },
    { id: 3, title: 'Copy', files: [paper('one')] },
  ]);
  await move(local, xml);
  const expected = [
    'Copy: paper.pdf',
    `Report: paper.pdf, b.pdf@${NO_END}`,
    'Report: paper.pdf@2091-02-03',
  ];
  expect([shelf(local), local.store.records.size]).toEqual([expected, 3]);
  const addresses = [...local.store.records.keys()].flatMap(
    (id) => local.content(id).formerAddresses,
  );
  expect(addresses).toContainEqual({ url: 'https://old.example.org/1/' });
  expect(addresses).toContainEqual({
    url: 'https://old.example.org/1/2/b.pdf',
    file: { name: 'b.pdf', sha256: expect.any(String) },
  });
  for (const device of [local, await fromBackup(local)]) {
    const { plan } = await move(device, xml.replace('Copy', 'Renamed'));
    expect([shelf(device), plan.outcomes.filter(altersWork)]).toEqual([expected, []]);
  }
});

test('a file with no stated access is closed unless it is opened, and then stays open', async () => {
  const xml = eprintsXml([{ id: 1, title: 'Tides', files: [paper('one', { security: '' })] }]);
  const [wary, sure] = [await MemoryArchivelet.create(), await MemoryArchivelet.create()];
  await move(wary, xml);
  await move(sure, xml, true);
  for (const local of [wary, sure]) await move(local, xml);
  expect([shelf(wary), shelf(sure)]).toEqual([
    [`Tides: paper.pdf@${NO_END}`],
    ['Tides: paper.pdf'],
  ]);
});

test('a hidden record stays a closed draft, apart from its public double', async () => {
  const local = await MemoryArchivelet.create();
  const xml = eprintsXml([
    {
      id: 1,
      title: 'Tides',
      status: 'deletion',
      files: [paper('same'), paper('secret', { name: 'b.pdf' })],
    },
    { id: 2, title: 'Tides', files: [paper('same')] },
  ]);
  for (const _ of ['first', 'again']) {
    await move(local, xml);
    await publish(local.store, [...local.store.drafts.keys()], { bulk: true });
    expect(shelf(local)).toEqual([
      'Tides: paper.pdf',
      `Tides: paper.pdf@${NO_END}, b.pdf@${NO_END}`,
    ]);
    expect([...local.store.drafts.values()]).toMatchObject([{ doubts: ['withdrawn'] }]);
  }
});

test('a record from a bibliography gains its file and its addresses', async () => {
  const local = await MemoryArchivelet.create();
  await drop(local, [
    [entry({ title: 'Tides', by: 'Lovelace, Ada', date: '2019', type: 'thesis' })],
  ]);
  await move(local, eprintsXml([{ id: 1, title: 'Tides', files: [paper('one')] }]));
  const [id] = local.store.records.keys();
  expect(shelf(local)).toEqual(['Tides: paper.pdf']);
  expect(local.content(id).formerAddresses).toContainEqual({ url: 'https://old.example.org/1/' });
});

test('a linked or damaged file is named, and is closed as it was when it is added by hand', async () => {
  const local = await MemoryArchivelet.create();
  const url = 'https://old.example.org/1/1/t.pdf';
  const xml = eprintsXml([
    { id: 1, title: 'Linked', files: [{ name: 't.pdf', text: '', url, security: 'staffonly' }] },
    { id: 2, title: 'Damaged', files: [paper('abc')] },
  ]);
  const { entries } = await move(local, xml.replace('YWJj', 'YWJk'));
  expect(entries.map(({ notes }) => notes[0])).toMatchObject([
    { reason: 'linked-files', value: 't.pdf' },
    { reason: 'damaged-file', value: 'paper.pdf' },
  ]);
  await drop(local, [file('t.pdf')]);
  expect(shelf(local)).toEqual(['Damaged:', `Linked: t.pdf@${NO_END}`]);
});
