import { readFileSync } from 'node:fs';
import { PDFDocument, PDFHexString } from '@cantoo/pdf-lib';
import { describe, expect, test } from 'vitest';
import { dataFile, pdfFile } from '../../e2e/support/papers.ts';
import { lacks, sharedPath } from '../../e2e/support/tools.ts';
import { cMaps, typeset } from '../../e2e/support/typeset.ts';
import type { Person } from '../metadata/metadata.ts';
import { partsOf } from '../names/name.ts';
import { describePdf as describeWith, inspectPdf } from './describe.ts';
import { namesIn } from './names.ts';
import { withoutAccentGaps, withoutRadicals } from './runs.ts';

const describePdf = (bytes: Uint8Array) => describeWith(bytes, cMaps);

test('a page with one ordinary line gives that line, and the bytes stay usable', async () => {
  const bytes = new Uint8Array((await pdfFile('a.pdf', ['Notes on the engine'])).buffer);
  expect(await describePdf(bytes)).toEqual({ title: 'Notes on the engine' });
  expect(bytes.length).toBeGreaterThan(0);
});

test.each([
  ['a file name', 'scan_0001.pdf'],
  ['a page number', '17'],
  ['symbols', '!"#$ %&( )*+ ,-.'],
  ['running text', 'and so the water rises and falls twice a day, as it has done\n'.repeat(20)],
])('a page with only %s gives nothing', async (_, text) => {
  expect(await describePdf(await typeset([[{ text, x: 50, y: 80 }]]))).toEqual({});
});

test('a scan gives nothing, whatever the scanner embedded', async () => {
  expect(await describePdf(await typeset([[]], { title: 'Scanned by the copier' }))).toEqual({});
});

test('a file that needs a password gives nothing', async () => {
  const pdf = await PDFDocument.load((await pdfFile('a.pdf', ['A secret paper'])).buffer);
  const [hash, id] = [PDFHexString.of('ab'.repeat(32)), PDFHexString.of('cd'.repeat(16))];
  const lock = { Filter: 'Standard', V: 1, R: 2, P: -4, O: hash, U: hash };
  pdf.context.trailerInfo.Encrypt = pdf.context.register(pdf.context.obj(lock));
  pdf.context.trailerInfo.ID = pdf.context.obj([id, id]);
  expect(await describePdf(await pdf.save({ useObjectStreams: false }))).toEqual({});
});

test('a damaged file gives nothing', async () => {
  const { buffer } = await pdfFile('a.pdf');
  for (const bytes of [new Uint8Array(), buffer.subarray(0, 200), dataFile('noise').buffer]) {
    expect(await describePdf(bytes)).toEqual({});
  }
});

test.each(['谢谢王莹莹在图中', 'William will fill 1,000 wells'])(
  'bold that is faked by overprinting is read once, and doubled characters stay doubled: %s',
  async (text) => {
    const bytes = await typeset([[{ text, y: 90, size: 16, overprinted: true }]]);
    expect(await describePdf(bytes)).toEqual({ title: text });
  },
);

test('characters that a font gives as radicals are read as themselves', () => {
  expect(withoutRadicals('⼭东⼤学的⻓江')).toBe('山东大学的长江');
});

test.each([
  ['M ¨|ULLER', 'M¨|ULLER'],
  ['DE ´|AGUA', 'DE ´|AGUA'],
  ['Jos ´|e Produc¸ ˜|ao', 'Jos´|e Produc¸˜|ao'],
  ['trois ´|etudes g´|en´|erales', 'trois ´|etudes g´|en´|erales'],
])('the gap before an accent is a space only between words: %s', (drawn, read) => {
  const runs = drawn.split('|').map((text) => ({ text, x: 0, right: 0, y: 0, size: 10, font: '' }));
  expect(withoutAccentGaps(runs).map(({ text }) => text)).toEqual(read.split('|'));
});

test('a shadow that is drawn before the whole title is not read', async () => {
  const title = { text: 'Notes on the\nanalytical engine', size: 24 };
  const bytes = await typeset([
    [
      { ...title, x: 101, y: 91 },
      { ...title, x: 100, y: 90 },
      { text: 'and so the water rises and falls twice a day, as it has done', y: 400 },
    ],
  ]);
  expect(await describePdf(bytes)).toEqual({ title: 'Notes on the analytical engine' });
});

test('a PDF whose CMap cannot be had says nothing, and does not count as damaged', async () => {
  const page = [
    { text: '内海的潮汐研究', y: 90, size: 20 },
    { text: 'Lagoon Press Limited', y: 300 },
  ];
  const bytes = await typeset([page]);
  expect(await inspectPdf(bytes, () => Promise.reject(new Error('Offline')))).toEqual({});
  expect(await inspectPdf(bytes, cMaps)).toMatchObject({ title: '内海的潮汐研究' });
});

test.each([
  ['王莹莹\t，张 民 李正华', ['王莹莹', '张民', '李正华']],
  ['By Ada Lovelace, University of London', ['Ada Lovelace']],
  ['Иван Петров1, Анна Смирнова2', ['Иван Петров', 'Анна Смирнова']],
  ['Anonymous Authors', []],
  ['北京语言大学', []],
])('the names in “%s”', (byline, names) => {
  expect(namesIn(byline)).toEqual(names);
});

function familiesOf(creators: Person[] = []) {
  return creators.map(partsOf).map((parts) => ('family' in parts ? parts.family : parts.literal));
}

test.each([
  [
    'thesis-cover',
    ['Doe'],
    { title: 'TIDES OF THE INNER SEA', type: 'thesis', degree: 'doctoral', date: '2012-05' },
  ],
  ['capital-family', ['Wang', 'Li', 'Zhao'], { title: 'Tides of the Inner Sea' }],
  ['author-comma-affiliation', ['Doe', 'Roe', 'Poe'], { title: 'Tides of the Inner Sea' }],
  ['gb-cmap', [], { title: '基于神经网络的机器翻译研究', abstract: '本文研究机器翻译的方法。' }],
])('pdf-%s.pdf gives what it prints', async (name, families, fields) => {
  const found = await describePdf(readFileSync(`e2e/fixtures/misread/pdf-${name}.pdf`));
  expect(found).toMatchObject(fields);
  expect(familiesOf(found.creators)).toEqual(families);
});

describe.skipIf(lacks('shared'))('published papers', () => {
  test('theses, reports and slides give their title, first author and year', async () => {
    const folder = sharedPath('data/ordinary-files');
    const expected = JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8'));
    for (const name of Object.keys(expected).filter((each) => each.endsWith('.pdf'))) {
      const { title, creators, date } = await describePdf(readFileSync(`${folder}/${name}`));
      const [family] = familiesOf(creators);
      // A Chinese name is expected whole.
      const firstAuthorFamily = /\p{sc=Han}/u.test(family) ? creators![0].name : family;
      const year = date ? Number(date.slice(0, 4)) : null;
      expect.soft({ title, firstAuthorFamily, year }, name).toEqual(expected[name].first);
    }
  });

  test('each gives its title, authors and identifiers', async () => {
    const expected = JSON.parse(readFileSync(sharedPath('data/pdf/expected.json'), 'utf8'));
    for (const name of Object.keys(expected)) {
      const { title, authors, doi, arxivId } = expected[name];
      const found = await describePdf(readFileSync(sharedPath('data/pdf', name)));
      expect
        .soft([found.title, found.creators?.map((c) => c.name), found.doi, found.arxivId], name)
        .toEqual([title, authors, doi ?? undefined, arxivId ?? undefined]);
    }
  });
});
