import { venueLine } from '../../../core/formats/oai-dc.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened } from '../../messages/formats.ts';
import { pageNumber, pager } from '../../web/paging.ts';
import { briefList } from '../entries.ts';
import type { Listing } from '../listing.ts';
import { availabilityPart } from '../presence/availability.ts';
import { type Results, resultsOf } from '../query/results.ts';
import type { SearchState } from '../query/state.ts';

export const LIST_SIZE = 50;
/** More than a hit has: an author's own name should not vanish in "et al." */
const CREATORS_SHOWN = 30;

export function publicationsOf(context: RequestContext, state: SearchState): Promise<Results> {
  const page = pageNumber(context.parameters);
  return resultsOf(context, { ...state, sort: 'newest' }, { page, size: LIST_SIZE });
}

/** Records under their years, as in a CV. These plain links are also how crawlers reach them. */
export function publicationList(
  context: RequestContext,
  path: string,
  { hits, page, pages }: Pick<Results, 'hits' | 'page' | 'pages'>,
): Fragment {
  const { t } = context;
  const yearOf = ({ metadata }: Listing): string => metadata.date.slice(0, 4);
  const below = (hit: Listing): Fragment => [
    html`<p class="venue">
      ${shortened(venueLine(hit.metadata), 200) || t.type(hit.metadata.type)}
    </p>`,
    hit.files.length > 0 && availabilityPart(context, 'badge', hit),
  ];
  const section = (year: string): Markup =>
    html`<section class="year">
      <h2>${year || t.undated}</h2>
      ${briefList(
        context,
        hits.filter((hit) => yearOf(hit) === year),
        { creators: CREATORS_SHOWN, linked: true, detail: () => '', below },
      )}
    </section>`;
  return hits.length > 0
    ? [[...new Set(hits.map(yearOf))].map(section), pager(context, path, page, pages)]
    : html`<p class="void">${t.browse.nothing}</p>`;
}
