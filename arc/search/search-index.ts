export interface SearchDocument {
  /** The record's id in the catalogue. */
  id: number;
  /** Records of one work make one hit. */
  work: number;
  title: string;
  creators: string[];
  subjects: string[];
  abstract: string;
  /** Venue, publisher, identifiers and year. */
  details: string[];
  /** From cached PDFs. */
  text: string;
}

export interface SearchQuery {
  /** Every word must match, and words in double quotes must match as a phrase. Empty matches all. */
  text: string;
  offset: number;
  limit: number;
}

export interface SearchResult {
  total: number;
  /** Best first; for an empty query, newest first. */
  ids: number[];
}

export interface SearchIndex {
  readonly engine: 'meilisearch' | 'embedded';
  search(query: SearchQuery): Promise<SearchResult>;
}
