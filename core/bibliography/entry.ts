import {
  blankMetadata,
  type Metadata,
  type Person,
  PLAIN_SPECS,
  type PlainField,
} from '../metadata/metadata.ts';
import { isAmbiguousDate, normaliseDate } from '../normalise/date.ts';
import { arxivIdIn, normaliseDoi } from '../text/find-identifiers.ts';
import { fitMetadata } from '../normalise/metadata.ts';
import { firstType } from '../normalise/type.ts';
import { quoted, type Reason } from './remarks.ts';
import { restrictionIn, speaksOfAccess } from './restriction.ts';
import { given, understandLists, understandValue } from './understand.ts';
import type { NamedValue } from './values.ts';

export type { NamedValue };

export interface Description {
  metadata: Metadata;
  notes: Reason[];
  /** The day until which the source keeps the entry's files closed, if it does. */
  embargo: string;
  /** The paths of attachments, as the reference manager knew them. */
  fileNames: string[];
  leftOut: NamedValue[];
}

/** What a format's reader yields for each entry, with the offset at which it starts in the text. */
export type Found = (Description | Reason) & { offset: number };

type Texts = Record<Exclude<PlainField, 'type'> | 'year' | 'lastPage', string>;

/**
 * An entry's plain text, sorted into our fields but not yet understood. A choice may be given by
 * its id or its label, and an identifier as people paste it.
 */
export interface Stated extends Partial<Texts>, Partial<Omit<Metadata, PlainField>> {
  /** The most telling first. */
  types?: string[];
  /** Lists of names that could as well name other people than those read from them. */
  ambiguousNames?: string[];
  /** The values of fields for an embargo's end, and of those for access besides `licence`. */
  embargoes?: string[];
  access?: string[];
  fileNames?: string[];
  /** All else that the entry has. Restrictions and a community's own fields are sought here too. */
  leftOut?: NamedValue[];
  /** What went to a field. A column on access restricts wherever it is mapped. */
  carried?: NamedValue[];
}

const MORE_AUTHORS = /^(others|et\.? al\.?|\.{3}|…|等)$/i;

/** Databases give the year apart from "SEP 22", or beside the day on which they added the entry. */
function writtenDate(date: string, written: string, notes: Reason[]): string {
  const year = date && written && normaliseDate(written).slice(0, 4);
  if (!year || date.startsWith(year)) return date || written;
  const full = !normaliseDate(date) && /\p{L}/u.test(date) ? `${date} ${year}` : date;
  const read = normaliseDate(full);
  if (!read || read.startsWith(year)) return full;
  // An issue often follows in the year after its articles went online.
  const isIssue = Number(read.slice(0, 4)) === Number(year) + 1;
  const [kept, other] = isIssue ? [read, year] : [normaliseDate(written), read];
  notes.push({ reason: 'two-dates', kept, other });
  return kept;
}

function pageRange(first: string, last: string): string {
  const range = first.replace(/ ?\p{Pd}+ ?/gu, '-');
  return range && last && last !== range && !range.includes('-') ? `${range}-${last}` : range;
}

function isNamed({ name }: Person): boolean {
  return !MORE_AUTHORS.test(name.trim());
}

/** Keywords in one field. Where there are semicolons, commas belong to the keywords. */
export function splitKeywords(text: string): string[] {
  return text.split(/[;；\n]/.test(text) ? /[;；\n]/ : /[,，]/);
}

function understandTexts(stated: Stated, notes: Reason[]): Partial<Metadata> {
  const date = writtenDate(given(stated.date), given(stated.year), notes);
  if (isAmbiguousDate(date)) notes.push({ reason: 'ambiguous-date', value: date });
  const written: Partial<Record<PlainField, string>> = {
    date,
    pages: pageRange(given(stated.pages), given(stated.lastPage)),
    // Both are settled once the other fields are known.
    type: '',
    arxivId: '',
  };
  const texts: Record<string, string> = {};
  for (const [field, spec] of PLAIN_SPECS) {
    const raw = written[field] ?? stated[field as keyof Texts] ?? '';
    // A work may well be called "None".
    const text = field === 'title' ? raw : given(raw);
    const value = text && understandValue(field, spec, text, notes);
    if (value) texts[field] = value;
  }
  return texts;
}

/** Turns what an entry states into a valid description, with a note on all that was left out. */
export function describe(stated: Stated): Description {
  const { types = [], creators = [], contributors = [], extra = {} } = stated;
  const leftOut = (stated.leftOut ?? []).filter(({ value }) => given(value) !== '');
  const { embargo, notes } = restrictionIn(
    [...(stated.leftOut ?? []), ...(stated.carried ?? []).filter(speaksOfAccess)],
    stated.embargoes,
    [stated.licence ?? '', ...(stated.access ?? [])],
  );
  const read: Metadata = Object.assign(blankMetadata(), understandTexts(stated, notes));
  if (!creators.every(isNamed)) notes.push({ reason: 'more-authors' });
  for (const value of stated.ambiguousNames ?? []) {
    notes.push({ reason: 'ambiguous-names', value: quoted(value) });
  }
  const people = { creators: creators.filter(isNamed), contributors: contributors.filter(isNamed) };
  Object.assign(read, understandLists(Object.assign({}, stated, people), notes));

  read.type = read.venue && types.every((type) => type === '') ? 'article' : firstType(types);
  read.date ||= normaliseDate(stated.year ?? '');
  read.doi ||= normaliseDoi(read.url);
  const arxiv = given(stated.arxivId);
  const places = [arxiv, `arXiv:${arxiv}`, read.url, read.doi, read.venue];
  read.arxivId = places.map(arxivIdIn).find(Boolean) ?? '';
  if (Object.keys(extra).length > 0) read.extra = extra;

  const { metadata, shortened } = fitMetadata(read);
  for (const field of shortened) notes.push({ reason: 'shortened', field });
  const fileNames = (stated.fileNames ?? []).map((name) => name.trim()).filter(Boolean);
  return { metadata, notes, embargo, fileNames, leftOut };
}
