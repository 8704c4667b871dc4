import type { Page } from '@playwright/test';
import { PDFDocument, PDFHexString } from '@cantoo/pdf-lib';
import { expect, test } from './support/fixtures.ts';
import type { TestFile } from './support/papers.ts';
import { expectSoundWithStatus } from './support/soundness.ts';
import { typeset } from './support/typeset.ts';

const ABSTRACT = 'The engine weaves algebraic patterns just as the loom weaves flowers and leaves.';
const CHECK = /Please check/;

function pdfOf(name: string, bytes: Uint8Array): TestFile {
  return { name, mimeType: 'application/pdf', buffer: Buffer.from(bytes) };
}

async function sketch() {
  const page = [
    { text: 'A Sketch of the Analytical Engine', y: 100, size: 20 },
    { text: 'Luigi Menabrea and Charles Babbage', y: 135, size: 12 },
    { text: 'Abstract', y: 190, x: 70, font: 'bold' as const },
    { text: ABSTRACT, y: 206, x: 70 },
    { text: 'DOI: 10.1234/engine', y: 790, x: 70, size: 8 },
  ];
  return pdfOf('final-v3.pdf', await typeset([page], { title: 'Microsoft Word - x.docx' }));
}

function field(page: Page, label: string) {
  return page.getByLabel(label, { exact: true });
}

test('a PDF fills its form, is recognised again, and is published with no typing', async ({
  author,
  server,
}) => {
  const { page } = author;
  const file = await sketch();
  await page.getByLabel('Add files').setInputFiles(file);
  await expect(page.getByLabel('Title')).toHaveValue('A Sketch of the Analytical Engine');
  await expect(field(page, 'Name').first()).toHaveValue('Luigi Menabrea');
  await expect(field(page, 'Abstract')).toHaveValue(ABSTRACT);
  await expect(field(page, 'DOI')).toHaveValue('10.1234/engine');
  await expect(field(page, 'Abstract')).toHaveAccessibleDescription(CHECK);
  await expect(field(page, 'Date')).not.toHaveAccessibleDescription(CHECK);
  await expectSoundWithStatus(page);
  await field(page, 'Abstract').fill('Checked.');
  await expect(field(page, 'Abstract')).not.toHaveAccessibleDescription(CHECK);
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect.poll(() => server.availability('A Sketch of the Analytical Engine')).toBe('cached');

  await page.getByLabel('Add files').setInputFiles({ ...file, name: 'copy.pdf' });
  await expect(page.getByText('“copy.pdf” is already here, in the record “A Sketch')).toBeVisible();
});

test('Publish all leaves PDFs that are broken or name no author or date until they are opened', async ({
  author,
  server,
}) => {
  const { page } = author;
  const scan = await PDFDocument.create();
  scan.addPage().drawRectangle({ x: 50, y: 50, width: 400, height: 600 });
  const { buffer } = await sketch();
  const locked = await PDFDocument.load(buffer);
  const heading = (text: string) => ({ text, y: 100, size: 20 });
  const byline = { text: 'Luigi Menabrea and Charles Babbage', y: 135, size: 12 };
  const received = { text: 'Published: 18 March 2024', y: 790, x: 70, size: 8 };
  const key = () => PDFHexString.of('ab'.repeat(32));
  locked.context.trailerInfo.ID = locked.context.obj([key(), key()]);
  locked.context.trailerInfo.Encrypt = locked.context.register(
    locked.context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O: key(), U: key() }),
  );

  await page.getByLabel('Add files').setInputFiles(pdfOf('Scanned.pdf', await scan.save()));
  await expect(page.getByText('Please describe it by hand.')).toBeVisible();
  await author.publishDraft();
  await page
    .getByLabel('Add files')
    .setInputFiles([
      pdfOf('Locked.pdf', await locked.save({ useObjectStreams: false })),
      pdfOf('Damaged.pdf', buffer.subarray(0, 200)),
      pdfOf('Empty.pdf', new Uint8Array()),
      pdfOf('Undated.pdf', buffer),
      pdfOf('Nameless.pdf', await typeset([[heading('Nameless Tides'), received]])),
      pdfOf('Whole.pdf', await typeset([[heading('Whole Tides'), byline, received]])),
    ]);
  await expect(page.getByText('Stays a draft until you have opened it')).toHaveCount(5);
  await author.press('Publish all');
  await expect(page.getByText('5 stay drafts')).toBeVisible();
  await expect.poll(() => server.titles()).toEqual(['Scanned', 'Whole Tides']);
  await page.reload();
  await expect(page.getByText('damaged or needs a password')).toHaveCount(2);
  for (const reason of ['The file is empty', 'No author could', 'No date could']) {
    await expect(page.getByText(reason)).toHaveCount(1);
  }

  await author.view('Locked');
  await expect(page.getByText('damaged or needs a password')).toBeVisible();
  await page.goBack();
  await expect(page.getByText('damaged or needs a password')).toHaveCount(1);
  await author.press('Publish all');
  await expect.poll(() => server.titles()).toEqual(['Locked', 'Scanned', 'Whole Tides']);

  const entry = Buffer.from('@article{cut, title={Cut short}, author={Lovelace, Ada}, year=1843}');
  await page
    .getByLabel('Add files')
    .setInputFiles([
      { name: 'works.bib', mimeType: 'text/plain', buffer: entry },
      pdfOf('Cut short.pdf', buffer.subarray(0, -10)),
    ]);
  await expect(page.getByRole('region', { name: 'New entries' })).toContainText('is damaged');
  await author.press('Publish all');
  await expect(page.getByText('1 stays a draft')).toBeVisible();
});

test('Look up asks doi.org only when pressed, fills the form and can be undone', async ({
  author,
  context,
}) => {
  const { page } = author;
  const asked: string[] = [];
  await context.route(
    ({ origin }) => origin !== author.origin,
    async (route) => {
      const request = route.request();
      asked.push(`${request.url()} ${await request.headerValue('accept')}`);
      const json = {
        type: 'article-journal',
        title: 'Sketch of the Analytical Engine, with Notes',
        author: [{ family: 'Menabrea', given: 'Luigi Federico' }],
        issued: { 'date-parts': [[1843, 9]] },
        'container-title': 'Scientific Memoirs',
      };
      const status = request.url().endsWith('/engine') ? 200 : 404;
      await route.fulfill({ status, json, headers: { 'access-control-allow-origin': '*' } });
    },
  );
  await page.getByLabel('Add files').setInputFiles(await sketch());
  await field(page, 'Affiliation').first().fill('Turin');
  await field(page, 'DOI').fill('engine');
  await author.press('Look up');
  await expect(page.getByText('A DOI looks like')).toBeVisible();
  await field(page, 'DOI').fill('https://doi.org/10.1234/engine');
  expect(asked).toEqual([]);

  await author.press('Look up');
  await expect(page.getByLabel('Title')).toHaveValue('Sketch of the Analytical Engine, with Notes');
  expect(asked).toEqual(['https://doi.org/10.1234/engine application/vnd.citationstyles.csl+json']);
  await expect(field(page, 'Date')).toHaveValue('1843-09');
  await expect(field(page, 'Venue')).toHaveAccessibleDescription(CHECK);
  await expect(field(page, 'Affiliation')).toHaveValue('Turin');
  await expect(field(page, 'Abstract')).toHaveValue(ABSTRACT);
  await author.press('Undo');
  await expect(page.getByLabel('Title')).toHaveValue('A Sketch of the Analytical Engine');
  await expect(field(page, 'Name')).toHaveCount(2);

  await field(page, 'DOI').fill('10.1234/unknown');
  await author.press('Look up');
  await expect(page.getByText('doi.org does not know this DOI.')).toBeVisible();
});

test('a Chinese PDF fetches only the CMaps that it needs, which then serve offline', async ({
  author,
}) => {
  const { page } = author;
  const fetched: string[] = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  const cMaps = () => [...new Set(fetched.flatMap((url) => /cmaps\/(.*)/.exec(url)?.[1] ?? []))];
  const add = async (title: string) => {
    await author.open();
    const bytes = await typeset([[{ text: title, y: 100, size: 20 }]]);
    await page.getByLabel('Add files').setInputFiles(pdfOf(`${title.length}.pdf`, bytes));
    await expect(page.getByLabel('Title')).toHaveValue(title);
  };
  await author.readyForOffline();
  expect(cMaps()).toEqual([]);
  await add('内海的潮汐研究');
  expect(cMaps().toSorted()).toEqual(['Adobe-GB1-UCS2.bcmap', 'UniGB-UCS2-H.bcmap']);
  await page.context().setOffline(true);
  await add('浅水泻湖的季节性风场');
});
