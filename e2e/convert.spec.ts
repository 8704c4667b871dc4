import { writeFileSync } from 'node:fs';
import { workbook } from './support/bibliographies.ts';
import { expect, test } from './support/fixtures.ts';
import { kepler } from './support/server.ts';
import { typeset } from './support/typeset.ts';

function convert(name: string, content: string | Uint8Array, ...flags: string[]) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return kepler(['convert', path, ...flags]);
}

test('kepler convert prints the entries, and names what it could not read', async () => {
  const text = '@book{a, title={Tides}, author={Ada Lovelace}}\n@book{b, title={';
  const { code, stdout, stderr } = await convert('a.bib', text);
  expect(JSON.parse(stdout)).toMatchObject([{ title: 'Tides', author: [{ family: 'Lovelace' }] }]);
  expect(stderr).toContain('a.bib, line 2: not read: The entry is cut off');
  expect(code).toBe(0);
});

test('kepler convert keeps an embargo, and says what its format leaves out', async () => {
  const text = `@book{a, title={Tides}, author={Doe, Jane}, embargo={2031-06-30},
    author+an:ror={1="https://ror.org/05gq02987"}}`;
  const { stdout, stderr } = await convert('a.bib', text, '--to', 'ris');
  expect(stdout).toContain('N1  - Embargo: 2031-06-30');
  expect(stderr).toContain('a.bib: RIS leaves out or changes: ROR id (1 of 1)');
});

test('kepler convert reads a workbook, and names its restrictions and what is left out', async () => {
  const rows = [
    ['Title', 'Authors', 'Access', 'Shelf'],
    ['Tides', 'Doe, Jane', 'Staff only', 'B12'],
  ];
  const { stdout, stderr } = await convert('a.xlsx', await workbook({ rows }));
  expect(JSON.parse(stdout)).toMatchObject([{ title: 'Tides' }]);
  expect(stderr).toContain('a.xlsx, line 2: note: Access is restricted');
  expect(stderr).toContain('a.xlsx: left out: “Shelf” of 1 entry, such as “B12”');
});

test('kepler convert describes a PDF', async () => {
  const page = [
    { text: 'On the Tides of Distant Seas', y: 100, size: 20 },
    { text: 'The sea rises twice a day, and we ask in this paper why it does.', y: 200 },
  ];
  const pdf = await typeset([page], { title: 'Microsoft Word - x.docx' });
  const { stdout } = await convert('a.pdf', pdf, '--to', 'ris');
  expect(stdout).toContain('TI  - On the Tides of Distant Seas');
});

test('kepler convert fails with the cause when nothing can be read', async () => {
  for (const [result, cause] of [
    [convert('data.csv', 'x,y\n1,2'), 'nor a table whose header names Title'],
    [convert('b.xml', '<mods><titleInfo/></mods>'), 'in this format: MODS'],
    [convert('c.ris', 'TY  - JOUR\n'.padEnd(60e6)), 'at most 50 MB'],
    [convert('b.pdf', 'broken'), 'scanned, encrypted or damaged'],
    [kepler(['convert', 'absent.bib']), 'Cannot open absent.bib'],
  ] as const) {
    expect(await result).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
});
