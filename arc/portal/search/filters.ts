import { DOCUMENT_TYPE_IDS, findLicence } from '../../../core/vocabulary.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { NO_YEAR } from '../../search/facets/values.ts';
import type { Counts, FacetCount } from '../../search/query.ts';
import type { RequestContext } from '../../web/context.ts';
import { figure, languageName, shortened, spokenName } from '../../messages/formats.ts';
import { histogram } from './histogram.ts';
import { hiddenFields } from '../query/search-box.ts';
import {
  LISTED_FACETS,
  type ListedFacet,
  searchPath,
  type SearchState,
  toggled,
} from '../query/state.ts';

const VALUES_SHOWN = 5;

export function valueLabel(
  { t, sources }: RequestContext,
  facet: ListedFacet,
  value: string,
): string {
  switch (facet) {
    case 'source':
      return sources.findPublic(value)?.name ?? value;
    case 'author':
      return spokenName(value);
    case 'type':
      return DOCUMENT_TYPE_IDS.filter((type) => type === value).map(t.type)[0] ?? value;
    case 'language':
      return languageName(t, value);
    case 'licence':
      return findLicence(value)?.label ?? value;
    case 'subject':
      return value;
  }
}

function option(
  { t }: RequestContext,
  next: SearchState,
  { value, count, chosen }: FacetCount,
): Markup {
  const note = chosen && html`<span class="visually-hidden">(${t.search.chosen})</span>`;
  return html`<li>
    <a class="option ${chosen && 'chosen'}" href="${searchPath(next)}"
      ><span>${shortened(value, 120)}</span> ${note} <span class="count">${figure(count)}</span></a
    >
  </li>`;
}

function facetGroup(
  context: RequestContext,
  state: SearchState,
  facet: ListedFacet,
  counts: FacetCount[],
): Fragment {
  const list = (values: FacetCount[]): Markup =>
    html`<ul>
      ${values.map((each) =>
        option(context, toggled(state, facet, each.value), {
          ...each,
          value: valueLabel(context, facet, each.value),
        }),
      )}
    </ul>`;
  const rest = counts.filter(({ chosen }, place) => !chosen && place >= VALUES_SHOWN);
  return (
    counts.length > 0 &&
    html`<section>
      <h3>${context.t.search.facets[facet]}</h3>
      ${list(counts.filter((each) => !rest.includes(each)))}
      ${
        rest.length > 0 &&
        html`<details>
          <summary>${context.t.search.more}</summary>
          ${list(rest)}
        </details>`
      }
    </section>`
  );
}

function yearField(name: 'from' | 'to', { t }: RequestContext, { years }: SearchState): Markup {
  return html`<label
    ><span>${t.search[name]}</span>
    <input name="${name}" value="${years[name]}" inputmode="numeric" maxlength="4" size="4"
  /></label>`;
}

function yearGroup(context: RequestContext, state: SearchState, counts: FacetCount[]): Fragment {
  const { search } = context.t;
  const { undated = false } = state.years;
  const count = counts.find(({ value }) => value === NO_YEAR)?.count ?? 0;
  const next = { ...state, years: { ...state.years, undated: !undated } };
  return (
    counts.length > 0 &&
    html`<section>
      <h3>${search.facets.year}</h3>
      ${histogram(context, state, counts)}
      <form class="year-range" action="/search">
        ${hiddenFields({ ...state, years: { undated } })} ${yearField('from', context, state)}
        ${yearField('to', context, state)}
        <button>${search.apply}</button>
      </form>
      ${
        (count > 0 || undated) &&
        html`<ul>
          ${option(context, next, { value: context.t.undated, count, chosen: undated })}
        </ul>`
      }
    </section>`
  );
}

/** A column on a wide screen. On a narrow one it is a popover, which needs no script. */
export function filterPanel(
  context: RequestContext,
  state: SearchState,
  { facets, readable }: Counts,
): Markup {
  const { search } = context.t;
  const shown = context.site.facets;
  const now = { value: search.readable, count: readable, chosen: Boolean(state.readable) };
  return html`<aside class="filters" id="filters" popover aria-label="${search.filters}">
    <a class="skip button" href="#hits">${search.skip}</a>
    <div class="heading">
      <h2>${search.filters}</h2>
      <button popovertarget="filters" popovertargetaction="hide">${search.close}</button>
    </div>
    ${
      shown.includes('readable') &&
      html`<ul>
        ${option(context, { ...state, readable: !state.readable }, now)}
      </ul>`
    }
    ${shown.includes('year') && yearGroup(context, state, facets.year)}
    ${LISTED_FACETS.filter((facet) => shown.includes(facet)).map((facet) => facetGroup(context, state, facet, facets[facet]))}
  </aside>`;
}
