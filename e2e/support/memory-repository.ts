import type { Position, Repository, Selection, StampedItem } from '../../core/oai/repository.ts';
import { type Item, typeOf } from '../../core/record.ts';

export class MemoryRepository implements Repository {
  readonly stored = new Map<string, StampedItem>();

  put(item: Item, datestamp: number) {
    this.stored.set(item.id, { item, datestamp });
  }

  async describe() {
    return { name: 'Ada Lovelace', adminEmail: 'ada@example.org', earliestDatestamp: 0 };
  }

  async item(id: string) {
    return this.stored.get(id);
  }

  async items({ from = 0, until = Infinity, set }: Selection, after?: Position, limit = Infinity) {
    const order = (a: StampedItem, b: Position) =>
      a.datestamp - b.datestamp || Number(a.item.id > b.id) - Number(a.item.id < b.id);
    return [...this.stored.values()]
      .filter(({ datestamp }) => datestamp >= from && datestamp <= until)
      .filter((each) => (!set || typeOf(each.item) === set) && (!after || order(each, after) > 0))
      .toSorted((a, b) => order(a, { datestamp: b.datestamp, id: b.item.id }))
      .slice(0, limit);
  }

  async count(selection: Selection) {
    return (await this.items(selection)).length;
  }
}
