import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../core/user-error.ts';
import { placeOfText } from '../catalogue/address-paths.ts';
import { resolve } from '../addresses/resolve.ts';
import type { AddressClaims } from '../catalogue/address-claims.ts';
import type { Database } from '../catalogue/database.ts';
import type { ListedRecord } from '../catalogue/record.ts';
import type { Records } from '../catalogue/records.ts';
import type { Sources } from '../catalogue/sources.ts';
import { PENDING } from '../health/catalogue-layout.ts';
import { suggestsDamage } from '../health/signs.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import { ThreadPool } from '../background/thread-pool.ts';
import type { Answer, FindTask, PresenceNews, RelatedTask } from './search-service.ts';
import type { IndexSync } from './index-sync.ts';
import type { Sent } from './search-worker.ts';
import { type Asker, SearchQueue } from './search-queue.ts';
import { keywordsOf } from './meilisearch.ts';
import type { Counts, SearchQuery, Understanding } from './query.ts';
import { parseQuery } from './syntax/parser.ts';

/** With so many searches waiting, landing pages go without related papers. */
const RUSH = 16;
const RELATED_PATIENCE_MS = 2000;

export type Engine = 'meilisearch' | 'embedded';

export interface Found extends Counts, Understanding {
  /** `meilisearch` if its ranking is part of this one. */
  engine: Engine;
  entries: ListedRecord[];
}

type FoundIds = Omit<Found, 'entries'> & { ids: number[] };

/** Thrown instead of an answer that a damaged or half-filled index would get wrong. */
export class SearchUnavailable extends UserError {
  constructor() {
    super('Search is not available until its index has been rebuilt.');
  }
}

/** Thrown for a query whose words are so common that it would hold up all others. */
export class QueryTooBroad extends UserError {
  readonly statusCode = 400;

  constructor() {
    super('This search has too many common words.');
  }
}

/** Asks the engines, off the main thread, and resolves hits in the catalogue. */
export class Search {
  meilisearch: IndexSync | undefined;
  /** Set while the search tables are known to be damaged and cannot be rebuilt. */
  isDamaged = false;
  readonly #database: Database;
  readonly #onDamage: (error: unknown) => void;
  readonly #records: Records;
  readonly #addressClaims: AddressClaims;
  readonly #sources: Sources;
  readonly #pool: ThreadPool;
  readonly #queue = new SearchQueue();
  /** Archivelets whose presence the search thread has yet to hear of. */
  readonly #changed = new Set<string>();
  #serial = 0;
  #generation = 0;
  /** How often the search thread has been told to drop what it has in memory. */
  #loads = 0;

  constructor(
    { database, records, addressClaims, sources }: CatalogueStores,
    distDir: string,
    onDamage: (error: unknown) => void = () => undefined,
  ) {
    this.#database = database;
    this.#onDamage = onDamage;
    this.#records = records;
    this.#addressClaims = addressClaims;
    this.#sources = sources;
    this.#pool = new ThreadPool({
      filename: join(distDir, 'server/search-worker.js'),
      name: 'find',
      workerData: database.path,
      minThreads: 1,
      maxThreads: 1,
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    });
    sources.on('presence', (source) => this.#changed.add(source));
  }

  async find(query: SearchQuery, asker?: Asker): Promise<Found> {
    const { ids, ...found } = await this.findIds(query, asker);
    return { ...found, entries: this.#records.listed(ids) };
  }

  /** For more hits than should be read at once. Whoever reads them asks whether each is still listed. */
  async findIds(query: SearchQuery, asker?: Asker): Promise<FoundIds> {
    const generation = this.#generation;
    if (!this.#isAvailable()) throw new SearchUnavailable();
    try {
      const advice = await this.#advice(query);
      const engine: Engine = advice ? 'meilisearch' : 'embedded';
      const found = await this.#queue.run(() => this.#ask(query, advice ?? []), asker);
      if (generation === this.#generation) return { ...found, engine };
    } catch (error) {
      if (!suggestsDamage(error)) throw error;
      if (generation === this.#generation) this.#onDamage(error);
    }
    throw new SearchUnavailable();
  }

  /** Forgets what is in memory, after a repair has emptied the search tables. */
  startOver(): void {
    this.#generation++;
    this.#loads++;
    this.#serial = 0;
  }

  /** Has the search thread read the tables anew, since it keeps the names and subjects of erased records. */
  forget(): void {
    this.#loads++;
    this.#serial = 0;
    this.#pool.run('load', { generation: this.#loads }).catch(() => undefined);
  }

  /** Other papers with a similar title, the closest first. No page waits for them in a rush. */
  async related(entry: ListedRecord, limit: number, asker?: Asker): Promise<ListedRecord[]> {
    const { title } = entry.content.metadata;
    const task: Sent<RelatedTask> = { id: entry.id, title, limit, generation: this.#loads };
    if (this.#queue.waiting >= RUSH || !this.#isAvailable()) return [];
    const ask = (): Promise<number[]> => this.#pool.run('related', task);
    const found = this.#queue.run(ask, asker).catch((error: unknown) => {
      if (suggestsDamage(error)) this.#onDamage(error);
      return [];
    });
    return this.#records.listed(
      await Promise.race([found, setTimeout(RELATED_PATIENCE_MS, [], { ref: false })]),
    );
  }

  close(): Promise<void> {
    this.meilisearch?.close();
    return this.#pool.close();
  }

  #isAvailable(): boolean {
    return !this.isDamaged && this.#database.fact(PENDING.search) === undefined;
  }

  /** Meilisearch's best hits, where it takes part. Without text no engine has anything to rank. */
  async #advice({ text, sort = 'relevance' }: SearchQuery): Promise<number[] | undefined> {
    if (!this.meilisearch?.current) return undefined;
    if (text.trim() === '') return [];
    const keywords = sort === 'relevance' && keywordsOf(parseQuery(text));
    return keywords ? this.meilisearch.bestHits(keywords) : undefined;
  }

  #addressed({ text }: SearchQuery): number | undefined {
    const place = placeOfText(text);
    const deps = { addressClaims: this.#addressClaims, records: this.#records };
    return place && resolve(deps, place)?.record.id;
  }

  async #ask(query: SearchQuery, advice: number[]): Promise<Omit<FoundIds, 'engine'>> {
    const serial = ++this.#serial;
    const changed = serial === 1 ? this.#sources.online() : [...this.#changed];
    this.#changed.clear();
    const changes = changed.map((id): PresenceNews['changes'][number] => [
      id,
      this.#sources.lacking(id),
    ]);
    const presence = { serial, changes };
    const [addressed, generation] = [this.#addressed(query), this.#loads];
    const task: Sent<FindTask> = { query, presence, advice, addressed, generation };
    const answer = await this.#pool.run<Answer>('find', task);
    if (answer === 'too broad') throw new QueryTooBroad();
    if (answer === 'missed news') {
      // The thread has been replaced.
      this.#serial = 0;
      return this.#ask(query, advice);
    }
    return answer;
  }
}
