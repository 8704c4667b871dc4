import { type Facet, FACETS } from '../../../core/vocabulary.ts';
import { NO_YEAR } from './values.ts';
import type { SearchQuery } from '../query.ts';
import { valueHash } from './packing.ts';
import type { FacetTable } from './table.ts';

/** Each facet is one bit of a mask, in the order of FACETS, and this is the next. */
export const READABLE = 1 << FACETS.length;
const LAST_YEAR = 9999;

/** A query's filters. */
export interface Choice {
  /** Those that a hit must pass. */
  required: number;
  /** By value: the bit of its facet, if it lets a record pass. */
  passes: Uint8Array;
  /** The values that do. */
  chosen: number[];
}

/** 0 for one that no record has had. */
export function valueNamed({ dictionary }: FacetTable, facet: Facet, name: string): number {
  return dictionary.find(valueHash(FACETS.indexOf(facet), name));
}

/** The years that pass. Undefined if all do. */
function yearsOf(named: string[], years: SearchQuery['years'] = {}): string[] | undefined {
  const undated = years.undated ? [NO_YEAR] : [];
  if (years.from === undefined && years.to === undefined)
    return named.length + undated.length > 0 ? [...named, ...undated] : undefined;
  const [from, to] = [Math.max(years.from ?? 0, 0), Math.min(years.to ?? LAST_YEAR, LAST_YEAR)];
  const within =
    named.length > 0
      ? named.filter((year) => Number(year) >= from && Number(year) <= to)
      : Array.from({ length: to - from + 1 }, (_, n) => String(from + n).padStart(4, '0'));
  return [...within, ...undated];
}

export function choiceOf({ filters, years, readable }: SearchQuery, table: FacetTable): Choice {
  const passes = new Uint8Array(table.dictionary.size + 1);
  const choice: Choice = { required: readable ? READABLE : 0, passes, chosen: [] };
  for (const [place, facet] of FACETS.entries()) {
    const given = filters?.[facet] ?? [];
    const names = facet === 'year' ? yearsOf(given, years) : given[0] !== undefined && given;
    if (!names) continue;
    choice.required |= 1 << place;
    for (const value of names.map((name) => valueNamed(table, facet, name))) {
      if (value && !passes[value]) choice.chosen.push(value);
      passes[value] = 1 << place;
    }
  }
  return choice;
}
