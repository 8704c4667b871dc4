import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { storedZip } from '../../core/bibliography/table/package.ts';
import Sqlite from '../../core/sqlite.ts';
import { Folder } from '../../e2e/support/folder.ts';
import { Target } from '../../e2e/support/moving.ts';
import { eprintsXml, pdf, safItem } from '../../e2e/support/old-exports.ts';
import { contentsOf } from '../../e2e/support/operator.ts';
import { pdfFile } from '../../e2e/support/papers.ts';
import { freeFileName } from '../publish/file-names.ts';
import { ImportState } from './state.ts';

const TIDES = { title: 'On tides', 'contributor.author': 'Lovelace, Ada', 'date.issued': '2019' };
const NAME = '2019-lovelace-on-tides';

function zipOf(files: Record<string, string>) {
  return storedZip(new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
}

test('a table and then an archive make one record, and no rerun undoes an edit', async () => {
  const old = new Folder([], {
    'items.csv':
      'id,collection,dc.title,dc.contributor.author,dc.date.issued,dc.identifier.uri,local.shelf\n' +
      '1,1234/9,On tides,"Lovelace, Ada",2019,http://hdl.handle.net/1234/1,B7\n' +
      '2,1234/9,Orbits,"Somerville, Mary",2020,http://hdl.handle.net/1234/2,\n',
    'saf.zip': await zipOf({
      ...safItem(
        1,
        { ...TIDES, 'description.abstract': 'Twice a day.', publisher: 'Sea Press' },
        {
          'tides.pdf': pdf('tides'),
          "notes.txt\tpermissions:-r 'Staff'": 'notes',
          'tides.pdf.txt\tbundle:TEXT': 'extracted',
        },
      ),
      ...safItem(2, { title: 'Orbits' }, { 'orbits.pdf': pdf('orbits') }),
    }),
  });
  const target = new Target();
  expect(await target.import(old.path('items.csv'))).toMatch(
    /local\.shelf +1 record\n\n2 records: 2 new\./,
  );
  expect(target.names()).toEqual([NAME, '2020-somerville-orbits']);

  renameSync(target.path(NAME), target.path('tides'));
  rmSync(target.path('2020-somerville-orbits'), { recursive: true });
  const edited = target.json('tides');
  Object.assign(edited.metadata, { title: 'Of tides', publisher: 'Mine', date: undefined });
  target.write({ 'tides/record.json': edited });
  expect(await target.import(old.path('saf.zip'), { openFiles: true })).toContain(
    '2 records: 1 updated, 1 removed by you.\n3 files: 2 copied, 1 removed by you.',
  );
  expect([target.names(), target.names('tides')]).toEqual([['tides'], ['notes.txt', 'tides.pdf']]);
  const { metadata, files, formerAddresses } = target.json('tides');
  expect(metadata).toEqual({ ...edited.metadata, abstract: 'Twice a day.' });
  expect(files).toMatchObject({
    'notes.txt': { access: 'closed', heldBy: 'community' },
    'tides.pdf': { access: 'open' },
  });
  expect(formerAddresses).toContain('https://hdl.handle.net/1234/1');

  const opened = target.json('tides');
  opened.files['notes.txt'].access = 'open';
  const before = contentsOf(target.write({ 'tides/record.json': opened }).path('tides'));
  for (const name of ['items.csv', 'saf.zip', ''])
    expect(await target.import(old.path(name))).toContain('1 unchanged');
  expect(contentsOf(target.path('tides'))).toEqual(before);
  expect(await target.import(old.path('saf.zip'), { bringBack: true })).toContain(
    '1 new, 1 unchanged',
  );
});

test('what the source changes is followed, and what it hides or restricts later is closed', async () => {
  const file = { name: 'thesis.pdf', text: pdf('thesis') };
  const old = new Folder([], {
    'all.xml.gz': gzipSync(eprintsXml([{ id: 39, title: 'On tides', files: [file] }])),
  });
  const target = new Target();
  await target.import(old.path('all.xml.gz'));
  expect(readFileSync(target.path(`${NAME}/thesis.pdf`), 'utf8')).toBe(file.text);
  const files = [{ ...file, security: 'staffonly', embargo: '2099-01-02' }];
  old.write({
    'all.xml': eprintsXml([{ id: 39, title: 'On the tides', status: 'deletion', files }]),
  });
  expect(await target.import(old.path('all.xml'))).toContain(
    '1 hidden record will stay unpublished',
  );
  expect(target.json(NAME)).toMatchObject({
    metadata: { title: 'On the tides' },
    withdrawn: true,
    files: { 'thesis.pdf': { access: '2099-01-02', heldBy: 'community' } },
  });
});

test('nothing outside an export is read, and a bad item costs no other', async () => {
  const old = new Folder([], { 'secret.txt': 'secret' });
  const files = {
    '../../secret.txt': '',
    'link.txt': '',
    'gone.pdf': '',
    'page.pdf': '<html>Log in',
    'record.json': '{}',
    '.hidden': 'x',
  };
  const items = {
    ...safItem(1, TIDES, files),
    ...safItem(2, TIDES),
    ...safItem(3, {}),
    '3/dublin_core.xml': '<dublin',
  };
  old.write(Object.fromEntries(Object.entries(items).map(([path, text]) => [`saf/${path}`, text])));
  symlinkSync(old.path('secret.txt'), old.path('saf/1/link.txt'));
  const target = new Target();
  expect(await target.import(old.path('saf'))).toContain(
    '3 records: 2 new, 1 not imported.\n6 files: 2 copied, 4 failed.',
  );
  expect([target.names(), target.names(NAME)]).toEqual([
    [NAME, `${NAME}-2`],
    ['_.hidden', '_record.json'],
  ]);
  expect(target.findings.join('\n')).toMatch(
    /leads out of the export[^]*does not have it[^]*login page/,
  );

  old.write({
    'saf/items.csv': 'dc.title,dc.creator,filename\nWaves,Ada,../secret.txt||1/link.txt\n',
  });
  expect(await target.import(old.path('saf/items.csv'))).toContain('2 files: 2 failed.');
  await expect(target.import(old.path('secret.txt'))).rejects.toThrow('No record can be read');
  await expect(target.import(target.path(NAME))).rejects.toThrow('would itself be published');
});

test.each([
  ['a/b:c.pdf', 'a_b:c.pdf'],
  ['constructor', '_constructor'],
  ['draft.tmp', '_draft.tmp_'],
  ['TAKEN.pdf', 'TAKEN (2).pdf'],
  [`${'潮'.repeat(150)}.pdf`, `${'潮'.repeat(76)}.pdf`],
])('the file %s gets a name that can be published', (given, name) => {
  expect(freeFileName(given, ['taken.pdf'])).toBe(name);
});

test('a bibliography gets its files by path, DOI and name, and a corrected entry stays one record', async () => {
  const entry = (key: string, more: string) =>
    `@article{${key}, author={Lovelace, Ada}, year=2019, ${more}}\n`;
  const bib =
    entry('a', 'title={On tides}, file={PDF:C\\:/Zotero/files/1/main.pdf:application/pdf}') +
    entry('b', 'title={Orbits}, file={files/2/main.pdf}, embargo={2099-01-02}') +
    entry('c', 'title={Waves}, doi={10.1234/waves}') +
    entry('d', 'title={Moons}, file={files/4/main.pdf}');
  const waves = await pdfFile('x.pdf', ['Sea waves\nhttps://doi.org/10.1234/waves']);
  const old = new Folder([], {
    'refs.bib': bib,
    'files/1/main.pdf': pdf('tides'),
    'files/2/main.pdf': pdf('orbits'),
    'scan.pdf': waves.buffer,
    'payslip.pdf': pdf('private'),
  });
  const target = new Target();
  expect(await target.import(old.path('refs.bib'))).toMatch(
    /4 records: 4 new.\n4 files: 3 copied, 1 failed[^]*1 other file/,
  );
  expect(readFileSync(target.path('2019-lovelace-orbits/main.pdf'), 'utf8')).toBe(pdf('orbits'));
  expect(target.json('2019-lovelace-orbits').files['main.pdf'].access).toBe('2099-01-02');
  expect(target.names('2019-lovelace-waves')).toEqual(['scan.pdf']);
  old.write({ 'refs.bib': bib.replace('{Waves}', '{Waves at sea}') });
  expect(await target.import(old.root)).toContain('4 records: 1 updated, 3 unchanged.');
});

test('a move that was cut short is finished or undone, and a newer state is refused', async () => {
  const old = new Folder([], safItem(1, TIDES, { 'tides.pdf': pdf('tides') }));
  const target = new Target();
  await target.import(old.root);
  const whole = contentsOf(target.path(NAME));
  const interrupt = () => {
    const state = new ImportState(target.root);
    state.announce('hdl:1234/1', state.memoryOf('hdl:1234/1')!);
    state.close();
  };
  const staging = target.path('.kepler/staging');
  mkdirSync(staging);
  renameSync(target.path(`${NAME}/tides.pdf`), `${staging}/tides.pdf`);
  interrupt();
  expect(await target.import(old.root)).toContain('1 file: 1 already there.');
  cpSync(target.path(NAME), staging, { recursive: true });
  target.write({ '.kepler/staging/closed.txt': 'It has no access yet' });
  interrupt();
  await target.import(old.root);
  expect([contentsOf(target.path(NAME)), existsSync(staging)]).toEqual([whole, false]);

  rmSync(target.path('.kepler'), { recursive: true });
  expect(await target.import(old.root)).toContain('1 record: 1 unchanged.');
  const database = new Sqlite(target.path('.kepler/import.sqlite'));
  database.pragma('user_version = 2');
  database.close();
  await expect(target.import(old.root)).rejects.toThrow('newer Kepler');
});
