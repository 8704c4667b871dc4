import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import type { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { dataFile, pdfFile, type TestFile } from './support/papers.ts';
import { expectSound, expectSoundWithStatus } from './support/soundness.ts';

const BIBTEX = String.raw`@article{sketch,
  title = {Sketch of the Engine}, author = {Gro{\ss}wendt, Anna and Babbage, Charles},
  year = 1843, doi = {10.1234/sketch}, file = {:papers/scan-17.pdf:PDF}}
@article{broken,
  title = {Never closed
@book{passages, title = {Passages <b>and</b> more}, author = {Babbage, Charles}, year = 1864}
@misc{nameless, author = {Somerville, Mary}, year = 1834}
`;
const RIS = `TY  - JOUR
TI  - The same sketch
DO  - 10.1234/SKETCH
ER  - 
TY  - RPRT
TI  - Tables of logarithms
ER  - 
`;
const CSV = 'Title;Authors;Year\nOn looms;Jacquard, Joseph;1804\n';
const OAI = `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords><record>
<header><identifier>oai:example.org:1</identifier><datestamp>2020-01-01</datestamp></header>
<metadata><dc xmlns="http://www.openarchives.org/OAI/2.0/oai_dc/">
<title xmlns="http://purl.org/dc/elements/1.1/">On flight</title></dc></metadata>
</record></ListRecords></OAI-PMH>`;

function textFile(name: string, text: string) {
  return { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
}

function rows(page: Page, name: string) {
  return page.getByRole('region', { name }).getByRole('listitem');
}

/** Checks the progress that `begin` shows, while a transaction keeps all writes waiting. */
async function expectSoundProgress(page: Page, begin: () => Promise<void>) {
  const hold = await page.evaluateHandle(async () => {
    const state = { held: true };
    const opening = indexedDB.open('kepler');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const drafts = opening.result.transaction('drafts', 'readwrite').objectStore('drafts');
    const spin = () => (drafts.count().onsuccess = () => state.held && spin());
    spin();
    return state;
  });
  await begin();
  await expect(page.getByRole('progressbar').locator('..')).toHaveCSS('opacity', '1');
  await expectSoundWithStatus(page);
  await hold.evaluate((state) => (state.held = false));
}

async function exported(author: Author, format: string) {
  const saving = author.page.waitForEvent('download');
  await author.press('Export all');
  await author.press(format);
  const file = await saving;
  return textFile(file.suggestedFilename(), readFileSync(await file.path(), 'utf8'));
}

test('bibliographies and their PDFs are previewed, then published', async ({ author, server }) => {
  const { page } = author;
  await page
    .getByLabel('Add files')
    .setInputFiles([
      await pdfFile('scan-17.pdf'),
      textFile('career.bib', BIBTEX),
      textFile('more.ris', RIS),
      textFile('table.csv', CSV),
      textFile('harvest.xml', OAI),
      textFile('Measurements.csv', 'time,volts\n1,2\n'),
    ]);
  await expect(rows(page, 'Could not be read')).toHaveText([
    /career.bib, line 4\s+This entry is cut/,
  ]);
  await expect(rows(page, 'Duplicates')).toHaveText([/same sketch.*same as career.bib, line 1/s]);
  await expect(rows(page, 'match no entry')).toHaveText([/Measurements/]);
  await expect(rows(page, 'New entries')).toHaveText([
    /Sketch of the Engine\s+Großwendt, Anna; Babbage.*With scan-17.pdf/s,
    /Passages/,
    /Somerville.*Stays a draft/s,
    /Tables of logarithms/,
    /On looms/,
    /On flight/,
  ]);
  await page.getByLabel('Add files').setInputFiles(await pdfFile('on_looms.pdf'));
  await expect(rows(page, 'New entries').nth(4)).toContainText('With on_looms.pdf');
  await expectSoundWithStatus(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 340, height: 800 });
  await expectSoundWithStatus(page);
  expect(await server.titles()).toEqual([]);

  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(page.getByText('Records published: 6.')).toBeVisible();
  await expect(page.getByText('1 stays a draft')).toBeVisible();
  await expect(author.safeToClose).toBeVisible();
  expect((await server.search()).total).toBe(6);
  expect(await server.availability('Sketch of the Engine')).toBe('cached');
  expect(await server.availability('On looms')).toBe('cached');
  expect(await server.hit('On flight')).toMatchObject({ creators: [], availability: 'link' });

  const late = [textFile('harvest.xml', OAI), await pdfFile('On flight.pdf')];
  await page.getByLabel('Add files').setInputFiles(late);
  await expect(rows(page, 'Changes to your library')).toContainText(['It gains On flight.pdf']);
  await author.press('Keep as drafts');
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Changes to a record' })
    .getByRole('link')
    .click();
  await author.publishDraft();
  await expect.poll(() => server.availability('On flight')).toBe('cached');
  expect((await server.search()).total).toBe(6);
});

test('every export comes back as duplicates, and a static repository has no draft', async ({
  author,
}) => {
  const { page } = author;
  await author.publish('Größen & 机器', dataFile('a.txt'));
  await author.draft('Private plans', dataFile('b.txt'));
  await page.getByRole('link', { name: 'Library' }).click();
  for (const format of ['BibTeX', 'RIS', 'CSL-JSON', 'OAI static repository']) {
    const file = await exported(author, format);
    const isPublic = format.startsWith('OAI');
    expect(file.buffer.includes('Private plans')).toBe(!isPublic);
    await page.getByLabel('Add files').setInputFiles(file);
    await expect(rows(page, 'Duplicates')).toHaveCount(isPublic ? 1 : 2);
    await expect(rows(page, 'Duplicates').last()).toContainText('Größen & 机器');
    await expect(page.getByRole('button', { name: 'Publish all' })).toBeDisabled();
    await author.press('Cancel');
    // The notice moves the page, and with it the menu that is opened next.
    await expect(page.getByText('Nothing was imported.')).toBeVisible();
  }

  await page.getByLabel('Add files').setInputFiles(textFile('library.enl', 'x'));
  await expect(rows(page, 'Could not be read')).toContainText(['EndNote library']);
  await expect(page.getByRole('button', { name: 'Publish all' })).toBeDisabled();
  await author.press('Cancel');

  await page.getByLabel('Add files').setInputFiles(textFile('references.ris', RIS));
  await expect(rows(page, 'New entries')).toHaveCount(2);
  await expectSoundProgress(page, () => author.press('Add it as a plain file instead'));
  await expect(page.getByLabel('Title')).toHaveValue('references');
});

test('after a full disk the preview still holds what was not stored', async ({
  author,
  server,
}) => {
  const { page } = author;
  const items = Array.from({ length: 501 }, (_, n) => `TY  - JOUR\nTI  - Note ${n}\nER  - \n`);
  await page.getByLabel('Add files').setInputFiles(textFile('notes.ris', items.join('')));
  await page.evaluate(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put')!;
    IDBObjectStore.prototype.put = function (...given) {
      if (given[0].item?.content.metadata.title !== 'Note 500') return put.value.apply(this, given);
      Object.defineProperty(IDBObjectStore.prototype, 'put', put);
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await author.press('Publish all');
  await expect(page.getByText('has no room left')).toBeVisible();
  await expect(rows(page, 'New entries')).toHaveText([/Note 500/]);
  await expectSoundProgress(page, () => author.press('Publish all'));
  await expect(author.safeToClose).toBeVisible();
  await expect.poll(async () => (await server.search()).total).toBe(501);
});

test('a file whose entry is under embargo is published closed', async ({ author, server }) => {
  const table =
    'Title,Authors,Year,File,Embargo\nOn looms,"Jacquard, Joseph",1804,looms.pdf,2999-01-31\n';
  const files = [textFile('list.csv', table), await pdfFile('looms.pdf')];
  await author.page.getByLabel('Add files').first().setInputFiles(files);
  await expect(author.page.getByText('stay closed until January 31, 2999')).toBeVisible();
  await author.press('Publish all');
  await expect.poll(() => server.availability('On looms')).toBe('embargoed');
});

test('PDFs that were published first take their entries, and a later PDF finds its record', async ({
  author,
  server,
}) => {
  const { page } = author;
  const add = (files: TestFile | TestFile[]) =>
    page.getByLabel('Add files').first().setInputFiles(files);
  await add(await pdfFile('preprint.pdf'));
  await author.publishDraft();
  await page.reload();
  const text = readFileSync('e2e/fixtures/misread/preprint-and-article.bib', 'utf8');
  await add(textFile('works.bib', text.replace('{pre,', '{pre, embargo={2999-01-31},')));
  await expect(rows(page, 'will be closed')).toContainText(['An entry restricts preprint.pdf']);
  await expect(rows(page, 'Changes to your library')).toContainText(['From the entry: Title']);
  await expect(rows(page, 'New entries')).toHaveCount(1);
  await page.getByText('From the entry: Title').click();
  await expectSoundWithStatus(page);
  await author.press('Publish all');
  await expect(page.getByText('Records published: 2.')).toBeVisible();

  await page.reload();
  await add(await pdfFile('published.pdf'));
  await expect(rows(page, 'Changes to your library')).toContainText(['It gains published.pdf']);
  await author.press('Publish all');
  const found = async () =>
    (await server.search()).hits.map((hit) => `${hit.title}: ${hit.availability}`).sort();
  await expect
    .poll(found)
    .toEqual(['Tides of the inner sea: cached', 'Tides of the inner sea: embargoed']);
});

test('by keyboard, a column is given a field and a file is moved to another entry', async ({
  author,
  server,
}) => {
  const { page } = author;
  const table = `Title,Authors,Year,Scan,Shelf mark
On looms,"Jacquard, Joseph",1804,17.pdf,Q 12
On flight,"Cayley, George",1809,18.pdf,Q 13
`;
  const files = [textFile('list.csv', table), await pdfFile('17.pdf'), await pdfFile('x.pdf')];
  await page.getByLabel('Add files').first().setInputFiles(files);
  await expect(rows(page, 'Bibliographies')).toContainText(['Left out: Scan and Shelf mark']);
  await expect(rows(page, 'match no entry')).toHaveCount(2);
  await page.getByText('Choose a field for each column').press('Enter');
  // One letter goes round the choices that begin with it, while a word must be typed without a pause.
  const column = page.getByLabel('Field for the column “Scan”');
  await expect(async () => {
    await column.press('f');
    await expect(column).toHaveValue('fileName', { timeout: 1000 });
  }).toPass();
  await expect(rows(page, 'New entries').first()).toContainText('With 17.pdf');
  await expect(page.getByText('Left out: Shelf mark')).toBeVisible();

  const move = page.getByRole('button', { name: 'Move x.pdf' });
  await move.press('Enter');
  await expect(page.getByLabel('Find an entry or record')).toBeFocused();
  await expectSound(page);
  await page.keyboard.type('cayley');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(rows(page, 'New entries').last()).toContainText('With x.pdf');
  await expect(move).toBeFocused();
  await author.press('Publish all');
  await expect.poll(() => server.availability('On flight')).toBe('cached');
  expect(await server.titles()).toEqual(['On flight', 'On looms']);
  await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(2);
});

test('a file that its author has removed is listed, and does not come back with its entry', async ({
  author,
  server,
}) => {
  const { page } = author;
  const table = textFile(
    'list.csv',
    'Title,Authors,Year,File\nOn looms,"Doe, Jane",1804,names.bin\n',
  );
  const add = () =>
    page
      .getByLabel('Add files')
      .first()
      .setInputFiles([table, dataFile('names.bin')]);
  const files = async () => (await server.hit('On looms'))?.files.length;
  await add();
  await author.press('Publish all');
  await expect.poll(files).toBe(1);
  await expect(page.getByText('Records published: 1.')).toBeVisible();
  await author.view('On looms');
  await author.press('Edit');
  await page.getByRole('button', { name: 'Remove file' }).click();
  await author.publishDraft();
  await expect.poll(files).toBe(0);

  await add();
  await expect(rows(page, 'Files that you have removed')).toContainText([
    'You removed “names.bin”',
  ]);
  await expect(page.getByRole('button', { name: 'Move names.bin' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Publish all' })).toBeDisabled();
});
