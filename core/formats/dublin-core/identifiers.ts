// The identifiers of a record, told from those of the works that it points to.
import { doiUrl, isWebUrl } from '../../identifiers.ts';
import type { Metadata } from '../../metadata/metadata.ts';
import * as find from '../../text/find-identifiers.ts';
import type { DocumentType } from '../../vocabulary.ts';
import type { Elements } from './elements.ts';

/** OpenAIRE's way to give, in `dc:relation`, another identifier of the same work. */
const SAME_WORK = 'info:eu-repo/semantics/altIdentifier/';
/** An address whose path has an extension, and not that of a page. */
const FILE =
  /^https?:\/\/[^/]+\/[^?]*\.(?![sx]?html?|php|aspx?|jsp|cgi|cfm)[a-z][a-z\d]{1,3}(\?|$)/i;
const EPRINTS_PAGE = /^https?:\/\/[^/]+\/(?:id\/eprint\/)?\d+\/$/;
/** For these, a DOI in `dc:relation` is that of a paper that they serve, contain or became. */
const POINT_ELSEWHERE: readonly DocumentType[] = [
  'dataset',
  'software',
  'thesis',
  'preprint',
  'lecture',
];
/** Zenodo, Dryad, figshare, Dataverse, PANGAEA, Mendeley Data, and the Funder Registry. */
const DATA_OR_FUNDER = /^10\.(?:5281|5061|6084|7910|1594|17632|13039)\//;
/** Without a label or hyphens, one number in eleven passes for an ISSN or ISBN. */
const STANDARD_NUMBER =
  /^(?:(?:urn:|[ep]-?)?is[sb]n|info:eu-repo\S+\/[ep]?is[sb]n\/|97[89]|\d+-[\dx-]+(?: \(|$))/i;

function ifSameWork(read: (text: string) => string): (text: string) => string {
  return (text) => (text.startsWith(SAME_WORK) ? read(text.slice(SAME_WORK.length)) : '');
}

/** A DOI that stands alone or in a link. One inside a reference is the cited work's. */
function standingDoi(text: string): string {
  const doi = find.normaliseDoi(text) || (isWebUrl(text) ? find.doiIn(text) : '');
  return DATA_OR_FUNDER.test(doi) ? '' : doi;
}

/** EPrints and DSpace put a paper's DOI in `dc:relation`. Several there are its references. */
function doiInRelations(elements: Elements): string {
  const dois = elements.texts('relation').map((text) => standingDoi(text).toLowerCase());
  return new Set(dois.filter(Boolean)).size === 1 ? elements.first(['relation'], standingDoi) : '';
}

export function readDoi(elements: Elements, citation: string, type: DocumentType): string {
  const doi =
    elements.first(['identifier', 'doi'], find.normaliseDoi) ||
    elements.first(['relation'], ifSameWork(find.doiIn)) ||
    find.doiIn(citation) ||
    (POINT_ELSEWHERE.includes(type) ? '' : doiInRelations(elements)) ||
    elements.first(['source'], (text) =>
      POINT_ELSEWHERE.includes(type) ? '' : find.normaliseDoi(text),
    );
  if (doi) elements.first(['relation'], (text) => (text.endsWith(doi) ? doi : ''));
  return doi;
}

export function readArxivId(elements: Elements): string {
  return (
    elements.first(['identifier'], find.arxivIdIn) ||
    elements.first(['relation'], ifSameWork(find.arxivIdIn))
  );
}

/** EPrints gives its files as identifiers, and their page as a relation. */
export function readLandingPage(elements: Elements, doi: string): string {
  const identifiers = elements.texts('identifier');
  const links = identifiers.filter(isWebUrl);
  const isAbove = (link: string): boolean =>
    isWebUrl(link) &&
    !find.normaliseDoi(link) &&
    new URL(link).pathname !== '/' &&
    (EPRINTS_PAGE.test(link) || identifiers.some((text) => text.includes(link)));
  const page =
    links.find((link) => !FILE.test(link) && !find.normaliseDoi(link)) ??
    elements.texts('relation').slice(0, 20).find(isAbove) ??
    (elements.first(['identifier'], find.handleLink) || (doi ? doiUrl(doi) : (links[0] ?? '')));
  elements.first(['identifier', 'relation'], (text) => (text === page ? text : ''));
  return page;
}

export function readStandardNumbers(
  elements: Elements,
  citation: string,
): Pick<Metadata, 'isbn' | 'issn'> {
  const numbers = elements
    .among(['issn', 'eissn', 'isbn', 'identifier', 'source', 'relation'])
    .filter(({ text }) => text.length < 100 && STANDARD_NUMBER.test(text));
  const read = (label: string, numberIn: (text: string) => string): string => {
    for (const element of numbers) {
      const number = numberIn(element.text.slice(element.text.lastIndexOf('/') + 1));
      element.used ||= number !== '';
      if (number) return number;
    }
    return citation.includes(label) ? numberIn(citation.slice(citation.indexOf(label))) : '';
  };
  return { isbn: read('ISBN', find.isbnIn), issn: read('ISSN', find.issnIn) };
}
