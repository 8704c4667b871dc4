import { expect, test } from 'vitest';
import { imported, zipOf } from '../../e2e/support/bibliographies.ts';
import { MAX_ENTRIES } from './collect.ts';
import { MAX_BIBLIOGRAPHY_BYTES, readBibliographyFile, recognise } from './open.ts';

const recognised = (name: string, ...parts) => recognise(new File(parts, name));

/** The start of an Excel 97 file with these texts. */
function oldWorkbook(...texts: string[]) {
  const strings = texts.map((text) => `${String.fromCharCode(text.length)}\0\0${text}`);
  return Buffer.from(`\xd0\xcf\x11\xe0${'\0'.repeat(60)}${strings.join('')}\0\0\0\0`, 'latin1');
}

function openDocument(...headings: string[]) {
  const cells = headings.map(
    (text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`,
  );
  return zipOf({
    'content.xml': `<office:spreadsheet><table:table table:name="a"><table:table-row>${cells.join('')}</table:table-row>`,
  });
}

test.each([
  ['MODS', 'a.xml', '<?xml version="1.0"?>\n<modsCollection xmlns="http://www.loc.gov/mods/v3">'],
  ['MARCXML', 'a.xml', '<marc:collection xmlns:marc="http://www.loc.gov/MARC21/slim">'],
  ['MARC', 'a.mrc', '00714cam a2200205 a 4500001000900000\x1e'],
  ['MARC', 'a.mrk', '=LDR  00714cam a2200205 a 4500\n=245  10$aTides'],
  ['PubMed XML', 'a.ris', '<!DOCTYPE PubmedArticleSet>\n<PubmedArticleSet><PMID>1</PMID>'],
  ['Zotero RDF', 'a.rdf', '<rdf:RDF xmlns:z="http://www.zotero.org/namespaces/export#">'],
  ['Word sources XML', 'Sources.xml', '<b:Sources><b:Source><b:SourceType>Book'],
  ['EndNote library', 'My Library.enlx', 'PK'],
  ['Scopus plain text', 'a.txt', 'Scopus\r\nEXPORT DATE: 5 August 2024\r\n\r\nDoe J.'],
  ['Ovid plain text', 'a.txt', 'Database: Embase\n\n<1>\nAccession Number\n  1'],
  ['Ovid plain text', 'a.txt', '<1>\nUI  - 1\nTI  - Tides'],
  ['PubMed summary or abstract text', 'a.txt', '1: Doe J. Tides. Sea Lett.\n2020. PMID: 101.'],
  ['CNKI custom text', 'a.txt', 'SrcDatabase-来源库: 期刊\nTitle-题名: 潮汐研究'],
  ['Zotero JSON', 'a.json', '[{"itemType":"book","creators":[{"creatorType":"author"}]}]'],
  [
    'Excel 97–2003 (.xls)',
    'savedrecs.xls',
    oldWorkbook('Sheet1', 'Authors', 'Article Title', 'DOI'),
  ],
  ['Excel 2003 (.xls)', 'a.xls', '<html><table><tr><td>Title-题名</td><td>Author-作者</td></tr>'],
  ['OpenDocument spreadsheet (.ods)', 'a.ods', openDocument('Title', 'Authors')],
])('a bibliography in %s is refused by that name', async (value, name, content) => {
  expect(await recognised(name, await content)).toEqual({
    refusal: { reason: 'other-format', value },
  });
});

test.each([
  ['README.txt', 'Cite as:\n@book{a, title={A}}'],
  ['notes.md', '| Title | Authors |\n|---|---|\n| A | Doe |'],
  ['notes.txt', 'Title: Tides\nAuthor: Jane Doe\n\n1. Open the box.'],
  ['books.csv', 'id,title,authors,rating,isbn,isbn13,reviews,pages read,shelf\n1,A,B,4,,,,,'],
  ['tides.dat', 'PT 1\nAU 2\nTY - 3'],
  ['frame.json', '{"columns":["id","title","author","doi"],"data":[]}'],
  ['graph.net', '*Vertices 2\n1 "a"\n2 "b"'],
  ['tides.m', '%0 is the first row\n%T time\nx = 1;'],
  ['places.rdf', '<rdf:RDF xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#">'],
  ['data.xml', '<records><record><depth>3</depth></record></records>'],
  ['data.xls', oldWorkbook('Sheet1', 'Station', 'Depth', 'Title')],
  ['data.ods', openDocument('Station', 'Depth')],
  ['sources.zip', zipOf({ 'a.xml': '<a/>' })],
  ['broken.xlsx', 'PK\x03\x04 and no more'],
  ['paper.bib', '%PDF-1.7\n@book{a, title={A}}'],
])('%s stays a file', async (name, content) => {
  expect(await recognised(name, await content)).toBeUndefined();
});

test('CSL-JSON is recognised although thousands of authors precede its first title', async () => {
  const author = Array.from({ length: 3000 }, (_, at) => ({ given: 'Zoë', family: `Müller${at}` }));
  const { records } = await imported(
    'a.json',
    JSON.stringify([{ author, title: 'Tides' }], null, 2),
  );
  expect([records[0].title, records[0].creators.length]).toEqual(['Tides', 3000]);
});

test('a character that straddles the end of the part that is looked at does not hide a header', async () => {
  for (const padding of ['', 'a', 'aa']) {
    const text = `题名,作者\n${padding}${'潮汐研究,王小明\n'.repeat(4000)}`;
    expect(await recognised('a.csv', text)).toEqual({ format: 'csv' });
  }
});

test('a bibliography past the limit is refused unread, and a dataset as large is not', async () => {
  const filler = new Blob([new Uint8Array(MAX_BIBLIOGRAPHY_BYTES).fill(10)]);
  const file = new File(['TY  - JOUR\n', filler], 'a.ris');
  file.arrayBuffer = () => Promise.reject(new Error('Read in full'));
  const refusal = { reason: 'too-large', limit: MAX_BIBLIOGRAPHY_BYTES };
  expect(await recognise(file)).toEqual({ refusal });
  expect(await recognised('a.csv', 'x,y\n', filler)).toBeUndefined();
});

test.each([
  ['a.csv', 'Title,Authors\n', 'A,\n'],
  ['a.json', '[{"type":"article-journal","title":"A"}', ',[0]'],
])('%s with too many entries is refused whole', async (name, start, entry) => {
  expect(await imported(name, start + entry.repeat(MAX_ENTRIES + 1))).toMatchObject({
    entries: [],
    unreadable: [{ reason: 'too-many' }],
  });
});

test('Dublin Core lists the elements of which the record shows nothing', async () => {
  const elements = `<title>Tides</title><creator>Doe, Jane</creator><date>2020-03-04</date><type>Article</type>
    <language>eng</language><identifier>doi:10.1234/sea.1</identifier><source>Sea Letters, 12(3), 45-67</source>
    <format>application/pdf</format><coverage>North Sea</coverage><rights>© The author</rights>`;
  const text = `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><record><header></header><metadata><dc>${elements}</dc></metadata></record>`;
  expect((await imported('a.xml', text)).lost).toEqual(['dc:format', 'dc:coverage', 'dc:rights']);
});

test.each([
  ['bibtex', '% title, author, doi\n@book{a, title={A}}'],
  ['ris', `${'1 tides.ti. (20)\n'.repeat(30)}${'TY  - JOUR\nER  -\n'.repeat(2)}`],
])('%s is recognised below what a program prints above it', async (format, text) => {
  expect(await recognised('a.txt', text)).toEqual({ format });
});

test('XML is read in the encoding that it declares', async () => {
  const text =
    '<?xml version="1.0" encoding="ISO-8859-2"?><xml><records><record><titles><title>\xa3\xf3d\xbc</title></titles></record>';
  expect((await imported('a.xml', Buffer.from(text, 'latin1'))).records).toMatchObject([
    { title: 'Łódź' },
  ]);
});

const entriesIn = async (name: string, ...parts) =>
  (await readBibliographyFile(new File(parts, name))).entries;

test.each(['Müller, Jörg', '潮汐的数值模拟', 'Приливы и отливы', 'The sea’s “edge”'])(
  'one bad byte elsewhere in a UTF-8 file leaves “%s” as it is',
  async (title) => {
    const text = `@book{a, title={${title}}}\n@book{b, title={Plain}}\n@book{c, title={it`;
    const file = new File([text, Buffer.from([0x92]), 's}}'], 'a.bib');
    const { entries } = await readBibliographyFile(file);
    expect(entries.map(({ metadata, notes }) => [metadata.title, notes])).toMatchObject([
      [title, []],
      ['Plain', []],
      ['it\ufffds', [{ reason: 'damaged-characters' }]],
    ]);
  },
);

test.each([
  ['Windows-1252', Buffer.from('@book{a, title={M\xfcller\x92s}}', 'latin1')],
  [
    'GB18030',
    Buffer.from('@book{a, title={\xb3\xb1\xcf\xab\xd1\xd0\xbe\xbf\xd5\xc5\xc8\xfd}}', 'latin1'),
  ],
  ['UTF-16', Buffer.from('\ufeff@book{a, title={Müller 潮汐}}', 'utf16le')],
])('a sound file in %s gets no note', async (_, bytes) => {
  expect((await entriesIn('a.bib', bytes))[0].notes).toEqual([]);
});

test('a spreadsheet’s number for a day is read, with a note', async () => {
  const [{ metadata, notes }] = await entriesIn('a.csv', 'Title,Authors,Date\nTides,Doe J,44377');
  expect([metadata.date, notes[0].reason]).toEqual(['2021-06-30', 'serial-date']);
});

test.each([
  ['a.enw', '%0 Report\n%T Water\n%I WHO\n%@ WHO/20.1'],
  ['a.txt', 'RT Report\nT1 Water\nPB WHO\nSN WHO/20.1'],
  ['a.ris', 'TY  - RPRT\nTI  - Water\nPB  - WHO\nSN  - WHO/20.1\nER  -'],
  [
    'a.xml',
    '<xml><records><record><ref-type name="Report">27</ref-type><titles><title>Water</title></titles><publisher>WHO</publisher><isbn>WHO/20.1</isbn></record></records></xml>',
  ],
])('a report in %s keeps the number that stands in place of an ISBN', async (name, text) => {
  expect((await entriesIn(name, text))[0].metadata.reportNumber).toBe('WHO/20.1');
});

test('short names in capitals are told apart', async () => {
  const [{ metadata }] = await entriesIn('a.csv', 'Title,Authors\nTides,"LI X, WU YM, WANG J"');
  expect(metadata.creators.map(({ name }) => name)).toEqual(['LI X', 'WU YM', 'WANG J']);
});
