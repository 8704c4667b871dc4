import type { Catalogue, Entry } from '../catalogue/catalogue.ts';
import type { Follower } from './follower.ts';
import type { SearchIndex, SearchQuery } from './search-index.ts';

export interface Found {
  engine: SearchIndex['engine'];
  total: number;
  entries: Entry[];
}

function bareTitle({ item }: Entry): string {
  return item.withdrawn
    ? ''
    : item.content.metadata.title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Asks the best index that can answer, and checks its hits against the catalogue. */
export class Search {
  meilisearch: Follower | undefined;
  readonly #embedded: SearchIndex;
  readonly #catalogue: Catalogue;

  constructor(embedded: SearchIndex, catalogue: Catalogue) {
    this.#embedded = embedded;
    this.#catalogue = catalogue;
  }

  async find(query: SearchQuery): Promise<Found> {
    if (this.meilisearch?.current) {
      try {
        return await this.#ask(this.meilisearch.index, query);
      } catch (error) {
        this.meilisearch.fail(error);
      }
    }
    return this.#ask(this.#embedded, query);
  }

  async #ask(index: SearchIndex, query: SearchQuery): Promise<Found> {
    const { total, ids } = await index.search(query);
    const entries = ids
      .flatMap((id) => this.#catalogue.byId(id) ?? [])
      .filter(({ item }) => !item.withdrawn)
      .map((entry) => this.#shownFor(entry));
    return { engine: index.engine, total: total - (ids.length - entries.length), entries };
  }

  /** The community's own record, with its files, stands for a hit if it has the same title. */
  #shownFor(entry: Entry): Entry {
    if (entry.local) return entry;
    const title = bareTitle(entry);
    return (
      this.#catalogue.ofWork(entry).find((twin) => twin.local && bareTitle(twin) === title) ?? entry
    );
  }
}
