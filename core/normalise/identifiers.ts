import { isArxivId, isDoi, tidyDoi } from '../identifiers.ts';

function count(text: string, character: string): number {
  return text.split(character).length - 1;
}

/** The DOI if the text is one, bare, labelled or as a doi.org link, and holds nothing else. */
export function normaliseDoi(text: string): string {
  if (!text.includes('10.')) return '';
  const doi = tidyDoi(text.trim().replace(/^(info:doi\/|urn:doi:|doi:? *(?=http))/i, ''));
  return isDoi(doi) ? doi : '';
}

/** The first DOI in running text or in a link, without the punctuation around it. */
export function doiIn(text: string): string {
  const [found = ''] = /\b10\.\d{4,9}(?:\/|%2f)[^\s"，。]{1,300}/i.exec(text) ?? [];
  // In a link, these end the path; in a bare DOI they are as good as unknown.
  const [path = ''] = found.split(/[?#&]/, 1);
  let doi = tidyDoi(`doi.org/${path}`).replace(/[.,;:]+$/, '');
  for (const [open = '', close = ''] of ['<>', '[]', '()']) {
    if (doi.endsWith(close) && count(doi, close) > count(doi, open)) doi = doi.slice(0, -1);
  }
  doi = doi.replace(/\.$/, '');
  return isDoi(doi) ? doi : '';
}

/** The arXiv identifier in a link, a label such as `arXiv:2101.00010`, or one of arXiv's DOIs. */
export function arxivIdIn(text: string): string {
  const pattern =
    /arxiv(?:\.org\/(?:abs|pdf))?[:/. ] ?((?:\d{4}\.\d{4,5}|[a-z.-]{2,20}\/\d{7})(?:v\d+)?)/i;
  const id = pattern.exec(text)?.[1] ?? '';
  return isArxivId(id) ? id : '';
}
