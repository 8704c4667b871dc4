import { join } from 'node:path';
import { Piscina } from 'piscina';
import type { Catalogue, Entry } from '../catalogue/catalogue.ts';
import type { Holdings } from '../catalogue/holdings.ts';
import type { Sources } from '../catalogue/sources.ts';
import type { Finder, FindTask, RelatedTask } from './finder.ts';
import type { Follower } from './follower.ts';
import type { Counts, SearchQuery } from './query.ts';
import { titleNumber } from './words.ts';

export type Engine = 'meilisearch' | 'embedded';

export interface Found extends Counts {
  engine: Engine;
  entries: Entry[];
}

function titleOf({ item }: Entry): string {
  return item.withdrawn ? '' : item.content.metadata.title;
}

/** Asks the best index that can answer, off the main thread, and resolves hits in the catalogue. */
export class Search {
  meilisearch: Follower | undefined;
  readonly #catalogue: Catalogue;
  readonly #sources: Sources;
  readonly #pool: Piscina;
  #online: string | undefined;

  constructor({ database, catalogue, sources }: Holdings, distDir: string) {
    this.#catalogue = catalogue;
    this.#sources = sources;
    this.#pool = new Piscina({
      filename: join(distDir, 'server/search-worker.js'),
      name: 'find',
      workerData: database.path,
      minThreads: 1,
      maxThreads: 1,
      concurrentTasksPerWorker: 16,
      atomics: 'disabled',
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    });
    sources.on('presence', () => (this.#online = undefined));
  }

  async find(query: SearchQuery): Promise<Found> {
    if (this.meilisearch?.current) {
      try {
        return await this.#ask(query, this.meilisearch.address);
      } catch (error) {
        this.meilisearch.fail(error);
      }
    }
    return this.#ask(query);
  }

  /** Other papers with a similar title, the closest first. */
  async related(entry: Entry, limit: number): Promise<Entry[]> {
    const task: RelatedTask = { id: entry.id, title: titleOf(entry), limit };
    return this.#resolve((await this.#pool.run(task, { name: 'related' })) as number[]);
  }

  close(): Promise<void> {
    this.meilisearch?.close();
    return this.#pool.destroy();
  }

  async #ask(query: SearchQuery, meilisearch?: FindTask['meilisearch']): Promise<Found> {
    this.#online ??= JSON.stringify(this.#sources.lacking());
    const task: FindTask = { query, online: this.#online, meilisearch };
    const { ids, ...counts } = (await this.#pool.run(task)) as Awaited<ReturnType<Finder['find']>>;
    const engine = meilisearch ? 'meilisearch' : 'embedded';
    return { ...counts, engine, entries: this.#resolve(ids) };
  }

  #resolve(ids: number[]): Entry[] {
    return ids
      .flatMap((id) => this.#catalogue.byId(id) ?? [])
      .filter(({ item }) => !item.withdrawn)
      .map((entry) => this.#shownFor(entry));
  }

  /** The community's own record, with its files, stands for a hit if it has the same title. */
  #shownFor(entry: Entry): Entry {
    if (entry.local) return entry;
    const same = (twin: Entry): boolean =>
      titleNumber(titleOf(twin)) === titleNumber(titleOf(entry));
    return this.#catalogue.ofWork(entry).find((twin) => twin.local && same(twin)) ?? entry;
  }
}
