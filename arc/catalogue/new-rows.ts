// A large harvest brings new records by the thousand, and one thread stores them all. So their rows are
// worked out beforehand, by the thread that reads their page. They are lists, which pass between threads
// far quicker than objects do.
import type { DocumentType } from '../../core/vocabulary.ts';

/** What the embedded index holds for a record, less its id. */
export type IndexRows = [words: string[], facets: unknown[], authorships: string[][]];

/** A record's rows in `work_keys`. */
export type WorkKeys = [origin: number, ...joining: number[]];

/** How a repository's record is stored if it is new, listed and a hit by itself. */
export type NewRows = [
  identifier: string,
  type: DocumentType,
  work: number,
  keys: WorkKeys,
  index: IndexRows,
];
