import { zipOf } from './support/exported.ts';
import { expect, test } from './support/fixtures.ts';
import { eprintsXml, pdf, safItem } from './support/old-exports.ts';

async function upload(file: File) {
  const buffer = Buffer.from(await file.arrayBuffer());
  return { name: file.name, mimeType: 'application/octet-stream', buffer };
}

test('Add files takes DSpace’s and EPrints’ exports, with their files and restrictions', async ({
  author,
}) => {
  const { page } = author;
  const rows = (name: string) => page.getByRole('region', { name }).getByRole('listitem');
  const fields = {
    title: 'Tides',
    'contributor.author': 'Doe, Jane',
    'date.issued': '2019',
    'description.provenance': 'Submitted by jane@example.org',
  };
  const contents = {
    'paper.pdf': pdf('tides'),
    "data.csv\tpermissions:-r 'Staff'": '1,2',
    'paper.pdf.txt\tbundle:TEXT': 'tides',
  };
  const eprints = eprintsXml([
    { id: 1, title: 'Waves', files: [{ name: 'paper.pdf', text: pdf('waves') }] },
    { id: 2, title: 'Gone', status: 'deletion', files: [{ name: 'paper.pdf', text: pdf('gone') }] },
    {
      id: 3,
      title: 'Linked',
      files: [{ name: 'far.pdf', text: '', url: 'https://old.example.org/3/1/far.pdf' }],
    },
  ]);
  const files = [
    await zipOf(safItem(7, fields, contents), 'dspace.zip'),
    new File([eprints], 'eprints.xml'),
    await zipOf({ 'depths.csv': 'x,y' }, 'Depths.zip'),
  ];
  await page.getByLabel('Add files').setInputFiles(await Promise.all(files.map(upload)));
  await expect(rows('New entries')).toHaveText([
    /Tides.*With paper\.pdf\s+Closed with no end\s+With data\.csv\s+Closed with no end/s,
    /Waves.*With paper\.pdf/s,
    /Gone.*unless you publish it on its own/s,
    /Linked/,
  ]);
  await expect(rows('match no entry')).toHaveText([/Depths/]);
  await expect(page.getByText('a browser cannot fetch them: far.pdf')).toBeVisible();
  await expect(page.getByText('Left out: dc.description.provenance')).toBeVisible();
  await expect(page.getByText('does not say who could read them: 1.')).toBeVisible();
  await author.press('They were public: open them');
  await expect(rows('New entries').first()).toHaveText(/With paper\.pdf\s+With data\.csv\s+Closed/);
  await expect(page.getByText('jane@example.org')).toHaveCount(0);
  await author.press('Publish all');

  const textOf = async (path: string) => (await page.request.get(author.origin + path)).text();
  const listed = () => textOf('/oai?verb=ListRecords&metadataPrefix=oai_dc');
  for (const title of ['Tides', 'Waves', 'Linked']) await expect.poll(listed).toContain(title);
  expect(await listed()).not.toContain('Gone');
  const [record] = /\/records\/\w{16}/.exec((await listed()).split('>Tides<')[1]);
  await expect.poll(() => textOf(`${record}/paper.pdf`)).toBe(pdf('tides'));
  expect((await page.request.get(`${author.origin}${record}/data.csv`)).ok()).toBe(false);

  // Opening the draft shows why it waits, and does not hand it to “Publish all”.
  await page.getByLabel('Show').selectOption('Drafts');
  await page.getByRole('link', { name: 'Gone' }).click();
  await expect(page.getByText('withdrawn from its repository')).toBeVisible();
  await page.goBack();
  await expect(page.getByText('withdrawn from its repository')).toBeVisible();
});
