import { findHeader } from './columns.ts';

export type BibliographyFormat = 'bibtex' | 'ris' | 'csl-json' | 'csv' | 'oai-pmh';

const CSL_SIGNS = [
  /"(date-parts|container-title)"\s*:/,
  /"author"\s*:\s*\[\s*\{[^}]{0,500}"(family|literal)"/,
  /"type"\s*:\s*"(article-journal|paper-conference)"/,
  /\{\s*"id"\s*:[^{}]{1,200}"type"\s*:\s*"(article|book|chapter|thesis|report|speech|dataset|software|document)"/,
];

/** The first few lines that say something. A README that ends with a citation is no bibliography. */
function opening(head: string): string {
  return (head.match(/^[ \t]*[^\s%].*/gm) ?? []).slice(0, 8).join('\n');
}

const SIGNS: [BibliographyFormat, extensions: string, fits: (head: string) => boolean][] = [
  ['bibtex', 'txt', (head) => /^[ \t]*@\w+\s*\{[^=]{0,300}=/m.test(opening(head))],
  ['ris', 'txt', (head) => /^TY +- /m.test(opening(head))],
  [
    'csl-json',
    'json jsonl ndjson txt',
    (head) =>
      /^[ \t]*[[{]/m.test(head) &&
      head.includes('"title"') &&
      CSL_SIGNS.some((sign) => sign.test(head)),
  ],
  [
    'oai-pmh',
    'xml txt',
    (head) =>
      /<([\w.-]+:)?(OAI-PMH|Repository)[\s>]/.test(head) &&
      head.includes('openarchives.org/OAI/2.0'),
  ],
  ['csv', 'csv tsv tab txt', (head) => findHeader(head) !== undefined],
];

/** Judges by a file's name and its first 64 KB. Undefined means that it is some other file. */
export function detectFormat(fileName: string, head: string): BibliographyFormat | undefined {
  const extension = /\.(\w+)$/.exec(fileName)?.[1]?.toLowerCase() ?? 'txt';
  if (/^bib(tex|latex)?$/.test(extension)) return 'bibtex';
  if (extension === 'ris') return 'ris';
  // A bibliography in UTF-16 is still one, and its reader says what is wrong with it.
  const text = head.replaceAll('\0', '').replace(/^[\ufeff\ufffd]+/, '');
  return SIGNS.find(
    ([, extensions, fits]) => extensions.split(' ').includes(extension) && fits(text),
  )?.[0];
}
