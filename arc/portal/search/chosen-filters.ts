import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened } from '../../messages/formats.ts';
import { valueLabel } from './filters.ts';
import { yearRange } from './histogram.ts';
import {
  LISTED_FACETS,
  searchPath,
  type SearchState,
  toggled,
  unfiltered,
} from '../query/state.ts';

/** The filters in force, each with a link that lifts it. */
export function chosenFilters(context: RequestContext, state: SearchState): Fragment {
  const { search } = context.t;
  const chip = (label: string | false | undefined, without: SearchState): Fragment =>
    label &&
    html`<li>
      <a class="removable" href="${searchPath(without)}" aria-label="${search.remove(label)}"
        >${label}</a
      >
    </li>`;
  const chips = [
    chip(state.readable && search.readable, { ...state, readable: false }),
    chip(state.local && search.local, { ...state, local: false }),
    chip(yearRange(state.years), { ...state, years: { undated: state.years.undated } }),
    chip(state.years.undated && context.t.undated, {
      ...state,
      years: { ...state.years, undated: false },
    }),
    ...LISTED_FACETS.flatMap((facet) =>
      (state.filters[facet] ?? []).map((value) =>
        chip(shortened(valueLabel(context, facet, value), 80), toggled(state, facet, value)),
      ),
    ),
  ].filter(Boolean);
  const clear = html`<li>
    <a class="plain" href="${searchPath(unfiltered(state))}">${search.clear}</a>
  </li>`;
  return (
    chips.length > 0 &&
    html`<ul class="chips">
      ${chips}${chips.length > 1 && clear}
    </ul>`
  );
}
