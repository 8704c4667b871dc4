// Finds identifiers in what people and programs write. core/identifiers.ts says what a valid one is.
import { isArxivId, isDoi, isIsbn, isIssn, isRor, tidyIsbn } from '../identifiers.ts';

const DOI_LABEL =
  /^(?:[<([{] ?)?(?:(?:info:|urn:)?doi(?:\.org)?(?: ?[:：] ?(?:\/\/)?|[/ ])?)?(?:(?:https?:\/\/)?(?:[\w-]+\.)?doi\.org\/(?:doi:)?)?(?=10\.)/i;
const DOI_IN_TEXT =
  /(?<![\d.]|\d\/)10\.\d{4,9}(?:\.\d+){0,3}(?:\/|%2f)[^\s"“”，。；）〉》]{1,300}/gi;
const TEX = /\\(?:[_<>%&#]|text[glu]|ensuremath|url|doi|path)|[{$][<>_][}$]|\{10\./;
/** What a publisher's address has after the DOI. */
const PAGE_OF_DOI =
  /(?:\/(?:full|abstract|e?pdf|html|meta|fulltext\.html)|(?:\.full)?\.pdf|\.full|\/)$/i;

function count(text: string, character: string): number {
  return text.split(character).length - 1;
}

/** BibTeX files escape a DOI's `_`, `<` and `>`, or wrap it in `\url`. */
function withoutTex(text: string): string {
  if (!TEX.test(text)) return text;
  return text
    .replace(/\\(?:textless|textgreater|textunderscore)\b ?/g, (command) =>
      command.includes('less') ? '<' : command.includes('greater') ? '>' : '_',
    )
    .replace(/\\(?:ensuremath|url|doi|path)\b|\$(?=\\?[<>_])|(?<=[<>_])\$|\\(?=\W|_)|[{}]/g, '');
}

function unescaped(path: string): string {
  return path.replace(
    /(?:%[\da-f]{2})+/gi,
    (run) => new URLSearchParams(`a=${run}`).get('a') ?? run,
  );
}

/** Without the punctuation of the sentence around it. Brackets that pair up belong to the DOI. */
function withoutPunctuation(text: string): string {
  let doi = text;
  for (let round = 0; round < 6; round++) {
    const open = '<[('.charAt('>])'.indexOf(doi.slice(-1)));
    const isStray = open && count(doi, doi.slice(-1)) > count(doi, open);
    if (!isStray && !/[.,;:。]/.test(doi.slice(-1))) break;
    doi = doi.slice(0, -1);
  }
  return doi;
}

/** The DOI if the text is one, bare, labelled or as a doi.org link, and holds nothing else. */
export function normaliseDoi(written: string): string {
  if (!written.includes('10.')) return '';
  const text = withoutTex(written.trim()).replace(/ \[doi\]$/, '');
  const label = DOI_LABEL.exec(text)?.[0];
  if (label === undefined) return '';
  const rest = text.slice(label.length);
  const isEscaped = /doi\.org/i.test(label) || /^[\d.]+%2f/i.test(rest);
  const doi = withoutPunctuation(isEscaped ? unescaped(rest.replace(/\?\w+=.*/, '')) : rest);
  return isDoi(doi) ? doi : '';
}

/** For a field that is typed in: the bare DOI, or else the text as it is. */
export function tidyDoi(text: string): string {
  return normaliseDoi(text) || text.trim();
}

/** Each DOI in running text or in links, without the punctuation around it. */
function doisIn(written: string): string[] {
  if (!written.includes('10.')) return [];
  const text = withoutTex(written).replaceAll('&lt;', '<').replaceAll('&gt;', '>');
  const found = [...text.matchAll(DOI_IN_TEXT)].map(({ 0: match, index }) => {
    const link = /(?:https?:|www\.)\S*$/.exec(text.slice(Math.max(0, index - 200), index))?.[0];
    // These end the path of a link, or begin a tag. Only a SICI ends in "#".
    const [path = ''] = match.split(/[?&]|(?<!;2-)#|<\/|<br|;(?=10\.\d{4}|https?:)/, 1);
    const doi = withoutPunctuation(unescaped(path));
    return link && !link.includes('doi.org/') ? doi.replace(PAGE_OF_DOI, '') : doi;
  });
  return [...new Set(found)].filter(isDoi);
}

export function doiIn(text: string): string {
  return doisIn(text)[0] ?? '';
}

/** The arXiv identifier in a link, a label such as `arXiv:2101.00010`, or one of arXiv's DOIs. */
export function arxivIdIn(text: string): string {
  const pattern =
    /arxiv(?:\.org\/(?:abs|pdf))? ?[:/. ] ?((?:\d{4}\.\d{4,5}|[a-z.-]{2,20}\/\d{7})(?:v\d+)?)/i;
  const id = pattern.exec(text)?.[1] ?? '';
  return isArxivId(id) ? id : '';
}

/** The first ISBN whose check digit is right. */
export function isbnIn(text: string): string {
  const pattern = /(?<![\w./-])(?:97[89][ \p{Pd}]?)?(?:\d[ \p{Pd}]?){9}[\dX](?![\w-])/giu;
  return (
    text
      .replace(/isbn(?:-1[03])?/gi, ' ')
      .match(pattern)
      ?.map(tidyIsbn)
      .find(isIsbn) ?? ''
  );
}

/** The first ISSN whose check digit is right. */
export function issnIn(text: string): string {
  const found = text
    .replace(/issn/gi, ' ')
    .matchAll(/(?<![\w./-])(\d{4})\p{Pd}?(\d{3}[\dX])(?![\w-])/giu);
  return [...found].map(([, a, b]) => `${a}-${b}`.toUpperCase()).find(isIssn) ?? '';
}

export function rorIn(text: string): string {
  return (
    text
      .toLowerCase()
      .match(/(?<=ror\.org\/|\bror:? ?|^)0\w{8}\b/g)
      ?.find(isRor) ?? ''
  );
}

/** A ROR id, or a DOI of Crossref's Funder Registry. */
export function funderIdIn(text: string): string {
  return rorIn(text) || (/\b10\.13039\/\d+/.exec(text)?.[0] ?? '');
}

/** The link for a handle that is written as `hdl:1902.29/10000`. */
export function handleLink(text: string): string {
  const handle =
    /^(?:(?:urn:)?(?:hdl|handle): ?|info:hdl\/|hdl\.handle\.net\/)(\d[\w.]*\/\S+)$/i.exec(text);
  return handle ? `https://hdl.handle.net/${handle[1]}` : '';
}
