import { LRUCache } from 'lru-cache';
import type { RequestContext } from '../web/context.ts';
import type { WebDeps } from '../web/deps.ts';
import type { Page } from './frame.ts';

const PAGES_KEPT = 100;

/**
 * Keeps the pages that are the same for every reader of a language, until anything changes: a row of
 * the catalogue, whichever process wrote it, or who is online. So nothing hidden outlasts its commit.
 */
export class PageCache {
  readonly #deps: WebDeps;
  readonly #pages = new LRUCache<string, Page>({ max: PAGES_KEPT });
  #presence = 0;
  #state = '';

  constructor(deps: WebDeps) {
    this.#deps = deps;
    deps.sources.on('presence', () => this.#presence++);
    deps.purge.on('forget', () => this.#pages.clear());
  }

  async of(
    context: RequestContext,
    make: (context: RequestContext) => Page | Promise<Page>,
  ): Promise<Page> {
    const state = this.#follow();
    const key = `${context.t.tag} ${context.address}`;
    const page = this.#pages.get(key) ?? (await make(context));
    if (this.#follow() === state) this.#pages.set(key, page);
    return page;
  }

  #follow(): string {
    const state = `${this.#deps.database.edition} ${this.#presence}`;
    if (state !== this.#state) this.#pages.clear();
    return (this.#state = state);
  }
}
