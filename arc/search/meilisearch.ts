import {
  type EnqueuedTaskPromise,
  type Index,
  Meilisearch,
  MeilisearchApiError,
} from 'meilisearch';
import { type SearchDocument, TEXT_FIELDS } from './fields.ts';
import type { Leaf, Node, Query } from './syntax/tree.ts';
import { UNSPACED, wordsOf } from '../catalogue/words.ts';

export interface MeilisearchAddress {
  url: string;
  key: string | undefined;
  /** How long a search may take before the embedded index answers it alone. */
  patienceMs?: number;
  /** Deletes all its files. Only one that Kepler runs has this. */
  wipe?: () => Promise<void>;
}

/** Only settings that Meilisearch 1.5 and current releases both accept. */
const SETTINGS = {
  searchableAttributes: [...TEXT_FIELDS],
  displayedAttributes: ['id'],
  rankingRules: ['words', 'typo', 'attribute', 'proximity', 'exactness', 'id:desc'],
};

/** Meilisearch ignores the words after these. */
const MAX_WORDS = 10;
/** All that is asked of it for one search, however many records match. */
const BEST_HITS = 20;
const REQUEST_TIMEOUT_MS = 60_000;
const TASK_WAIT = { timeout: 10 * 60_000, interval: 20 };

/** Meilisearch 1.5 turns Chinese characters into pinyin, which confuses all that sound alike. */
function asTokens(words: string[]): string {
  const token = (word: string): string => `u${word.codePointAt(0)?.toString(16)}`;
  return words.map((word) => (UNSPACED.test(word) ? token(word) : word)).join(' ');
}

/** Meilisearch would end a phrase at a comma, and cut a name such as McDonald in two. */
function asWords(document: SearchDocument): SearchDocument {
  const fields = TEXT_FIELDS.map((field) => [field, asTokens(wordsOf(document[field]))]);
  return { ...document, ...(Object.fromEntries(fields) as object) };
}

function isPlain(node: Node): node is Exclude<Leaf, { kind: 'identifier' }> {
  return (node.kind === 'phrase' || (node.kind === 'word' && !node.prefix)) && !node.field;
}

/** The query in Meilisearch's syntax, if it is of the kind that it ranks well: a few words or phrases. */
export function keywordsOf({ free, fixed, isQuestion }: Query): string | undefined {
  const nodes = [...free, ...fixed];
  if (isQuestion || nodes.length === 0 || nodes.length > MAX_WORDS || !nodes.every(isPlain))
    return undefined;
  return nodes
    .map((node) => (node.kind === 'word' ? node.word : `"${asTokens(node.words)}"`))
    .join(' ');
}

async function completion(enqueued: EnqueuedTaskPromise): Promise<void> {
  // A batch can fail after it was accepted, and only its task says so.
  const task = await enqueued.waitTask(TASK_WAIT);
  if (task.status !== 'succeeded') throw new Error(task.error?.message ?? `A task ${task.status}`);
}

export class MeilisearchIndex {
  readonly #client: Meilisearch;
  readonly #index: Index<SearchDocument>;
  readonly #patienceMs: number;

  /** `name` is particular to one catalogue, so that several Arcs can share a server. */
  constructor({ url, key, patienceMs = 2000 }: MeilisearchAddress, name: string) {
    this.#client = new Meilisearch({ host: url, apiKey: key, timeout: REQUEST_TIMEOUT_MS });
    this.#index = this.#client.index(name);
    this.#patienceMs = patienceMs;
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

  async delete(): Promise<void> {
    if (await this.generation()) await completion(this.#client.deleteIndex(this.#index.uid));
  }

  async recreate(): Promise<void> {
    await this.delete();
    await completion(this.#client.createIndex(this.#index.uid, { primaryKey: 'id' }));
    await completion(this.#index.updateSettings(SETTINGS));
  }

  async write(documents: SearchDocument[], removed: number[]): Promise<void> {
    if (removed.length > 0) await completion(this.#index.deleteDocuments(removed));
    if (documents.length > 0) await completion(this.#index.addDocuments(documents.map(asWords)));
  }

  /** The ids of its best hits, or undefined if they are late. */
  async bestHits(keywords: string): Promise<number[] | undefined> {
    const signal = AbortSignal.timeout(this.#patienceMs);
    try {
      const options = { limit: BEST_HITS, matchingStrategy: 'all' } as const;
      return (await this.#index.search(keywords, options, { signal })).hits.map(({ id }) => id);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }
}
