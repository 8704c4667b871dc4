import type { Facet } from '../../core/vocabulary.ts';

/** `relevance` with no text, like `added`, puts the latest arrivals first. */
export const SORTS = ['relevance', 'newest', 'oldest', 'reads', 'added'] as const;
export type Sort = (typeof SORTS)[number];

export interface SearchQuery {
  /** Anything that a reader may type; see `termsOf`. Empty matches all. */
  text: string;
  /** A hit has one of the given values of each facet. */
  filters?: Partial<Record<Facet, string[]>>;
  /** Inclusive. It counts as a filter on the year facet. */
  years?: { from?: number; to?: number };
  /** Only records whose files can all be downloaded at this moment. */
  readable?: boolean;
  /** Only the community's own papers. */
  local?: boolean;
  sort?: Sort;
  offset?: number;
  limit: number;
  /** How many values to count for each facet; none by default. */
  facets?: Partial<Record<Facet, number>>;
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
}

/** The archivelets that are online, each with the published files that its device lacks. */
export type Online = Map<string, ReadonlySet<string>>;
