import type { Facet } from '../../core/vocabulary.ts';
import type { TextField } from './fields.ts';

/** `relevance` with no text, like `added`, puts the latest arrivals first. */
export const SORTS = ['relevance', 'newest', 'oldest', 'reads', 'added'] as const;
export type Sort = (typeof SORTS)[number];

/**
 * `best` forgives: it completes or corrects a word, and ranks by most words where all find nothing.
 * `typed` does only the last, and only for a question. `all` demands every word.
 */
export const MATCHES = ['best', 'typed', 'all'] as const;

export interface SearchQuery {
  /** Anything that a reader may type; see `parseQuery`. Empty matches all. */
  text: string;
  match?: (typeof MATCHES)[number];
  /** The reader is still typing, so the last word is only a beginning. */
  typing?: boolean;
  /** A hit has one of the given values of each facet. */
  filters?: Partial<Record<Facet, string[]>>;
  /** Inclusive. It counts as a filter on the year facet. `undated` lets records with no date pass. */
  years?: { from?: number; to?: number; undated?: boolean };
  /** Only records whose files can all be downloaded at this moment. */
  readable?: boolean;
  /** Only the community's own papers. */
  local?: boolean;
  /** The ids of records that are neither hits nor counted. */
  except?: number[];
  sort?: Sort;
  offset?: number;
  limit: number;
  /** How many values to count for each facet; none by default. */
  facets?: Partial<Record<Facet, number>>;
  /** Gives facet values in a language's alphabet instead: those from `from` on, less the first `offset`. */
  alphabetical?: { locale: string; from: string; offset: number };
}

export interface FacetCount {
  value: string;
  /** The hits that choosing this value alone in its facet would give. */
  count: number;
  chosen: boolean;
}

export interface Counts {
  /** Records of one work count once, here and in every facet. */
  total: number;
  /** The hits that `readable` would give. */
  readable: number;
  /** The commonest first. Chosen values are always there. */
  facets: Record<Facet, FacetCount[]>;
  /** With `alphabetical`: how many values there are from its `from` on. */
  valueCount?: number;
}

/** Something that hits were found for, to be marked in them. */
export interface Term {
  /** Next to each other and in this order, as `wordsOf` gives them. */
  words: string[];
  /** For a single word: its other forms that records have, and beginnings that stand for it. */
  forms?: string[];
  beginnings?: string[];
  field?: TextField;
}

export interface Correction {
  /** In small letters. */
  typed: string;
  word: string;
}

/** How a query was read, which its page has to say. */
export interface Understanding {
  /** Whether there are hits that lack some of its words. */
  byMostWords: boolean;
  corrections: Correction[];
  terms: Term[];
}
