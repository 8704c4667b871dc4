// What one row of the table of fields can say.
import type { DocumentType } from '../vocabulary.ts';

export const DC_ELEMENTS = [
  'title',
  'creator',
  'subject',
  'description',
  'publisher',
  'contributor',
  'date',
  'type',
  'format',
  'identifier',
  'source',
  'language',
  'relation',
  'coverage',
  'rights',
] as const;
export type DcElement = (typeof DC_ELEMENTS)[number];

/** The elements of DataCite that can take any text. */
export const DATACITE_ELEMENTS = [
  'title',
  'subject',
  'contributor',
  'date',
  'alternateIdentifier',
  'description',
  'geoLocationPlace',
  'rights',
] as const;
export type DataciteElement = (typeof DATACITE_ELEMENTS)[number];

/**
 * Where each format holds the value as it stands. A value that needs converting, such as a date or a
 * list of people, has code in that format. Of several names, the first is written and all are read.
 */
export interface Mappings {
  /** Of a spreadsheet, the best first, in small letters and with only their letters and digits. */
  headings?: string;
  /** Without one, the BibTeX field is named by the id in small letters. */
  bibtex?: string;
  /** Without one, the value goes in a note, after the label. */
  ris?: string;
  /** Only variables of the CSL schema are written. Without one, the value goes under `custom`. */
  csl?: string;
  /** The element, and what goes before the value. */
  dc?: readonly [element: DcElement, prefix?: string];
  /** The element, and the value of its type attribute. */
  datacite?: readonly [element: DataciteElement, type?: string];
  /** The tag that Google Scholar reads. Some tags also tell the type of work, so they go by type. */
  meta?: string | Readonly<Partial<Record<DocumentType, string>>>;
  /** The property in schema.org. If that takes a thing: its type, and its property, by default `name`. */
  jsonLd?: readonly [property: string, type?: string, inner?: string];
  /** The field that names the language of its text. */
  writtenIn?: 'language' | 'secondLanguage';
}

type Types = 'all' | readonly DocumentType[];

interface BaseSpec extends Mappings {
  label: string;
  hint?: string;
  /** Stored even when empty, as in release 0.1.0. Any other field is absent then. */
  stored?: true;
  /** The most characters, or for a list the most entries. A line has `LIMITS.line`. */
  limit?: number;
  /** The types of work whose form shows it at once. */
  first?: Types;
  /**
   * Those whose form has it under More details. The others offer to add it. A folded part of an
   * entry shows when its row is opened.
   */
  folded?: Types;
  /** A few characters, so that the form puts three in a row. */
  short?: true;
  /** The part of the search index that has its words, which decides their weight. */
  index?: 'title' | 'creators' | 'subjects' | 'abstract' | 'details';
}

/** How an identifier, date or tag must be written. */
export interface Syntax {
  test: (text: string) => boolean;
  message: string;
  /** Makes the bare form of one that was pasted. Other text comes back as it is. */
  tidy?: (text: string) => string;
  /** Where it leads. */
  link?: (text: string) => string;
}

export interface TextSpec extends BaseSpec {
  kind: 'line' | 'paragraphs';
  syntax?: Syntax;
  needed?: true;
}

export interface ChoiceSpec extends BaseSpec {
  kind: 'choice';
  /** Labels by id. */
  choices: Readonly<Record<string, string>>;
  needed?: true;
}

export type PlainSpec = TextSpec | ChoiceSpec;

export interface WordsSpec extends BaseSpec {
  kind: 'words';
  /** The name of one of them in XML. */
  element: string;
}

export interface EntriesSpec extends BaseSpec {
  kind: 'entries';
  /** What the form calls one of them, as in "Add author". */
  noun: string;
  element: string;
  /** The first part is the entry's text in XML, and the others are its attributes. */
  parts: Readonly<Record<string, PlainSpec>>;
}

export type Spec = PlainSpec | WordsSpec | EntriesSpec;
export type Table = Readonly<Record<string, Spec>>;

type ValueOf<S> = S extends { kind: 'choice'; choices: infer Choices }
  ? (keyof Choices & string) | (S extends { needed: true } ? never : '')
  : S extends { kind: 'words' }
    ? string[]
    : S extends { kind: 'entries'; parts: infer Parts }
      ? ShapeOf<Parts>[]
      : string;

type StoredKeys<T> = { [K in keyof T]: T[K] extends { stored: true } ? K : never }[keyof T];

/** The type of the object that a table describes. */
export type ShapeOf<T> = { [K in StoredKeys<T>]: ValueOf<T[K]> } & {
  [K in Exclude<keyof T, StoredKeys<T>>]?: ValueOf<T[K]>;
};

export function isPlain(spec: Spec): spec is PlainSpec {
  return spec.kind !== 'words' && spec.kind !== 'entries';
}

export function isFor(types: Types | undefined, type: DocumentType): boolean {
  return types === 'all' || (types?.includes(type) ?? false);
}
