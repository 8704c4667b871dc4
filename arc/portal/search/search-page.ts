import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { SORTS } from '../../search/query.ts';
import { tabs } from '../../web/blocks.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened } from '../../messages/formats.ts';
import { pager } from '../../web/paging.ts';
import { briefList, hitList } from '../entries.ts';
import { exportLinks } from '../export/links.ts';
import { unapiLink } from '../export/unapi.ts';
import type { Page } from '../frame.ts';
import { chosenFilters } from './chosen-filters.ts';
import { filterPanel } from './filters.ts';
import { noHits } from './no-hits.ts';
import type { Results } from '../query/results.ts';
import { searchBox } from '../query/search-box.ts';
import { searchPath, type SearchState } from '../query/state.ts';
import { correctedText, understandingNote } from './understanding.ts';

/** With no text, relevance is the order of arrival, so only one of the two is offered. */
function sortLinks({ t }: RequestContext, state: SearchState): Markup {
  const hasText = state.text.trim() !== '';
  const links = SORTS.filter((sort) => sort !== 'added' || sort === state.sort).map(
    (sort): [string, string] => [
      searchPath({ ...state, sort }),
      t.search.sorts[sort === 'relevance' && !hasText ? 'added' : sort],
    ],
  );
  return tabs(t.search.sortBy, links, searchPath(state));
}

function searchTitle({ t }: RequestContext, { text }: SearchState): string {
  return text.trim() ? t.search.resultsFor(shortened(text.trim(), 120)) : t.search.all;
}

function resultList(context: RequestContext, state: SearchState, results: Results): Markup {
  const { t } = context;
  const hasFilters = context.site.facets.length > 0;
  return html`<div class="${hasFilters && 'results'}">
    <div class="found">
      <div class="heading">
        <h1>
          ${results.corrections.length > 0 ? t.search.showingFor(shortened(correctedText(state.text, results), 120)) : searchTitle(context, state)}
        </h1>
        <h2 class="count" data-outcome>${t.records(results.total)}</h2>
        ${hasFilters && html`<button popovertarget="filters">${t.search.filters}</button>`}
      </div>
      ${understandingNote(context, state, results)} ${chosenFilters(context, state)}
    </div>
    ${hasFilters && filterPanel(context, state, results)}
    <div id="hits">
      <div class="toolbar">
        ${sortLinks(context, state)}
        <a href="${searchPath(state, '/search/advanced')}">${t.advanced.heading}</a>
        <a href="${searchPath(state, '/feed')}">${t.site.feed}</a>
      </div>
      ${hitList(context, results.hits, results.terms)}
      ${pager(context, searchPath(state), results.page, results.pages)}
      ${exportLinks(context, state, results)}
    </div>
  </div>`;
}

export async function searchPage(
  context: RequestContext,
  state: SearchState,
  results: Results,
): Promise<Page> {
  return {
    title: searchTitle(context, state),
    body: results.total > 0 ? resultList(context, state, results) : await noHits(context, state),
    search: searchBox(context, state),
    feed: searchPath(state, '/feed'),
    head: unapiLink(context),
  };
}

/** What opens under a search box while the reader types. */
export function suggestions(
  context: RequestContext,
  state: SearchState,
  { hits, total, terms: sought }: Results,
): Markup {
  const { t } = context;
  return html`<nav class="suggestions" aria-label="${t.search.suggestions}">
    ${hits.length > 0 && briefList(context, hits, { sought })}
    <a class="all" href="${searchPath(state)}" data-outcome
      >${total > 0 ? t.search.seeAll(total) : t.noHits.heading(shortened(state.text, 60))}</a
    >
  </nav>`;
}
