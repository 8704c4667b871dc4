import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { storedZip } from '../../core/bibliography/table/package.ts';
import { Folder } from '../../e2e/support/folder.ts';
import { printed, Target } from '../../e2e/support/moving.ts';
import { eprintsXml, pdf, safItem } from '../../e2e/support/old-exports.ts';
import { openFiles } from './open-files.ts';
import { ImportState } from './state.ts';

const NAME = '2019-lovelace-on-tides';
const TIDES = { id: 39, title: 'On tides' };

function eprints(...records: Parameters<typeof eprintsXml>[0]) {
  return new Folder([], { 'all.xml': eprintsXml(records) }).path('all.xml');
}

function archive(fields: Record<string, string>, files: Record<string, string> = {}) {
  return new Folder([], safItem(1, { title: 'Tides', ...fields }, files)).root;
}

function filesOf(target: Target) {
  return target
    .names('tides')
    .map((name) => [
      readFileSync(target.path(`tides/${name}`), 'utf8'),
      target.json('tides').files[name].access,
    ]);
}

test.each(['folder', 'zip'])(
  'a file that DSpace has replaced in a %s is replaced, and closed',
  async (form) => {
    const [target, old] = [new Target(), new Folder([])];
    const importing = async (text: string, settings = {}) => {
      const item = safItem(1, { title: 'Tides' }, { 'a.txt': text, 'b.txt': 'Same' });
      const parts = new Map(Object.entries(item).map(([path, each]) => [path, Buffer.from(each)]));
      old.write(form === 'zip' ? { 'saf.zip': await storedZip(parts) } : item);
      return target.import(old.root, settings);
    };
    await importing('Names', { openFiles: true });
    expect(await importing('Names')).toContain('2 files: 2 already there.\n');
    await importing('XXXXX');
    expect(filesOf(target)).toEqual([
      ['XXXXX', 'closed'],
      ['Same', 'open'],
    ]);
  },
);

test.each([
  [
    'first',
    { 'a.txt': 'New', 'b.txt': 'Old' },
    [
      ['New', 'closed'],
      ['Old', 'closed'],
    ],
  ],
  [
    'second',
    { 'a.txt': 'Old', 'b.txt': 'New' },
    [
      ['Old', 'open'],
      ['New', 'closed'],
    ],
  ],
])(
  'two names of the same bytes become two files when the %s is replaced',
  async (_which, files, expected) => {
    const target = new Target();
    await target.import(archive({}, { 'a.txt': 'Old', 'b.txt': 'Old' }), { openFiles: true });
    await target.import(archive({}, files));
    expect(filesOf(target)).toEqual(expected);
  },
);

test.each([
  ['absent', ''],
  ['a login page', '<html>Log in'],
])(
  'a file with no stated access that was %s is closed when it is put there, until it is opened',
  async (_why, text) => {
    const [target, own] = [new Target(), pdf('Nobody said that this is public')];
    const importing = () => target.import(archive({}, { 'a.pdf': text }));
    await importing();
    target.write({ 'tides/a.pdf': own });
    expect(filesOf(target)).toEqual([[own, 'closed']]);
    expect(await printed(() => openFiles(target.root, { dryRun: true }))).toContain('tides/a.pdf');
    expect(await importing()).toContain('1 file with no stated access');
    expect(filesOf(target)).toEqual([[own, 'closed']]);
    await printed(() => openFiles(target.root, {}));
    await importing();
    expect(filesOf(target)).toEqual([[own, 'open']]);
  },
);

test('a record that was in review, went live and is then retired, is withdrawn', async () => {
  const target = new Target();
  await target.import(eprints({ ...TIDES, status: 'buffer' }));
  await target.import(eprints(TIDES));
  target.write({ [`${NAME}/record.json`]: { ...target.json(NAME), withdrawn: undefined } });
  await target.import(eprints({ ...TIDES, status: 'deletion' }));
  expect(target.json(NAME).withdrawn).toBe(true);
});

test('a file that the source opened and then restricts again is closed', async () => {
  const target = new Target();
  const importing = (security: string) =>
    target.import(eprints({ ...TIDES, files: [{ name: 'a.pdf', text: pdf('a'), security }] }));
  await importing('staffonly');
  await importing('public');
  const json = target.json(NAME);
  json.files['a.pdf'].access = 'open';
  target.write({ [`${NAME}/record.json`]: json });
  await importing('staffonly');
  expect(target.json(NAME).files['a.pdf'].access).toBe('closed');
});

test('a restricted file that was opened by hand is closed when the source replaces it', async () => {
  const target = new Target();
  const importing = (text: string) =>
    target.import(archive({}, { "a.txt\tpermissions:-r 'Staff'": text }));
  await importing('Old');
  target.write({
    'tides/record.json': { ...target.json('tides'), files: { 'a.txt': { access: 'open' } } },
  });
  await importing('Old');
  expect(filesOf(target)).toEqual([['Old', 'open']]);
  await importing('New');
  expect(filesOf(target)).toEqual([['New', 'closed']]);
});

test('an embargo that is lifted in the source and by hand holds again when the source sets it anew', async () => {
  const [target, files] = [new Target(), { 'a.txt': 'a' }];
  const importing = (fields = {}) => target.import(archive(fields, files));
  const embargo = { 'date.embargo': '2099-01-02' };
  await importing(embargo);
  // As it was remembered before each source's last statement was.
  const state = new ImportState(target.root);
  const text = JSON.stringify(state.memoryOf('hdl:1234/1'));
  const isNewer = (key: string) => /^(embargoes|hidings|batches)$/.test(key);
  state.remember(
    'hdl:1234/1',
    JSON.parse(text, (key, value) => (isNewer(key) ? undefined : value)),
  );
  state.close();
  target.write({
    'tides/record.json': {
      ...target.json('tides'),
      embargo: '',
      files: { 'a.txt': { access: 'open' } },
    },
  });
  for (const fields of [embargo, {}]) expect(await importing(fields)).toContain('1 unchanged');
  expect(await importing(embargo)).toContain('now restricts');
  expect([target.json('tides').embargo, filesOf(target)]).toEqual([
    '2099-01-02',
    [['a', '2099-01-02']],
  ]);
});

test('a value that the source has removed goes here too, unless it was edited', async () => {
  const target = new Target();
  const fields = { 'description.abstract': 'The secret process.', publisher: 'Sea Press' };
  await target.import(archive(fields));
  const json = target.json('tides');
  json.metadata.publisher = 'Mine';
  await target.write({ 'tides/record.json': json }).import(archive({}));
  expect(target.json('tides').metadata).toEqual({ ...json.metadata, abstract: undefined });
  expect(target.findings.join()).toMatch(/abstract: .*The secret process/);
  await target.import(archive(fields));
  expect(target.json('tides').metadata).toEqual(json.metadata);
});

test('a bibliography removes what it said itself, and not what another said', async () => {
  const target = new Target();
  const importing = async (name: string, more = '') => {
    const entry = `@article{a, author={Lovelace, Ada}, year=2019, title={On tides}, ${more}}`;
    await target.import(new Folder([], { [name]: entry }).path(name));
    return target.json(NAME).metadata.abstract;
  };
  await importing('full.bib', 'abstract={Twice a day.}');
  expect(await importing('short.bib')).toBe('Twice a day.');
  await importing('full.bib', 'abstract={Twice a day.}');
  expect(await importing('full.bib')).toBeUndefined();
});

test('a record that a later export lacks is named, and another collection names none', async () => {
  const target = new Target();
  const [orbits, moons, waves] = ['Orbits', 'Moons', 'Waves'].map((title, id) => ({
    id: id + 1,
    title,
  }));
  await target.import(eprints(TIDES, orbits, moons));
  for (const part of [[waves], [waves, moons]])
    expect(await target.import(eprints(...part))).not.toContain('Needs attention');
  const later = eprints(orbits, moons);
  for (const _run of [1, 2])
    expect(await target.import(later)).toMatch(/attention \(1\):\n +2019-lovelace-on-tides/);
  expect(target.json(NAME).withdrawn).toBeUndefined();
  target.write({ [`${NAME}/record.json`]: { ...target.json(NAME), withdrawn: true } });
  expect(await target.import(later)).not.toContain('Needs attention');
});

test('a source removes only a value that it gave, and a table with fewer columns removes none', async () => {
  const target = new Target();
  const table = (columns: string, cells: string) => {
    const text = `id,collection,dc.identifier.uri,dc.title,${columns}\n1,1234/9,http://hdl.handle.net/1234/1,Tides,${cells}\n`;
    return new Folder([], { 'a.csv': text }).path('a.csv');
  };
  await target.import(table('dc.description.abstract,dc.date.issued', 'The first.,2019'));
  await target.import(archive({ 'description.abstract': 'Another.' }));
  await target.import(archive({}));
  await target.import(table('dc.subject', 'sea'));
  expect(target.json(target.names()[0]).metadata).toMatchObject({
    abstract: 'The first.',
    date: '2019',
    subjects: ['sea'],
  });
});

test('a record that a source has twice is not closed again at each run', async () => {
  const target = new Target();
  const exported = (security: string) =>
    eprintsXml([{ ...TIDES, files: [{ name: 'a.pdf', text: pdf('a'), security }] }]);
  const source = new Folder([], { '1.xml': exported('public'), '2.xml': exported('staffonly') });
  await target.import(source.root);
  const json = target.json(NAME);
  expect(json.files['a.pdf'].access).toBe('closed');
  json.files['a.pdf'].access = 'open';
  target.write({ [`${NAME}/record.json`]: json });
  await target.import(source.root);
  expect(target.json(NAME).files['a.pdf'].access).toBe('open');
});
