// From an entry's tags, cells or elements to what it states, by the layout of its format.
import { isArxivId } from '../../identifiers.ts';
import { PLAIN_SPECS, type PlainField } from '../../metadata/metadata.ts';
import { arxivIdIn, isbnIn, issnIn, normaliseDoi } from '../../text/find-identifiers.ts';
import { withoutMarkup } from '../../normalise/text.ts';
import { firstType } from '../../normalise/type.ts';
import type { DocumentType } from '../../vocabulary.ts';
import { splitKeywords, type Stated } from '../entry.ts';
import { degreeIn, given } from '../understand.ts';
import type { Values } from '../values.ts';
import { readFunding } from './funding.ts';
import type { Layout } from './layout.ts';
import { type Naming, peopleOf } from './people.ts';

/** The databases' own words for types of work. */
const TYPE_WORDS: [RegExp, DocumentType][] = [
  [/^book, (section|chapter)|reference ?work ?entry/i, 'bookPart'],
  [/magazine|newspaper|^j$|^erratum$|^article; (?!book)|报纸|辑刊/i, 'article'],
  [/^unpublished/i, 'preprint'],
  [/^(硕士|博士|phd$|master'?s?$)/i, 'thesis'],
];

/** Spreadsheets turn the pages "1-12" into a day. */
const isNoDay = (text: string): boolean => !/^\d{4}-\d\d-\d\d$/.test(text);

/** Of several values, these fields take the first that fits. The others are left out. */
const FITS: Partial<Record<PlainField, (text: string) => unknown>> = {
  title: () => true,
  url: (text) => !text.startsWith('<Go to'),
  arxivId: (text) => arxivIdIn(text) || isArxivId(text),
  volume: isNoDay,
  issue: isNoDay,
  pages: isNoDay,
};

function typeTerm(text: string): string {
  return TYPE_WORDS.find(([words]) => words.test(text))?.[1] ?? text;
}

/** CNKI has marks of its own for a line's end and for the start of a text. */
function plainText(text: string): string {
  return withoutMarkup(text.replace(/^(Abstract\(#br\)|<正>)/, '').replaceAll('(#br)', '\n\n'));
}

function textsOf(values: Values, layout: Layout): Stated {
  const texts: Record<string, string> = {};
  for (const [field, spec] of PLAIN_SPECS) {
    const text = field === 'type' ? '' : values.first(layout[field], FITS[field] ?? given);
    if (text) texts[field] = spec.kind === 'choice' || spec.syntax ? text : plainText(text);
  }
  return texts;
}

function addDate(stated: Stated, values: Values, layout: Layout): void {
  const year = (stated.year = values.first(layout.year, given));
  const month = !stated.date && values.first(layout.month, (text) => year || /\d{4}/.test(text));
  if (!month) return;
  const day = values.first(layout.day);
  // RefWorks has a month, a month and a day, or a whole date in one field.
  if (/\d{4}/.test(month)) stated.date = month;
  else
    stated.date = /^[\d/-]+$/.test(month) ? `${year}-${month}-${day}` : `${day} ${month} ${year}`;
}

function addNumbers(stated: Stated, values: Values, layout: Layout, type: DocumentType): void {
  stated[type === 'report' ? 'reportNumber' : 'issue'] ||= values.first(layout.number, isNoDay);
  stated.lastPage = values.first(layout.lastPage, isNoDay);
  // RefWorks gives a whole range as the "other pages".
  stated.pages ||= stated.lastPage;
  const cited = /\d{4}[^;.]{0,30};([^(:.]+)?(?:\(([^)]+)\))?(?::([^.]+))?\./;
  const [, volume, issue, pages] =
    cited.exec(values.first(layout.citation, (text) => cited.test(text))) ?? [];
  stated.volume ||= volume;
  stated.issue ||= issue;
  stated.pages ||= pages;
  stated.issn ||= values.first(layout.standardNumber, issnIn);
  stated.isbn ||= values.first(layout.standardNumber, isbnIn);
  // Reference managers keep a report's number in their field for the ISBN.
  const isOwnNumber = (text: string): boolean => !issnIn(text) && !isbnIn(text);
  if (type === 'report') stated.reportNumber ||= values.first(layout.standardNumber, isOwnNumber);
  const doi = normaliseDoi(stated.doi ?? '');
  const other = values.first(layout.maybeDoi, (text) =>
    stated.doi ? doi && normaliseDoi(text) === doi : normaliseDoi(text),
  );
  stated.doi ||= normaliseDoi(other);
}

/** Reference managers have no fields for these, so they use the publisher's and the volume's. */
function addThesis(stated: Stated, values: Values, layout: Layout, types: string[]): void {
  if (!stated.institution) [stated.institution, stated.publisher] = [stated.publisher, ''];
  const inVolume = degreeIn(stated.volume ?? '');
  if (inVolume) stated.volume = '';
  const said = [...types, values.first(layout.maybeDegree, degreeIn)];
  stated.degree ||= said.map(degreeIn).find(Boolean) ?? inVolume;
}

function subjectsOf(values: Values, layout: Layout, naming: Naming): string[] {
  const keywords = values.all(layout.subjects);
  // MEDLINE stars the main ones of its terms.
  const terms = (): string[] =>
    values.best(layout.indexTerms).map((term) => term.replaceAll('*', ''));
  const texts = (keywords.length > 0 ? keywords : terms()).map(withoutMarkup);
  if (naming !== 'single') return texts.flatMap((text) => splitKeywords(text.replaceAll('|', ';')));
  return texts.length === 1 ? texts.join('').split(/[;；]/) : texts;
}

/** `naming` also tells whether a comma may separate keywords, which in a single value it does not. */
export function sortValues(values: Values, layout: Layout, naming: Naming): Stated {
  const written = values.take(values.peek(layout.type).filter(({ value }) => !normaliseDoi(value)));
  const types = written.map(typeTerm);
  const type = firstType(types);
  const stated = Object.assign(textsOf(values, layout), peopleOf(values, layout, type, naming));
  const subtitle = plainText(values.first(layout.subtitle));
  if (subtitle) stated.title = [stated.title, subtitle].filter(Boolean).join(': ');
  if (stated.conference)
    stated.conference = [stated.conference, ...values.all(layout.conferenceDetails)].join(', ');
  if (stated.secondTitle === stated.title) stated.secondTitle = '';
  if (stated.secondAbstract === stated.abstract) stated.secondAbstract = '';
  addDate(stated, values, layout);
  addNumbers(stated, values, layout, type);
  if (type === 'thesis') addThesis(stated, values, layout, written);
  stated.types = stated.degree && types.length === 0 ? ['thesis'] : types;
  stated.subjects = subjectsOf(values, layout, naming);
  stated.funding = readFunding(values.best(layout.funding), () => values.first(layout.grants));
  stated.related = values
    .all(layout.related)
    .flatMap((text) => text.split(/;?\s+|\|/))
    .map((identifier) => ({ identifier, relation: 'other' }));
  stated.fileNames = values.all(layout.fileName);
  stated.embargoes = values.all(layout.embargo);
  values.all(layout.restriction);
  return stated;
}

/** Once nothing more will be taken from the values. */
export function withRest(stated: Stated, values: Values): Stated {
  return Object.assign(stated, { leftOut: values.rest(), carried: values.taken() });
}
