import { expect, test } from './support/fixtures.ts';

const BIBTEX = `@article{a, title={Waves}, author={Doe, Jane}, year=2020, abstract={One.\n\nTwo.},
  author+an:ror={1="https://ror.org/05gq02987"}}
@article{b, title={Currents}, author={Roe, Rick}, author+an:ror={1="https://ror.org/05gq02987"}}`;

test('an export says what its format leaves out of these records', async ({ author }) => {
  const { page } = author;
  const file = { name: 'a.bib', mimeType: 'text/plain', buffer: Buffer.from(BIBTEX) };
  await page.getByLabel('Add files').setInputFiles(file);
  await author.press('Publish all');
  await expect(page.getByText('Records published: 2.')).toBeVisible();
  await author.press('Export all');
  await author.press('RIS');
  await expect(page.getByText('Records exported: 2.')).toHaveText(
    /leaves out or changes:\s*ROR id, in 2 records\s*Line breaks in the abstract, in 1 record/,
  );
});
