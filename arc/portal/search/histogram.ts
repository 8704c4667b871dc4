import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { NO_YEAR } from '../../search/facets/values.ts';
import type { FacetCount } from '../../search/query.ts';
import type { RequestContext } from '../../web/context.ts';
import { searchPath, type SearchState } from '../query/state.ts';

const MAX_BARS = 24;
const SPANS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

interface Bar {
  from: number;
  to: number;
  count: number;
}

/** Gaps keep their place, and a long range is shown in spans of several years. */
export function barsOf(counts: FacetCount[]): Bar[] {
  const years = counts.filter(({ value, count }) => count > 0 && value !== NO_YEAR);
  if (years.length === 0) return [];
  const numbers = years.map(({ value }) => Number(value));
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  const span = SPANS.find((each) => (last - first) / each < MAX_BARS) ?? 1000;
  const bars: Bar[] = [];
  for (let start = first - (first % span); start <= last; start += span) {
    const [from, to] = [Math.max(start, first), Math.min(start + span - 1, last)];
    const inside = years.filter(({ value }) => Number(value) >= from && Number(value) <= to);
    bars.push({ from, to, count: inside.reduce((sum, { count }) => sum + count, 0) });
  }
  return bars;
}

export function yearRange({ from, to }: SearchState['years']): string {
  return from === to ? String(from ?? '') : `${from ?? ''}–${to ?? ''}`;
}

/**
 * Each bar is a link, but no Tab stop: two dozen would stand before the year fields or links that
 * do the same. It is drawn in SVG, since a height in CSS would need an inline style.
 */
export function histogram(
  { t }: RequestContext,
  state: SearchState,
  counts: FacetCount[],
): Fragment {
  const bars = barsOf(counts);
  const most = Math.max(...bars.map(({ count }) => count));
  const { from: least = -Infinity, to: greatest = Infinity, undated } = state.years;
  const onlyUndated = undated && !yearRange(state.years);
  const link = ({ from, to, count }: Bar): Markup => {
    if (count === 0) return html`<span></span>`;
    const label = `${yearRange({ from, to })}: ${t.records(count)}`;
    const height = Math.max(3, Math.round((100 * count) / most));
    return html`<a
      href="${searchPath({ ...state, years: { from, to } })}"
      tabindex="-1"
      class="${!onlyUndated && to >= least && from <= greatest && 'within'}"
      title="${label}"
      aria-label="${label}"
      ><svg aria-hidden="true"><rect y="${100 - height}%" width="100%" height="100%" rx="2" /></svg
    ></a>`;
  };
  return (
    bars.length > 1 &&
    html`<div class="histogram">${bars.map(link)}</div>
      <p class="axis" aria-hidden="true">
        <span>${bars[0]?.from}</span><span>${bars.at(-1)?.to}</span>
      </p>`
  );
}
