import type { FastifyInstance } from 'fastify';
import { sendMarkup } from '../../web/layout.ts';
import { pageNumber } from '../../web/paging.ts';
import { sendPage } from '../frame.ts';
import { advancedPage } from './advanced-page.ts';
import { ALL_YEARS, PAGE_SIZE, resultsOf } from '../query/results.ts';
import { searchPage, suggestions } from './search-page.ts';
import { LISTED_FACETS, stateOf } from '../query/state.ts';

const FACET_VALUES = 15;
const SUGGESTIONS = 6;

export function searchRoutes(server: FastifyInstance): void {
  server.get('/search', async ({ context }, reply) => {
    const state = stateOf(context.parameters);
    const facets = {
      ...Object.fromEntries(LISTED_FACETS.map((facet) => [facet, FACET_VALUES])),
      year: ALL_YEARS,
    };
    const portion = { page: pageNumber(context.parameters), size: PAGE_SIZE, facets };
    let results = await resultsOf(context, state, portion);
    if (results.page > results.pages)
      results = await resultsOf(context, state, { ...portion, page: results.pages });
    return sendPage(reply, await searchPage(context, state, results));
  });

  server.get('/search/advanced', async ({ context }, reply) =>
    sendPage(reply, await advancedPage(context, stateOf(context.parameters))),
  );

  server.get('/search/suggestions', async ({ context }, reply) => {
    const state = stateOf(context.parameters);
    const results = await resultsOf(context, state, { size: SUGGESTIONS, typing: true });
    return sendMarkup(reply, suggestions(context, state, results));
  });
}
