import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const INDEX = 'docs/README.md';
const manual = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

/** A page without its code blocks, whose comments would read as headings. */
function proseOf(page: string): string {
  return readFileSync(page, 'utf8').replaceAll(/^ *```.*?^ *```/gms, '');
}

/** The anchors that GitHub gives the page's headings. */
function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** Links and pictures that lead to a file of this repository. */
function linksOf(page: string): { file: string; anchor: string | undefined }[] {
  return [...proseOf(page).matchAll(/\]\((?![a-z]+:)([^)#]*)(?:#([^)]+))?\)/g)].map(
    ([, path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }),
  );
}

test('every link and picture in the docs leads to a file and a heading that exist', () => {
  const broken = ['README.md', 'CHANGELOG.md', ...manual].flatMap((page) =>
    linksOf(page)
      .filter(
        ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
      )
      .map((link) => ({ page, ...link })),
  );
  expect(broken).toEqual([]);
});

test('the index leads to every page of the manual', () => {
  const listed = new Set([INDEX, ...linksOf(INDEX).map(({ file }) => file)]);
  expect(manual.filter((page) => !listed.has(page))).toEqual([]);
});
