// A work's identifiers, the works that it points to, and its funders.
import type { Stated } from '../../bibliography/entry.ts';
import { readFunding } from '../../bibliography/sorting/funding.ts';
import type { Values } from '../../bibliography/values.ts';
import { Elements } from '../../formats/dublin-core/elements.ts';
import { readFunding as readGrants } from '../../formats/dublin-core/entries.ts';
import { isWebUrl } from '../../identifiers.ts';
import type { Funding, RelatedWork } from '../../metadata/metadata.ts';
import { WORK_ID } from '../../metadata/syntax.ts';
import { arxivIdIn, doiIn, isbnIn, issnIn, normaliseDoi } from '../../text/find-identifiers.ts';
import type { DocumentType } from '../../vocabulary.ts';

/** For these, the publisher's version is another work. */
const PRECEDING: readonly DocumentType[] = ['preprint', 'thesis', 'report', 'dataset', 'software'];
/** A longer text thanks its funders in sentences, which cannot be taken apart. */
const LONGEST_FUNDER = 160;

export function relationNamed(text: string): RelatedWork['relation'] {
  if (/data(?!cite)/i.test(text)) return 'data';
  if (/software|code/i.test(text)) return 'software';
  return /preprint|arxiv/i.test(text) ? 'preprint' : 'other';
}

/** Empty for what is no DOI, arXiv identifier or web address. */
export function workIdIn(text: string): string {
  const identifier = WORK_ID.tidy?.(text) ?? text;
  return WORK_ID.test(identifier) ? identifier : '';
}

function standardNumber(values: Values, slot: string, numberIn: (text: string) => string): string {
  const isLabelled = (text: string): unknown => text.toLowerCase().includes(slot) && numberIn(text);
  return numberIn(values.first([slot], numberIn) || values.first(['identifier'], isLabelled));
}

/** `isOwn` knows the old repository's addresses, to which nothing here may point. */
export function linksIn(
  values: Values,
  type: DocumentType,
  isOwn: (url: string) => boolean,
): Stated {
  const precedes = PRECEDING.includes(type);
  const same = precedes ? ['identifier'] : ['identifier', 'publishedAs'];
  const written = values.first(['doi'], doiIn) || values.first(same, normaliseDoi);
  const doi = normaliseDoi(written) || doiIn(written);
  const isSameDoi = (text: string): boolean =>
    doi !== '' && normaliseDoi(text).toLowerCase() === doi.toLowerCase();
  const links = values.peek(['identifier', 'publishedAs', 'related']);
  values.take(links.filter(({ value }) => isSameDoi(value)));
  const arxivId = values.first(['arxiv']) || values.first(['identifier'], arxivIdIn);
  const url = values.first(same, (text) => isWebUrl(text) && !isOwn(text) && !normaliseDoi(text));

  const related: RelatedWork[] = [];
  for (const one of values.peek(['publishedAs', 'related'])) {
    const identifier = workIdIn(one.value);
    if (!identifier || one.value === url || isSameDoi(one.value) || isOwn(one.value)) continue;
    const isPublished = one.key === 'publishedAs' && type !== 'dataset' && type !== 'software';
    related.push({ identifier, relation: isPublished ? 'published' : relationNamed(one.name) });
    values.take([one]);
  }
  const [isbn, issn] = [
    standardNumber(values, 'isbn', isbnIn),
    standardNumber(values, 'issn', issnIn),
  ];
  return { doi, arxivId, url, isbn, issn, related };
}

export function fundingIn(values: Values): Funding[] {
  const coded = values
    .peek(['grant', 'funder', 'related'])
    .filter(({ value }) => value.startsWith('info:eu-repo/grantAgreement/'));
  const grants = readGrants(new Elements(values.take(coded).map((text) => ['relation', text])));
  const plain = (slot: string): string[] =>
    values.take(
      values.peek([slot]).filter((one) => {
        const isList = one.value.split(/[;；\n]/).every(({ length }) => length <= LONGEST_FUNDER);
        return isList && !coded.includes(one) && !one.value.includes('@');
      }),
    );
  return [...grants, ...readFunding(plain('funder'), () => plain('grant').join(';'))];
}
