import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pdfFile } from '../../e2e/support/papers.ts';
import { removeFolder, scratchFolder } from '../../e2e/support/server.ts';
import { extractText, type TextLimits } from './texts.ts';

function extract(bytes: Buffer, limits?: TextLimits) {
  const folder = scratchFolder();
  onTestFinished(() => removeFolder(folder));
  writeFileSync(join(folder, 'a.pdf'), bytes);
  return extractText(
    'dist/server/text-worker.js',
    join(folder, 'a.pdf'),
    new AbortController().signal,
    limits,
  );
}

test('every page is read, and words that a line break split are joined', async () => {
  const { buffer } = await pdfFile('a.pdf', ['One', 'hyphen-\nated']);
  expect(await extract(buffer)).toBe('One\nhyphenated');
});

test('a damaged PDF gives no text', async () => {
  expect(await extract(Buffer.from('%PDF-1.7 and no more'))).toBe('');
});

test.each([
  ['time', { ms: 1, memory: 2 ** 32 }],
  ['memory', { ms: 60_000, memory: 1 }],
])('the worker is stopped at its limit of %s', async (_, limits) => {
  const pages = Array.from({ length: 2000 }, (_page, n) => `page ${n}`);
  expect(await extract((await pdfFile('a.pdf', pages)).buffer, limits)).not.toContain('page 1999');
});
