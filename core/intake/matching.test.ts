import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MemoryArchivelet } from '../../e2e/support/memory-archivelet.ts';
import {
  type Bibliography,
  drop,
  entry,
  file,
  planFor,
  shelf,
} from '../../e2e/support/importing.ts';
import { readBibliography } from '../bibliography/read.ts';
import { NO_END } from '../record.ts';

const DOI = '10.1234/abc';
const TIDES = 'Tides of the inner sea';
type Given = Parameters<typeof entry>[0];

test.each<[string, number, Given, Given]>([
  ['a DOI in another case', 1, { doi: DOI }, { doi: '10.1234/ABC', title: 'X' }],
  [
    'another spelling',
    1,
    { by: 'Gödel, Kurt' },
    { title: 'TIDES of the inner sea.', by: 'K. Godel' },
  ],
  ['a DOI on one side only', 1, { doi: DOI }, { date: '2014-01' }],
  ['a journal in full and in short', 1, { venue: 'Sea Letters' }, { venue: 'Sea Lett.' }],
  ['attachments under other names', 1, { names: ['a.pdf'] }, { names: ['b.pdf'] }],
  ['arXiv’s id and its DOI', 1, { arxivId: '1412.00001v2' }, { doi: '10.48550/arXiv.1412.00001' }],
  [
    'a chapter with and without its subtitle',
    1,
    { doi: DOI, type: 'bookPart' },
    { doi: DOI, title: `${TIDES}: a survey` },
  ],
  ['no title, twice', 1, { title: '' }, { title: '' }],
  [
    'no title and two links',
    2,
    { title: '', url: 'https://a.example' },
    { title: '', url: 'https://b.example' },
  ],
  ['two DOIs', 2, { doi: DOI }, { doi: '10.1234/preprint' }],
  ['another year', 2, {}, { date: '2015' }],
  ['another author', 2, {}, { by: 'Roe, Rick' }],
  ['C and C++', 2, { title: 'C' }, { title: 'C++' }],
  ['two Chinese titles', 2, { title: '机器学习' }, { title: '机器翻译' }],
  ['a preprint and its article', 2, { type: 'preprint' }, { venue: 'Sea Letters' }],
  [
    'a preprint that gives its article’s DOI',
    2,
    { type: 'preprint', doi: DOI },
    { venue: 'Sea Letters', doi: DOI },
  ],
  [
    'a preprint as Google Scholar gives it',
    2,
    { venue: 'arXiv preprint arXiv:1412.00001' },
    { doi: DOI },
  ],
  ['a thesis and its article', 2, { type: 'thesis' }, { venue: 'Sea Letters' }],
  [
    'a talk and its article',
    2,
    { type: 'conferenceObject', venue: 'SeaConf' },
    { venue: 'Sea Letters' },
  ],
  ['two editorials of a year', 2, { venue: 'Sea', issue: '1' }, { venue: 'Sea', issue: '2' }],
  [
    'two chapters with one DOI',
    2,
    { doi: DOI, type: 'bookPart', title: 'Tides I' },
    { doi: DOI, type: 'bookPart', title: 'Tides II' },
  ],
  [
    'one DOI, two titles and two files',
    2,
    { doi: DOI, names: ['a.pdf'] },
    { doi: DOI, title: 'X', names: ['b.pdf'] },
  ],
])('two exports with %s hold %i works, together or one after the other', async (_, count, a, b) => {
  const [first, second] = [[entry(a)], [entry(b)]];
  for (const drops of [[[first, second]], [[first], [second]], [[second], [first]]]) {
    const device = await MemoryArchivelet.create();
    for (const dropped of [...drops, ...drops]) await drop(device, dropped);
    expect(shelf(device)).toHaveLength(count);
  }
});

test('two titles with one DOI in one table are two works', async () => {
  const device = await MemoryArchivelet.create();
  const table = [entry({ doi: DOI, title: 'Ebb' }), entry({ doi: DOI, title: 'Flood' })];
  await drop(device, [table]);
  await drop(device, [table]);
  expect(shelf(device)).toEqual(['Ebb:', 'Flood:']);
});

test('a preprint and its article each keep the file that they name', async () => {
  const text = readFileSync('e2e/fixtures/misread/preprint-and-article.bib', 'utf8');
  const entries = readBibliography('bibtex', text).entries as Bibliography;
  const files = ['published.pdf', 'preprint.pdf'].map((name) => file(name, { title: TIDES }));
  const { outcomes } = planFor(await MemoryArchivelet.create(), [entries, ...files]);
  expect(outcomes.map(({ version }) => [version.metadata.venue, version.files[0].name])).toEqual([
    ['', 'preprint.pdf'],
    ['Sea Letters', 'published.pdf'],
  ]);
});

test.each([
  ['the name in its entry', file('paper.pdf', { doi: DOI }), 'Attached'],
  ['its DOI', file('x.pdf', { doi: DOI, title: 'Attached' }), 'Registered'],
  ['its title', file('x.pdf', { title: 'THE PRINTED TITLE' }), 'The printed title'],
  ['its own name', file('the_printed-title.pdf'), 'The printed title'],
  ['its title, where several name it', file('fulltext.pdf', { title: 'Flood' }), 'Flood'],
  ['nothing but a name that several give', file('fulltext.pdf'), undefined],
  ['a title with another DOI', file('x.pdf', { title: 'Registered', doi: '10.1234/x' }), undefined],
  [
    'a book’s DOI and another title',
    file('x.pdf', { title: 'Two', doi: '10.1234/9781234567897' }),
    undefined,
  ],
  ['nothing', file('x.pdf'), undefined],
])('a file with %s finds its entry or none', async (_, added, title) => {
  const entries = [
    entry({ title: 'Attached', names: ['C:\\Zotero\\Paper.PDF'] }),
    entry({ title: 'Registered', doi: DOI }),
    entry({ title: 'The printed title' }),
    entry({ title: 'Ebb', names: ['1/fulltext.pdf'] }),
    entry({ title: 'Flood', names: ['2/fulltext.pdf'] }),
    entry({ title: 'One', type: 'bookPart', doi: '10.1234/9781234567897' }),
  ];
  const { outcomes, loose } = planFor(await MemoryArchivelet.create(), [entries, added]);
  expect(outcomes.find(({ gained }) => gained.length > 0)?.version.metadata.title).toBe(title);
  expect(loose).toHaveLength(title ? 0 : 1);
});

test('an entry that comes with its file leaves an older file of that name alone', async () => {
  const device = await MemoryArchivelet.create();
  await drop(device, [file('main.pdf', { title: 'Orbits' }, 'old')]);
  await drop(device, [[entry({ names: ['main.pdf'], embargo: NO_END })], file('main.pdf')]);
  expect(shelf(device)).toEqual(['Orbits: main.pdf', `${TIDES}: main.pdf@${NO_END}`]);
});

test('a file that may belong to a restricted entry is closed, in either order', async () => {
  const entries = [
    entry({ title: 'Ebb', names: ['1/a.pdf'] }),
    entry({ title: 'Flood', names: ['2/a.pdf'], embargo: '2999-01-01' }),
  ];
  for (const drops of [
    [entries, file('a.pdf')],
    [file('a.pdf'), entries],
  ]) {
    const device = await MemoryArchivelet.create();
    for (const dropped of drops) await drop(device, [dropped]);
    expect(shelf(device)).toEqual(['Ebb:', 'Flood:', 'a: a.pdf@2999-01-01']);
  }
});

test('a file goes where the user moves it, keeps its restriction, and stays there', async () => {
  const device = await MemoryArchivelet.create();
  const [a, b] = [file('a.pdf'), file('b.pdf')];
  const entries = [
    entry({ title: 'Ebb', names: ['a.pdf', 'b.pdf'], embargo: NO_END }),
    entry({ title: 'Flood' }),
  ];
  const moves = new Map([
    [a.entry.sha256, { work: '0:1:1' }],
    [b.entry.sha256, 'own' as const],
  ]);
  await drop(device, [entries, a, b], { moves });
  await drop(device, [entries, a, b]);
  expect(shelf(device)).toEqual(['Ebb:', `Flood: a.pdf@${NO_END}`, `b: b.pdf@${NO_END}`]);
});

test('a duplicate that the user wants is added, and takes the new file', async () => {
  const device = await MemoryArchivelet.create();
  await drop(device, [[entry()], file('a.pdf', { title: TIDES })]);
  await drop(device, [[entry()], file('b.pdf', { title: TIDES })], { apart: new Set(['0:1:0']) });
  expect(shelf(device)).toEqual([`${TIDES}: a.pdf`, `${TIDES}: b.pdf`]);
});
