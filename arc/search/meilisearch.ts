import {
  type EnqueuedTaskPromise,
  type Index,
  Meilisearch,
  MeilisearchApiError,
} from 'meilisearch';
import type { SearchDocument, SearchIndex, SearchQuery, SearchResult } from './search-index.ts';

export interface MeilisearchAddress {
  url: string;
  key: string | undefined;
}

/** Only settings that Meilisearch 1.5 and current releases both accept. */
const SETTINGS = {
  searchableAttributes: ['title', 'creators', 'subjects', 'abstract', 'details', 'text'],
  distinctAttribute: 'work',
  displayedAttributes: ['id'],
  rankingRules: ['words', 'typo', 'attribute', 'proximity', 'sort', 'exactness', 'id:desc'],
  pagination: { maxTotalHits: 10_000_000 },
};

const SEARCH_TIMEOUT_MS = 3000;
const REQUEST_TIMEOUT_MS = 60_000;
const TASK_WAIT = { timeout: 10 * 60_000, interval: 20 };

async function completion(enqueued: EnqueuedTaskPromise): Promise<void> {
  // A batch can fail after it was accepted, and only its task says so.
  const task = await enqueued.waitTask(TASK_WAIT);
  if (task.status !== 'succeeded') throw new Error(task.error?.message ?? `A task ${task.status}`);
}

export class MeilisearchIndex implements SearchIndex {
  readonly engine = 'meilisearch';
  readonly #client: Meilisearch;
  readonly #index: Index<SearchDocument>;

  /** `name` is particular to one catalogue, so that several Arcs can share a server. */
  constructor({ url, key }: MeilisearchAddress, name: string) {
    this.#client = new Meilisearch({ host: url, apiKey: key, timeout: REQUEST_TIMEOUT_MS });
    this.#index = this.#client.index(name);
  }

  /** Tells this index from an earlier one of the same name. Undefined if there is none. */
  async generation(): Promise<string | undefined> {
    try {
      return `${(await this.#index.getRawInfo()).createdAt} ${JSON.stringify(SETTINGS)}`;
    } catch (error) {
      if (error instanceof MeilisearchApiError && error.response.status === 404) return undefined;
      throw error;
    }
  }

  async recreate(): Promise<void> {
    if (await this.generation()) await completion(this.#client.deleteIndex(this.#index.uid));
    await completion(this.#client.createIndex(this.#index.uid, { primaryKey: 'id' }));
    await completion(this.#index.updateSettings(SETTINGS));
  }

  async write(documents: SearchDocument[], removed: number[]): Promise<void> {
    if (removed.length > 0) await completion(this.#index.deleteDocuments(removed));
    if (documents.length > 0) await completion(this.#index.addDocuments(documents));
  }

  async search({ text, offset, limit }: SearchQuery): Promise<SearchResult> {
    const { hits, totalHits } = await this.#index.search(
      text,
      // Pages, unlike offsets, make Meilisearch count exactly.
      { matchingStrategy: 'all', hitsPerPage: limit, page: Math.floor(offset / limit) + 1 },
      { signal: AbortSignal.timeout(SEARCH_TIMEOUT_MS) },
    );
    return { total: totalHits, ids: hits.map(({ id }) => id) };
  }
}
