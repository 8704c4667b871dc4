import type { Request } from '@playwright/test';
import { Author } from './support/author.ts';
import { expect, test } from './support/fixtures.ts';
import { pdfFile } from './support/papers.ts';

test('the first load is under 150 KB of script, and each reader loads with its first file', async ({
  page,
  server,
}) => {
  const scripts: Request[] = [];
  const workers: string[] = [];
  page.on('request', (request) => {
    if (/\.m?js$/.test(request.url())) scripts.push(request);
  });
  page.on('worker', (worker) => workers.push(/(\w+)-worker/.exec(worker.url())![1]));
  await new Author(page, server.url).create();
  let bytes = 0;
  for (const script of scripts) bytes += (await script.sizes()).responseBodySize;
  expect(bytes).toBeGreaterThan(20_000);
  expect(bytes).toBeLessThan(150_000);
  expect(workers).toEqual([]);

  await page.getByLabel('Add files').setInputFiles(await pdfFile('paper.pdf'));
  await expect(page.getByLabel('Title')).toBeVisible();
  expect(workers).toEqual(['pdf']);
  const buffer = Buffer.from('[{"type": "article-journal", "title": "Passages"}]');
  await page.getByLabel('Add files').setInputFiles({ name: 'a.json', mimeType: '', buffer });
  await expect(page.getByText('Passages')).toBeVisible();
  expect(workers).toEqual(['pdf', 'bibliography']);
});
