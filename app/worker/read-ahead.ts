import type { Position, Repository, Selection, StampedItem } from '../../core/oai/repository.ts';

/** Reads a list's next page from IndexedDB while this one is written and sent. */
export class ReadAhead {
  #next: { key: string; items: Promise<StampedItem[]> } | undefined;

  /** `state` is the archivelet's when every record had its datestamp. Any change voids a page. */
  over(repository: Repository, state: string | undefined): Repository {
    const keyOf = ({ from, until, set }: Selection, after: Position | undefined): string =>
      JSON.stringify([state, from, until, set, after?.datestamp, after?.id]);
    return {
      ...repository,
      items: async (selection, after, limit) => {
        const ready = this.#next?.key === keyOf(selection, after) ? this.#next.items : undefined;
        this.#next = undefined;
        const items = await (ready ?? repository.items(selection, after, limit));
        // The provider asks for one item more than it sends.
        const last = items.length === limit ? items.at(-2) : undefined;
        if (last) {
          const position = { datestamp: last.datestamp, id: last.item.id };
          const coming = repository.items(selection, position, limit);
          coming.catch(() => (this.#next = undefined));
          this.#next = { key: keyOf(selection, position), items: coming };
        }
        return items;
      },
    };
  }
}
