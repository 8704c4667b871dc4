import type { Database } from '../../catalogue/database.ts';
import type { Records } from '../../catalogue/records.ts';
import { valuesOfAll } from '../facets/rows.ts';
import type { FacetTable } from '../facets/table.ts';
import { bestOf } from '../ordering.ts';
import type { SearchQuery, Understanding } from '../query.ts';
import { parseQuery } from '../syntax/parser.ts';
import type { Leaf } from '../syntax/tree.ts';
import { titleNumber } from '../../catalogue/words.ts';
import { documentReader, type ReadDocuments } from './documents.ts';
import { OccurrenceReader } from './occurrences.ts';
import { type Postings, PostingsReader, type Sources } from './postings.ts';
import { readingOf } from './reading.ts';
import { reranked } from './reranking.ts';
import { phraseIn, type WordIndex } from './word-index.ts';

/** Every match has a score. So many of the best are then read, and ordered by more than that. */
const REREAD = 40;
const MAX_TITLED = 100;

export interface Matches extends Understanding {
  ids: Int32Array;
  /** The best of some of the matches, in order: at least `count`, if there are so many. */
  ranked(among: Int32Array, count: number): number[];
}

function inOneLine(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Matches and ranks text. Filters and facets are applied to its matches afterwards. */
export class EmbeddedSearch {
  readonly #database: Database;
  readonly #index: WordIndex;
  readonly #table: FacetTable;
  readonly #records: Records;
  readonly #reader: PostingsReader;

  constructor(database: Database, index: WordIndex, table: FacetTable, records: Records) {
    this.#database = database;
    this.#index = index;
    this.#table = table;
    this.#records = records;
    this.#reader = new PostingsReader(table);
  }

  /** `advice` are Meilisearch's best hits. Only those that match here as well can be among the hits. */
  match(asked: SearchQuery, advice: number[]): Matches {
    const [index, table, query] = [this.#index, this.#table, parseQuery(asked.text)];
    const [documents, postingsOf] = [documentReader(this.#records), this.#postingsOnce()];
    const titled = this.#titled(asked.text, query.fixed.length > 0, documents);
    // Whoever gives a whole title wants that record, and not all that share a word with it.
    const strictly: SearchQuery = titled.length > 0 ? { ...asked, match: 'all' } : asked;
    const reading = readingOf(query, strictly, { index, table, postingsOf, documents, advice });
    const { evaluation, matches, byMostWords, corrections } = reading;
    const identified = query.free.flatMap((leaf) =>
      leaf.kind === 'identifier' ? [...postingsOf(leaf).ids] : [],
    );
    const unmatched = titled.filter((id) => !matches.includes(id));
    return {
      ids: unmatched.length > 0 ? Int32Array.from([...matches, ...unmatched]) : matches,
      byMostWords,
      corrections,
      terms: [...new Set(evaluation.leaves.map(postingsOf))].map(({ term }) => term),
      ranked: (among, count) => {
        const passes = new Uint8Array(table.size);
        for (let at = 0; at < among.length; at++) passes[among[at] ?? 0] = 1;
        const passing = (ids: number[]): number[] => ids.filter((id) => passes[id]);
        const best = bestOf(among, evaluation.scores, Math.max(count, REREAD));
        const first = table.onePerWork([...best.slice(0, REREAD), ...passing(advice)], Infinity);
        const again = reranked(documents(first), reading, asked.text, advice);
        return [...passing([...titled, ...identified]), ...again, ...best];
      },
    };
  }

  #postingsOnce(): (leaf: Leaf) => Postings {
    const read = new Map<string, Postings>();
    const sources: Sources = {
      occurrences: new OccurrenceReader(this.#database, this.#table.size),
      authorsWith: (words) => {
        const match = words.map((word) => phraseIn([word], ['creators'])).join(' AND ');
        return valuesOfAll(this.#database, this.#index.matching(match), 'author');
      },
    };
    return (leaf) => {
      const key = JSON.stringify(leaf, (_, value: unknown) => value || undefined);
      const postings = read.get(key) ?? this.#reader.read(leaf, sources);
      read.set(key, postings);
      return postings;
    };
  }

  /** Text that may be an operator must be in the title as it stands: "a -b" is not the title "A: b". */
  #titled(text: string, literally: boolean, documents: ReadDocuments): number[] {
    const [wanted, { title, size }] = [titleNumber(text), this.#table];
    const ids: number[] = [];
    for (let id = size - 1; wanted && id > 0 && ids.length < MAX_TITLED; id--) {
      if (title[id] === wanted) ids.push(id);
    }
    if (!literally) return ids;
    const isWhole = (heading: string): boolean =>
      (inOneLine(heading) === inOneLine(text) && !/\b(AND|OR|NOT)\b/.test(text)) ||
      heading.trim() === text.trim();
    return documents(ids).flatMap(({ id, heading }) => (isWhole(heading) ? [id] : []));
  }
}
