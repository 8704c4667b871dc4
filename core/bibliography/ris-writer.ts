import {
  type Contributor,
  type Metadata,
  type Person,
  type PlainField,
  PLAIN_SPECS,
} from '../metadata/metadata.ts';
import { oneLine } from '../normalise/text.ts';
import type { DocumentType } from '../vocabulary.ts';
import { type Citable, isIssuedByInstitution, namesIn, thesisGenre } from './citable.ts';
import { contributorNote, writeNotes, writeRisName } from './ris-notes.ts';

type Tags = [tag: string, value: string | undefined][];

const TYPES: Record<DocumentType, string> = {
  article: 'JOUR',
  preprint: 'UNPB',
  conferenceObject: 'CPAPER',
  book: 'BOOK',
  bookPart: 'CHAP',
  thesis: 'THES',
  report: 'RPRT',
  lecture: 'SLIDE',
  dataset: 'DATA',
  software: 'COMP',
  other: 'GEN',
};

/** Where Zotero looks for the number of a report, or of a volume in its series. */
const NUMBER_TAGS: Partial<Record<DocumentType, string>> = {
  report: 'SN',
  book: 'M1',
  bookPart: 'SV',
};

/** What A2 to A4 mean depends on the type of work. */
function tagOfRole({ role }: Contributor, type: DocumentType): string | undefined {
  if (role === 'supervisor') return type === 'thesis' ? 'A3' : undefined;
  if (role === 'translator') return type === 'conferenceObject' ? undefined : 'A4';
  if (role !== 'editor' || type === 'thesis') return undefined;
  return type === 'book' ? 'A3' : 'A2';
}

/** The fields whose value needs converting, or whose tag depends on the type of work. */
function converted(metadata: Metadata): Partial<Record<PlainField, Tags>> {
  const { type, date, pages, arxivId, venue, conference, institution, publisher } = metadata;
  const [, firstPage = pages, lastPage] = /^(\w+)[-–](\w+)$/.exec(pages) ?? [];
  const numberTag = NUMBER_TAGS[type];
  return {
    type: [],
    date: [
      ['PY', date.slice(0, 4)],
      ['DA', date.length > 4 ? [...date.split('-'), '', ''].slice(0, 4).join('/') : ''],
    ],
    pages: [
      ['SP', firstPage],
      ['EP', lastPage],
    ],
    arxivId: [['AN', arxivId && `arXiv:${arxivId}`]],
    // Zotero takes a report's SN for its number.
    ...(type !== 'report' && { isbn: [['SN', metadata.isbn]], issn: [['SN', metadata.issn]] }),
    ...(numberTag && { reportNumber: [[numberTag, metadata.reportNumber]] }),
    ...(type === 'thesis' && { degree: [['M3', thesisGenre(metadata)]] }),
    ...(isIssuedByInstitution(metadata) && {
      institution: [['PB', institution || publisher]],
      publisher: [],
    }),
    ...(type === 'conferenceObject' &&
      conference && { conference: [['T2', conference]], venue: [['C3', venue]] }),
  };
}

/** The fields whose tag could as well hold another, so that a note must say which is which. */
function inSharedTags(metadata: Metadata): PlainField[] {
  const { type, publisher, venue, conference } = metadata;
  if (isIssuedByInstitution(metadata)) return publisher ? ['institution', 'publisher'] : [];
  const isUnclear = type === 'conferenceObject' && conference && (!venue || venue === conference);
  return isUnclear ? ['conference', 'venue'] : [];
}

/** As Web of Science writes them. A name with one of the list's own marks could pass for another. */
function orcidList(creators: Person[]): string {
  const known = creators.filter(({ name, orcid }) => orcid && !/[;/]/.test(name));
  return known.map(({ name, orcid }) => `${name}/${orcid}`).join('; ');
}

/** RIS has no escapes, so every value goes on one line, where it cannot be taken for a tag. */
export function writeRis(record: Citable, key: string): string {
  const { type, creators, contributors = [], subjects } = record;
  const special = converted(record);
  const untagged = PLAIN_SPECS.flatMap(([field, { ris }]) => (ris || special[field] ? [] : field));
  const tags: Tags = [
    ['TY', TYPES[type]],
    ['ID', key],
  ];
  const add = (tag: string | undefined, values: string[]): void => {
    if (tag) for (const value of values) tags.push([tag, value]);
  };
  add('AU', creators.map(writeRisName));
  for (const person of contributors) add(tagOfRole(person, type), [writeRisName(person)]);
  add('AD', [...new Set(creators.map(({ affiliation }) => affiliation))]);
  add('AI', [orcidList(creators)]);
  for (const [field, spec] of PLAIN_SPECS) {
    const own = special[field];
    if (own) tags.push(...own);
    else add(namesIn(spec.ris)[0], [record[field] ?? '']);
  }
  // A sole keyword is taken for a list, and split at its semicolons.
  add(
    'KW',
    subjects.length === 1 && /[;；]/.test(subjects.join(''))
      ? [...subjects, ...subjects]
      : subjects,
  );
  add('N1', contributors.filter((person) => !tagOfRole(person, type)).map(contributorNote));
  add('N1', writeNotes(record, [...untagged, ...inSharedTags(record)]));
  const lines = tags.flatMap(([tag, value = '']) =>
    oneLine(value) ? `${tag}  - ${oneLine(value)}\r\n` : [],
  );
  return `${lines.join('')}ER  - \r\n`;
}
