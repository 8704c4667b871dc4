// Turns counted values into the lists that a page shows.
import { type Facet, FACETS } from '../../../core/vocabulary.ts';
import type { Database } from '../../catalogue/database.ts';
import { Best } from '../ordering.ts';
import type { Counts, FacetCount, SearchQuery } from '../query.ts';
import { type Choice, valueNamed } from './choice.ts';
import type { Counter } from './counting.ts';
import { garbled, valuesOfAll } from './rows.ts';
import type { FacetTable } from './table.ts';

const ALPHABET = new Intl.Collator('en');
/** Values with equal counts go by the alphabet. Of more than so many, the latest are taken. */
const MAX_TIED = 1000;
/** An alphabetical list has only the commonest values, since each name is read from the catalogue. */
const MAX_IN_ALPHABET = 100_000;

type Alphabetical = NonNullable<SearchQuery['alphabetical']>;

function byFacet(listOf: (facet: Facet, place: number) => FacetCount[]): Counts['facets'] {
  const entries = FACETS.map((facet, place) => [facet, listOf(facet, place)]);
  return Object.fromEntries(entries) as Counts['facets'];
}

export class FacetLists {
  readonly #database: Database;
  readonly #table: FacetTable;
  readonly #counter: Counter;
  /** The last alphabetical list, whose pages are asked for one after another. */
  #sorted: { key: string; list: FacetCount[] } | undefined;

  constructor(database: Database, table: FacetTable, counter: Counter) {
    this.#database = database;
    this.#table = table;
    this.#counter = counter;
  }

  commonest({ facets: asked = {}, filters }: SearchQuery, choice: Choice): Counts['facets'] {
    const { counts } = this.#counter;
    const candidates = this.#best((facet) => (asked[facet] ? asked[facet] + MAX_TIED : 0));
    const inOrder = (a: FacetCount, b: FacetCount): number =>
      b.count - a.count || ALPHABET.compare(a.value, b.value);
    return byFacet((facet, place) => {
      const most = asked[facet] ?? 0;
      if (most === 0) return [];
      const best = candidates[place] ?? [];
      const least = counts[best[most - 1] ?? 0] ?? 0;
      const chosen = choice.chosen.filter((v) => counts[v] && this.#table.facetOf[v] === place);
      const values = new Set([...best.filter((value) => (counts[value] ?? 0) >= least), ...chosen]);
      const listed = this.#named([...values], facet, choice.passes)
        .toSorted(inOrder)
        .filter((each, rank) => rank < most || each.chosen);
      const fruitless = (filters?.[facet] ?? [])
        .filter((value) => !counts[valueNamed(this.#table, facet, value)])
        .map((value) => ({ value, count: 0, chosen: true }));
      return [...listed, ...fruitless];
    });
  }

  /** `state` is equal for equal counts. */
  inAlphabet(
    { facets: asked = {} }: SearchQuery,
    { locale, from, offset }: Alphabetical,
    state: string,
  ): Pick<Counts, 'facets' | 'valueCount'> {
    const { compare } = new Intl.Collator(locale, { sensitivity: 'base', numeric: true });
    let valueCount = 0;
    const facets = byFacet((facet, place) => {
      const [most, key] = [asked[facet], `${facet} ${locale} ${state}`];
      if (!most) return [];
      if (this.#sorted?.key !== key) {
        const values = this.#best((each) => (each === facet ? MAX_IN_ALPHABET : 0))[place] ?? [];
        const list = this.#named(values, facet).sort((a, b) => compare(a.value, b.value));
        this.#sorted = { key, list };
      }
      const { list } = this.#sorted;
      const first = list.findIndex(({ value }) => compare(value, from) >= 0);
      const rest = first < 0 ? [] : list.slice(first);
      valueCount += rest.length;
      return rest.slice(offset, offset + most);
    });
    return { facets, valueCount };
  }

  /** For each facet, its commonest values in order. */
  #best(mostOf: (facet: Facet) => number): number[][] {
    const [{ counts, found }, { facetOf }] = [this.#counter, this.#table];
    const best = FACETS.map((facet) =>
      mostOf(facet) ? new Best(counts, mostOf(facet)) : undefined,
    );
    for (let at = found.length - 1; at >= 0; at--) {
      const value = found[at] ?? 0;
      best[facetOf[value] ?? 0]?.offer(value);
    }
    return best.map((each) => each?.inOrder() ?? []);
  }

  /** A value is spelled as the first record that was counted has it, so never as a hidden one did. */
  #named(values: number[], facet: Facet, passes?: Uint8Array): FacetCount[] {
    const { counts, holders } = this.#counter;
    const names = new Map<number, string>();
    const ids = [...new Set(values.map((value) => holders[value] ?? 0))];
    for (const [id, spelled] of valuesOfAll(this.#database, ids, facet)) {
      for (const name of spelled) {
        const value = valueNamed(this.#table, facet, name);
        if (holders[value] === id && !names.has(value)) names.set(value, name);
      }
    }
    return values.map((value) => {
      const name = names.get(value);
      if (name === undefined) throw garbled();
      return { value: name, count: counts[value] ?? 0, chosen: Boolean(passes?.[value]) };
    });
  }
}
