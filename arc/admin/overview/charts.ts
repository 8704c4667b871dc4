import { DAY, formatDay } from '../../../core/time.ts';
import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { tabs } from '../../web/blocks.ts';
import { figure } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import type { AdminContext } from '../page/context.ts';

const SPANS = {
  days: { bars: 30, digits: 10, format: { day: 'numeric', month: 'short' } },
  months: { bars: 12, digits: 7, format: { month: 'short', year: 'numeric' } },
} as const;
type Span = (typeof SPANS)[keyof typeof SPANS];

/** Gives days since 1970 and counts, from one day on. */
type Series = (first: number) => [day: number, count: number][];

type Bar = [label: string, count: number];

function barsOf(context: AdminContext, series: Series, { bars, digits, format }: Span): Bar[] {
  const { t } = context;
  const today = Math.floor(context.clock() / DAY);
  const periodOf = (day: number): string => formatDay(day * DAY).slice(0, digits);
  const counts = new Map<string, number>();
  let first = today;
  for (; counts.size < bars || counts.has(periodOf(first)); first--) counts.set(periodOf(first), 0);
  for (const [day, count] of series(first)) {
    const before = counts.get(periodOf(day));
    if (before !== undefined) counts.set(periodOf(day), before + count);
  }
  const dates = new Intl.DateTimeFormat(t.dateLocale, { ...format, timeZone: 'UTC' });
  return [...counts].toReversed().map(([period, count]) => [dates.format(new Date(period)), count]);
}

export function chart(t: Messages, name: string, bars: Bar[], span: string): Markup {
  const total = bars.reduce((sum, [, count]) => sum + count, 0);
  const most = Math.max(...bars.map(([, count]) => count));
  const peak = bars.findLast(([, count]) => count === most)?.[0] ?? '';
  const summary = total > 0 ? t.overview.peak(most, peak) : t.overview.none;
  const shapes = bars.map(([label, count], index) => {
    const height = count > 0 ? Math.max(2, Math.round((100 * count) / most)) : 0;
    return html`<rect x="${index * 10 + 1}" y="${100 - height}" width="8" height="${height}">
      <title>${label}: ${figure(count)}</title>
    </rect>`;
  });
  return html`<div class="card chart">
    <h3>${name}</h3>
    <p><strong class="big">${figure(total)}</strong> <span class="muted">${summary}</span></p>
    <svg
      role="img"
      aria-label="${t.overview.chart(name, span, total, summary)}"
      viewBox="0 0 ${bars.length * 10} 100"
      preserveAspectRatio="none"
    >
      ${shapes}
    </svg>
    <p class="axis"><span>${bars[0]?.[0]}</span> <span>${bars.at(-1)?.[0]}</span></p>
    <details>
      <summary>${t.overview.asTable(name)}</summary>
      <table>
        ${bars.map(
          ([label, count]) =>
            html`<tr>
              <th scope="row">${label}</th>
              <td>${figure(count)}</td>
            </tr>`,
        )}
      </table>
    </details>
  </div>`;
}

export function charts(context: AdminContext): Markup {
  const { t } = context;
  const chosen = context.query.choice('span', SPANS);
  const links = Object.entries(SPANS).map(([id]): [string, string] => [
    `/admin?span=${id}`,
    t.overview.spans[id as typeof chosen],
  ]);
  const span = SPANS[chosen];
  context.counter.flush();
  const all: Record<string, Series> = {
    [t.overview.publications]: (first) => context.directory.publicationsByDay(first),
    [t.record.readCount]: (first) => context.usage.readsByDay(first),
  };
  return html`${tabs(t.overview.span, links, `/admin?span=${chosen}`)}
    <div class="pair">
      ${Object.entries(all).map(([name, series]) => chart(t, name, barsOf(context, series, span), t.overview.spans[chosen]))}
    </div>`;
}
