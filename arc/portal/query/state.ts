import { type Facet, FACETS } from '../../../core/vocabulary.ts';
import { facetKey, NO_YEAR } from '../../search/facets/values.ts';
import { MATCHES, type SearchQuery, type Sort, SORTS } from '../../search/query.ts';
import { wholeNumber } from '../../web/paging.ts';
import { textOf } from './query-text.ts';

const MAX_VALUES = 30;
const LAST_YEAR = 9999;

/** Years are chosen as a range. */
export type ListedFacet = Exclude<Facet, 'year'>;
export const LISTED_FACETS = FACETS.filter((facet) => facet !== 'year');

/** A search as its URL holds it, less the page. */
export interface SearchState extends Pick<SearchQuery, 'text' | 'match' | 'readable' | 'local'> {
  filters: Partial<Record<ListedFacet, string[]>>;
  years: NonNullable<SearchQuery['years']>;
  sort: Sort;
}

export const EVERYTHING: SearchState = { text: '', filters: {}, years: {}, sort: 'relevance' };

/** Any parameters make a search: what cannot be read is left out. */
export function stateOf(parameters: URLSearchParams): SearchState {
  const named = parameters.getAll('year');
  const year = (name: string): number | undefined =>
    wholeNumber(parameters.get(name) ?? named.find((each) => each !== NO_YEAR) ?? null, LAST_YEAR);
  const [from, to] = [year('from'), year('to')];
  const isOn = (name: string): boolean => /^(1|true|on)$/i.test(parameters.get(name) ?? '');
  const filters = LISTED_FACETS.map((facet): [ListedFacet, string[]] => {
    const values = parameters.getAll(facet).filter((value) => value.trim());
    return [facet, [...new Set(values)].slice(0, MAX_VALUES)];
  });
  return {
    text: textOf(parameters),
    match: MATCHES.find((match) => match === parameters.get('match')),
    filters: Object.fromEntries(filters),
    years: {
      ...(from && to && from > to ? { from: to, to: from } : { from, to }),
      undated: named.includes(NO_YEAR),
    },
    readable: isOn('readable'),
    local: isOn('local'),
    sort: SORTS.find((sort) => sort === parameters.get('sort')) ?? 'relevance',
  };
}

export function parametersOf({
  text,
  match,
  filters,
  years,
  readable,
  local,
  sort,
}: SearchState): [string, string][] {
  const all = [
    ['q', text],
    ['match', match !== 'best' && match],
    ...LISTED_FACETS.flatMap((facet) => (filters[facet] ?? []).map((value) => [facet, value])),
    ['from', years.from],
    ['to', years.to],
    ['year', years.undated && NO_YEAR],
    ['readable', readable && 1],
    ['local', local && 1],
    ['sort', sort !== 'relevance' && sort],
  ];
  return all.flatMap(([name, value]): [string, string][] =>
    value ? [[String(name), String(value)]] : [],
  );
}

export function searchPath(state: SearchState, path = '/search'): string {
  const query = new URLSearchParams(parametersOf(state)).toString();
  return query ? `${path}?${query}` : path;
}

export function facetPath(facet: ListedFacet, value: string, path?: string): string {
  return searchPath({ ...EVERYTHING, filters: { [facet]: [value] } }, path);
}

/** With the value if it was not chosen, and without it if it was. */
export function toggled(state: SearchState, facet: ListedFacet, value: string): SearchState {
  const chosen = state.filters[facet] ?? [];
  const others = chosen.filter((each) => facetKey(facet, each) !== facetKey(facet, value));
  const values = others.length < chosen.length ? others : [...chosen, value];
  return { ...state, filters: { ...state.filters, [facet]: values } };
}

export function unfiltered({ text, match, sort }: SearchState): SearchState {
  return { ...EVERYTHING, text, match, sort };
}

export function isFiltered(state: SearchState): boolean {
  return searchPath(state) !== searchPath(unfiltered(state));
}
