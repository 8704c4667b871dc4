import { LRUCache } from 'lru-cache';
import type { Database } from '../catalogue/database.ts';
import { Records } from '../catalogue/records.ts';
import { UsageTables } from '../usage/tables.ts';
import { EmbeddedSearch } from './embedded/embedded-search.ts';
import { OverBudget } from './embedded/fts5/segments.ts';
import { relatedTo } from './embedded/related.ts';
import { WordIndex } from './embedded/word-index.ts';
import { choiceOf } from './facets/choice.ts';
import { Counter } from './facets/counting.ts';
import { FacetLists } from './facets/lists.ts';
import { FacetTable } from './facets/table.ts';
import { bestOf } from './ordering.ts';
import type { Counts, SearchQuery, Sort, Understanding } from './query.ts';

export interface PresenceNews {
  /** Counts from 1, which starts afresh with everyone who is online. */
  serial: number;
  /** For each archivelet that has changed: the files that its device lacks, or null if offline. */
  changes: [source: string, missing: ReadonlySet<string> | null][];
}

type Found = Counts & Understanding & { ids: number[] };
export type Answer = Found | 'missed news' | 'too broad';

export interface FindTask {
  query: SearchQuery;
  presence: PresenceNews;
  /** Meilisearch's best hits, if it was asked. */
  advice: number[];
  /** The record whose former address or handle the text is. It is then the only match. */
  addressed?: number;
}

export interface RelatedTask {
  id: number;
  title: string;
  limit: number;
}

/** Answers queries from the catalogue, which it only reads. It runs on a thread of its own. */
export class SearchService {
  readonly #database: Database;
  readonly #table = new FacetTable();
  readonly #counter = new Counter(this.#table);
  readonly #lists: FacetLists;
  readonly #index: WordIndex;
  readonly #embedded: EmbeddedSearch;
  /** Answers to queries without text, such as the home page's, under the state that they are of. */
  readonly #browsed = new LRUCache<string, Found>({ max: 50 });
  #serial = 0;

  constructor(database: Database) {
    this.#database = database;
    this.#index = new WordIndex(database);
    this.#lists = new FacetLists(database, this.#table, this.#counter);
    this.#embedded = new EmbeddedSearch(database, this.#index, this.#table, new Records(database));
    this.#upToDate(() => undefined);
  }

  find(task: FindTask): Answer {
    const { presence } = task;
    const { readable } = this.#table;
    if (presence.serial === 1) readable.setAllOffline();
    else if (presence.serial !== this.#serial + 1) return 'missed news';
    this.#serial = presence.serial;
    for (const [source, missing] of presence.changes) readable.setPresence(source, missing);
    try {
      return this.#upToDate(() => this.#answerOnce(task));
    } catch (error) {
      if (error instanceof OverBudget) return 'too broad';
      throw error;
    }
  }

  related({ id, title, limit }: RelatedTask): number[] {
    const close = this.#upToDate(() => relatedTo(title, this.#index, this.#table.count));
    return this.#table.onePerWork([id, ...close], limit + 1).filter((other) => other !== id);
  }

  /** The table, the index and the records are all of one moment while it works. */
  #upToDate<T>(work: () => T): T {
    return this.#database.snapshot(() => {
      this.#table.follow(this.#database);
      return work();
    });
  }

  /** Equal for as long as a query has the same answer. */
  #stateOf(query: SearchQuery): string {
    return `${this.#table.serial} ${this.#table.readable.changes} ${JSON.stringify(query)}`;
  }

  #answerOnce(task: FindTask): Found {
    const { query, addressed } = task;
    // Reads are counted without any change to a record.
    if (query.text !== '' || query.sort === 'reads' || addressed) return this.#answer(task);
    const key = this.#stateOf(query);
    const found = this.#browsed.get(key) ?? this.#answer(task);
    this.#browsed.set(key, found);
    return found;
  }

  #answer({ query, advice, addressed }: FindTask): Found {
    const { text, sort = 'relevance', offset = 0, limit, alphabetical } = query;
    const table = this.#table;
    const isText = text.trim() !== '' && addressed === undefined;
    const matches = isText ? this.#embedded.match(query, advice) : undefined;
    const { byMostWords = false, corrections = [], terms = [] } = matches ?? {};
    const found = matches?.ids ?? (addressed ? Int32Array.of(addressed) : table.listed());
    const [except, choice] = [new Set(query.except), choiceOf(query, table)];
    const { passing, twins, ...totals } = this.#counter.count(
      except.size > 0 ? found.filter((id) => !except.has(id)) : found,
      query,
      choice,
    );
    const lists = alphabetical
      ? this.#lists.inAlphabet(
          query,
          alphabetical,
          this.#stateOf({ ...query, alphabetical: undefined }),
        )
      : { facets: this.#lists.commonest(query, choice) };
    const answer = { ...totals, ...lists, byMostWords, corrections, terms };
    const wanted = Math.min(offset + limit, totals.total);
    if (wanted <= offset) return { ...answer, ids: [] };

    const surplus = passing.length - totals.total;
    const ordered = (most: number): number[] =>
      sort === 'relevance' && matches
        ? matches.ranked(passing, most)
        : bestOf(passing, this.#keysFor(sort), most);
    let best = table.onePerWork(ordered(wanted + Math.min(surplus, wanted)), wanted);
    if (best.length < wanted) best = table.onePerWork(ordered(wanted + surplus), wanted);
    return { ...answer, ids: this.#fronts(best.slice(offset), twins) };
  }

  /**
   * The record that stands for each hit: one of the community's own if there is any, and one with
   * open files before one without. Among equals it is the first that Arc had.
   */
  #fronts(hits: number[], twins: Int32Array): number[] {
    const { work, local, readable } = this.#table;
    const standing = (id: number): number => (local[id] ?? 0) + Number(readable.hasFiles(id));
    const fronts = new Map(hits.map((id) => [work[id], id]));
    for (const id of twins) {
      const front = fronts.get(work[id]);
      if (front && (standing(id) - standing(front) || front - id) > 0) fronts.set(work[id], id);
    }
    return [...fronts.values()];
  }

  /** Records with no date come last in both directions. With equal keys, the latest arrival is first. */
  #keysFor(sort: Sort): Int32Array {
    const { date, size } = this.#table;
    if (sort === 'newest') return date;
    const keys = new Int32Array(size);
    if (sort === 'oldest')
      for (let id = 0; id < size; id++) keys[id] = date[id] ? 1e8 - (date[id] ?? 0) : 0;
    if (sort === 'reads')
      for (const [id, reads] of new UsageTables(this.#database).readTotals()) keys[id] = reads;
    return keys;
  }
}
