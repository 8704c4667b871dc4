import type { SearchQuery } from '../../search/query.ts';
import type { Found } from '../../search/search.ts';
import type { RequestContext } from '../../web/context.ts';
import { type Listing, listingsOf } from '../listing.ts';
import type { SearchState } from './state.ts';

export const PAGE_SIZE = 20;
/** Enough for every year that a date can name. */
export const ALL_YEARS = 10_000;

export interface Results extends Found {
  page: number;
  pages: number;
  hits: Listing[];
}

interface PageOptions extends Pick<SearchQuery, 'facets' | 'typing'> {
  page?: number;
  size: number;
}

export async function resultsOf(
  context: RequestContext,
  state: SearchState,
  portion: PageOptions,
): Promise<Results> {
  const { page = 1, size, ...more } = portion;
  const found = await context.search.find(
    {
      ...state,
      offset: (page - 1) * size,
      limit: size,
      ...more,
    },
    context.asker,
  );
  return {
    ...found,
    page,
    pages: Math.max(1, Math.ceil(found.total / size)),
    hits: listingsOf(context, found.entries),
  };
}
