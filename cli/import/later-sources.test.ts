import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRecordFile } from '../../core/folder/record-file.ts';
import { statementOf } from '../../core/folder/statement.ts';
import { NO_END } from '../../core/record.ts';
import { Folder, titled } from '../../e2e/support/folder.ts';
import { Target } from '../../e2e/support/moving.ts';
import { eprintsXml, type OldFile, pdf, safItem } from '../../e2e/support/old-exports.ts';
import { ImportState } from './state.ts';

const NAME = '2019-lovelace-on-tides';

test('of two files with one name, the one that the source restricts later is closed', async () => {
  const [whole, redacted] = ['whole', 'short'].map((text) => ({ name: 'a.pdf', text: pdf(text) }));
  const target = new Target();
  const importing = (...files: OldFile[]) => {
    const old = new Folder([], { 'all.xml': eprintsXml([{ id: 39, title: 'On tides', files }]) });
    return target.import(old.path('all.xml'));
  };
  const accessByText = () =>
    Object.fromEntries(
      target
        .names(NAME)
        .map((name) => [
          readFileSync(target.path(`${NAME}/${name}`), 'utf8'),
          target.json(NAME).files[name].access,
        ]),
    );
  await importing(whole, redacted);
  await importing({ ...whole, security: 'staffonly' }, redacted);
  expect(accessByText()).toEqual({ [whole.text]: 'closed', [redacted.text]: 'open' });

  const third = { name: 'a.pdf', text: pdf('third') };
  const closed = [whole, redacted].map((file) => ({ ...file, security: 'staffonly' }));
  expect(await importing(...closed, third)).toContain('3 files: 1 copied, 2 already there.');
  expect(accessByText()).toEqual({
    [whole.text]: 'closed',
    [redacted.text]: 'closed',
    [third.text]: 'open',
  });
});

test('a file of DSpace’s archive is open only once someone says so', async () => {
  const files = {
    'a.txt': 'a',
    "b.txt\tpermissions:-r 'Anonymous'": 'b',
    "c.txt\tpermissions:-r 'Staff'": 'c',
  };
  const [target, { root }] = [new Target(), new Folder([], safItem(1, { title: 'Tides' }, files))];
  const access = () => target.names('tides').map((name) => target.json('tides').files[name].access);
  expect(await target.import(root)).toMatch(/1 file with no stated access.*kepler open-files/);
  expect(access()).toEqual(['closed', 'open', 'closed']);
  await target.import(root, { openFiles: true });
  expect(access()).toEqual(['open', 'open', 'closed']);
});

test('a restricted file that the export lacks is closed when it is put there by hand', async () => {
  const files = { "staff.pdf\tpermissions:-r 'Staff'": '' };
  const target = new Target();
  await target.import(new Folder([], safItem(1, { title: 'Tides' }, files)).root);
  const given = readRecordFile(readFileSync(target.path('tides/record.json')));
  const file = { name: 'staff.pdf', size: 1, type: 'application/pdf', sha256: hash('sha256', 'a') };
  expect(statementOf(given, []).version.files).toEqual([]);
  expect(statementOf(given, [{ path: file.name, file }]).version.files).toMatchObject([
    { embargo: NO_END, heldBy: 'community' },
  ]);
});

test('two works under one default handle stay two, and a corrected one stays one', async () => {
  const archive = (title: string, author: string) =>
    new Folder([], {
      ...safItem(1, { title, 'contributor.author': author }, { 'main.pdf': pdf(author) }),
      '1/handle': '123456789/1',
    }).root;
  const target = new Target();
  await target.import(archive('Tides', 'Lovelace, Ada'));
  expect(await target.import(archive('Orbits', 'Somerville, Mary'))).toMatch(
    /same handle[^]*1 new/,
  );
  expect(await target.import(archive('The orbits', 'Somerville, Mary'))).toContain('1 updated');
  expect(await target.import(archive('Tides', 'Lovelace, Ada'))).toContain('1 unchanged');
  expect(target.names().map((name) => target.json(name).metadata.title)).toEqual([
    'Tides',
    'The orbits',
  ]);
});

test('a deletion in a saved response withdraws the record', async () => {
  const target = new Target();
  const old = new Folder([], {
    'all.xml': eprintsXml([{ id: 39, title: 'On tides' }]),
    'news.xml': `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
      <request verb="ListRecords" metadataPrefix="oai_dc"/><ListRecords><record><header status="deleted">
      <identifier>oai:old.example.org:39</identifier><datestamp>2021-05-03</datestamp>
      </header></record></ListRecords></OAI-PMH>`,
  });
  await target.import(old.path('all.xml'));
  expect(await target.import(old.path('news.xml'))).toContain('1 record: 1 deleted in the source.');
  expect(target.json(NAME).withdrawn).toBe(true);
});

test('the links of a repository’s own table become former addresses, and an author’s stay links', async () => {
  const imported = async (...links: string[]) => {
    const rows = links.map(
      (link, at) => `${['Moons', 'Orbits', 'Tides'][at]},Ada Lovelace,${link}`,
    );
    const old = new Folder([], { 'works.csv': ['Title,Authors,URL', ...rows].join('\n') });
    const target = new Target();
    await target.import(old.path('works.csv'));
    return target.names().map((name) => {
      const { metadata, formerAddresses } = target.json(name);
      return [metadata.url, formerAddresses];
    });
  };
  const [first, second] = [1, 2].map((number) => `https://old.example.org/handle/1234/${number}`);
  const journal = 'https://journal.example.org/tides';
  expect(await imported(first, second, journal)).toEqual([
    [undefined, [first]],
    [undefined, [second]],
    [journal, undefined],
  ]);
  expect(await imported(first, journal)).toEqual([
    [first, undefined],
    [journal, undefined],
  ]);
});

test('a later export of Kepler’s closes and withdraws, once', async () => {
  const bag = (rest: object) => {
    const files = { 'a.txt': { access: 'open' }, 'b.txt': { access: 'open' } };
    const payload = {
      'data/tides/record.json': JSON.stringify(titled('Tides', { id: 'tides', files, ...rest })),
      'data/tides/a.txt': 'a',
      'data/tides/b.txt': 'b',
    };
    const lines = Object.entries(payload).map(([path, text]) => `${hash('sha256', text)}  ${path}`);
    return new Folder([], { ...payload, 'bagit.txt': '', 'manifest-sha256.txt': lines.join('\n') })
      .root;
  };
  const target = new Target();
  await target.import(bag({}));
  // As it was remembered before each export's files were.
  const state = new ImportState(target.root);
  state.remember('tides', { ...state.memoryOf('tides')!, bags: undefined });
  state.close();
  const files = { 'a.txt': { access: '2099-01-02' }, 'b.txt': { access: 'open' } };
  expect(await target.import(bag({ files }))).toContain('1 updated.\n2 files: 2 already there.');
  expect(target.json('tides').files).toMatchObject(files);
  const hidden = bag({ files, withdrawn: true });
  await target.import(hidden);
  expect(target.json('tides').withdrawn).toBe(true);
  target.write({ 'tides/record.json': { ...target.json('tides'), withdrawn: false } });
  expect(await target.import(hidden)).toContain('1 unchanged');
  expect(target.json('tides').withdrawn).toBe(false);
});
