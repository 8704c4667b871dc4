import { describe, expect, test } from 'vitest';
import { imported, workbook } from '../../../e2e/support/bibliographies.ts';
import { PLAIN_SPECS } from '../../metadata/metadata.ts';
import { MAX_BIBLIOGRAPHY_BYTES, recognise } from '../open.ts';
import { columnsOf } from './header.ts';
import { readRows } from './rows.ts';

const ownFields = [
  { id: 'project', label: 'Project code', kind: 'text', choices: [] },
  { id: 'defence', label: '答辩日期', kind: 'date', choices: [] },
  { id: 'unit', label: 'Unit', kind: 'choice', choices: ['Sea Lab', 'Sky Lab'] },
];

test('a column that has the label of a field goes to that field', async () => {
  const specs = PLAIN_SPECS.filter(([field]) => field !== 'title');
  const header = specs.map(([, { label }]) => label).join(';');
  const { columns } = await imported('a.csv', `Title;Authors;${header}\nTides;Doe, J`);
  expect(columns.slice(2).map(({ target }) => target)).toEqual(specs.map(([field]) => field));
});

test('short rows under a wide header cost only their own cells', () => {
  const headings = ['Title', 'Authors', 'Far'];
  const [title, authors, far] = columnsOf(headings, {});
  let looks = 0;
  const watched = new Proxy(far, { get: (column, name) => (looks++, Reflect.get(column, name)) });
  const rows = Array.from({ length: 50 }, (_, offset) => ({ offset, cells: ['Tides', 'Doe, J'] }));
  const found = [...readRows(headings, [title, authors, watched], rows)];
  expect(found.at(-1)).toMatchObject({ offset: 49, metadata: { title: 'Tides' } });
  expect(looks).toBeLessThan(rows.length);
});

test('a list of theses keeps its supervisors, degrees and funders', async () => {
  const text =
    'Title;Author 1;Author 2;Supervisor;Degree;University;Funder;Grant number;ORCID\n' +
    'Tides;Doe, Jane;Roe, Rick;Poe, Ann;PhD;Sea University;Sea Fund;A1;|0000-0002-1825-0097';
  expect(await imported('a.csv', text)).toMatchObject({
    records: [
      {
        type: 'thesis',
        creators: [{ orcid: '' }, { name: 'Roe, Rick', orcid: '0000-0002-1825-0097' }],
        contributors: [{ name: 'Poe, Ann', role: 'supervisor' }],
        degree: 'doctoral',
        institution: 'Sea University',
        funding: [{ funder: 'Sea Fund', grant: 'A1' }],
      },
    ],
    leftOut: [],
  });
});

test.each([
  [
    'Dimensions',
    'About the data: exported today\nPublication ID,Title,Source title,PubYear,Pagination,Open Access,Publication Type,Authors,Authors (Raw Affiliation)\n' +
      'pub.1,Tides,Sea Letters,2020,1-9,Closed,Article,"Doe, Jane; Roe, Rick","Doe, Jane (Sea U (SU), Leeds); Roe, Rick (Sky U)"',
    { pages: '1-9', creators: [{ affiliation: 'Sea U (SU), Leeds' }, { affiliation: 'Sky U' }] },
  ],
  [
    'OpenAlex',
    'Work ID,Title,Author,Year,Source,Open Access status,Institution\nW1,Tides,Jane Doe|Rick Roe,2020,Sea Letters,closed,|Sky U',
    { creators: [{ affiliation: '' }, { affiliation: 'Sky U' }] },
  ],
  [
    'Embase',
    'Title,Author Names,Author Addresses,Source,Source title,Publication Year\n' +
      'Tides,"Doe J., Roe R.","(Doe J., jd@example.org) Sea U. , (Roe R.) Sky U.",Sea Letters (2020),Sea Letters,2020',
    { creators: [{ affiliation: 'Sea U.' }, { affiliation: 'Sky U.' }] },
  ],
  [
    'Scopus',
    'Authors,Title,Year,Source title,Art. No.,Authors with affiliations,Funding Details\n' +
      '"Doe J.; Roe R.",Tides,2020,Sea Letters,7,"Doe J., Sea U, Leeds; Roe R., Sky U","Sea Fund, SF, (A1); Sea Fund, SF"',
    {
      articleNumber: '7',
      creators: [{ affiliation: 'Sea U, Leeds' }, { affiliation: 'Sky U' }],
      funding: [{ funder: 'Sea Fund, SF', grant: 'A1' }],
    },
  ],
  [
    'PubMed',
    'Title,Authors,Citation,Journal/Book,Publication Year\nTides,Doe JA.,Sea Lett. 2020 Feb;63(2):10-19. doi: x,Sea Letters,2020',
    { volume: '63', issue: '2', pages: '10-19' },
  ],
  [
    'RefWorks',
    'Authors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tPub Date Free From\nvan Doe,null;Roe,Rick\tTides\tSea Letters\t2020\t03/04',
    { date: '2020-03-04', creators: [{ name: 'van Doe' }, { name: 'Roe, Rick' }] },
  ],
  [
    'EBSCO',
    'Article Title,Author,Journal Title,ISSN,Publication Date\nTides,"Doe, J",Sea Letters,="00788562",="Jun2020"',
    { issn: '0078-8562', date: '2020-06' },
  ],
  [
    'CNKI',
    'SrcDatabase-来源库,Title-题名,Author-作者,Organ-单位,Source-文献来源,Year-年,PageCount-页码,Fund-基金\n期刊,Tides,王小明;李华;,海洋大学;,Sea Letters,2020,1-9,海洋基金(A1);;',
    {
      pages: '1-9',
      creators: [{ affiliation: '海洋大学' }, { affiliation: '海洋大学' }],
      funding: [{ funder: '海洋基金', grant: 'A1' }],
    },
  ],
])('a table from %s is read', async (_, text, record) => {
  const usual = { title: 'Tides', venue: 'Sea Letters', date: '2020', type: 'article' };
  expect(await imported('a.csv', text)).toMatchObject({
    records: [{ ...usual, ...record }],
    embargoes: [''],
    notes: [],
  });
});

describe('columns', () => {
  const text =
    'Title,Authors,DOI,Place,Helpers,Scan,Note,Note,Until\n' +
    'A,"Doe, J",,Sea Letters,"Roe, R",a.pdf,x,,2031-06-30\nB,,,Sky Letters,,,,y,';

  test('those that are left out are listed, each with its count and an example', async () => {
    const { leftOut, columns } = await imported('a.csv', text);
    expect(leftOut[0]).toEqual({ name: 'Place', count: 2, example: 'Sea Letters' });
    expect(leftOut.map(({ name }) => name).join()).toBe('Place,Helpers,Scan,Note,Until,Note (8)');
    expect(columns.map(({ target }) => target).join()).toBe('title,creators,doi,,,,,,');
  });

  test('each can be given another target', async () => {
    const mapping = {
      Place: 'venue',
      Helpers: 'creators',
      Scan: 'fileName',
      Note: 'extra.project',
      Until: 'embargo',
    };
    const { entries, lost, columns } = await imported('a.csv', text, { mapping, ownFields });
    expect(entries[0]).toMatchObject({
      metadata: {
        venue: 'Sea Letters',
        creators: [{ name: 'Doe, J' }, { name: 'Roe, R' }],
        extra: { project: 'x' },
      },
      fileNames: ['a.pdf'],
      embargo: '2031-06-30',
    });
    expect([lost, columns[3]]).toEqual([['Note (8)'], { heading: 'Place', target: 'venue' }]);
  });

  test('a community’s own fields are found by id or label, unless mapped to nothing', async () => {
    const own = 'Title,DOI,project,答辩日期,UNIT\nA,,P-1,2020年6月3日,sea lab\nB,,,soon,Moon Lab';
    const { records, notes, lost } = await imported('a.csv', own, { ownFields });
    expect(records.map(({ extra }) => extra)).toEqual([
      { project: 'P-1', defence: '2020-06-03', unit: 'Sea Lab' },
      undefined,
    ]);
    expect([notes, lost]).toEqual([['unknown-own-value', 'unknown-own-value'], []]);
    const mapping = { project: '' };
    expect((await imported('a.csv', own, { ownFields, mapping })).lost).toEqual(['project']);
  });

  test.each(['', 'date', 'subjects', 'extra.project'])(
    'one with a restriction still closes the files when mapped to “%s”',
    async (target) => {
      const closed = 'Title,DOI,Embargo,Access\nA,,2031-06-30,\nB,,,Staff only\nC,,,Open';
      const mapping = { Embargo: target, Access: target };
      const { embargoes } = await imported('a.csv', closed, { mapping, ownFields });
      expect(embargoes).toEqual(['2031-06-30', '9999-12-31', '']);
    },
  );
});

describe('a workbook', () => {
  const header = ['Title', 'Authors', 'Date', 'Volume', 'Pages', 'Embargo'];
  const list = [header, ['Tides', 'Doe, Jane']];
  const recognised = async (bytes) => recognise(new File([await bytes], 'a.xlsx'));

  test('gives the works of all its sheets, with their days and numbers', async () => {
    const day = (text: string) => new Date(text);
    const sheets = {
      About: [['Made by hand']],
      Papers: [
        ['Our papers'],
        [],
        header,
        ['R&D', 'Doe, Jane', day('2020-03-04'), 12, day('2020-01-09'), day('2031-06-30')],
      ],
      Books: [
        ['Author', 'Title', 'Year'],
        ['Roe, Rick', 1984, 2021],
      ],
    };
    expect(await imported('list.bin', await workbook(sheets))).toMatchObject({
      records: [
        { title: 'R&D', date: '2020-03-04', volume: '12', pages: '' },
        { title: '1984', date: '2021' },
      ],
      entries: [{ line: 4, embargo: '2031-06-30' }, { line: 2 }],
      lost: ['Pages', 'About'],
    });
  });

  test('that holds data stays a file, even with a sheet of references', async () => {
    const data = [
      ['x', 'y'],
      [1, 2],
      [3, 4],
    ];
    expect(await recognised(workbook({ data }))).toBeUndefined();
    expect(await recognised(workbook({ data, list }))).toBeUndefined();
    expect(await recognised(workbook({ list, data }))).toEqual({ format: 'xlsx' });
  });

  test('that unpacks to more than the limit is refused, also if it claims less', async () => {
    const bomb = Buffer.from(await workbook({ list }, ' '.repeat(MAX_BIBLIOGRAPHY_BYTES)));
    expect(await recognised(bomb)).toMatchObject({ refusal: { reason: 'too-large' } });
    // The unpacked size of the first part, in the zip's directory.
    bomb.writeUInt32LE(1e6, bomb.indexOf('PK\x01\x02') + 24);
    expect((await imported('a.xlsx', bomb)).unreadable).toMatchObject([
      { reason: expect.stringMatching(/too-large|damaged-workbook/) },
    ]);
  });

  test.each([
    ['a cell in its farthest corner', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'],
    ['rows out of order', '<row r="1"><c r="A1"><v>1</v></c></row>'],
  ])('with %s is named as unreadable', async (_, more) => {
    expect(await imported('a.xlsx', await workbook({ list }, more))).toMatchObject({
      entries: [],
      unreadable: [{ reason: 'damaged-workbook' }],
    });
  });
});
