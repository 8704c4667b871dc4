import { type Figure, FIGURES, type Figures, sumOf } from '../../../core/usage/figures.ts';
import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import { empty, section, table, tabs } from '../../web/blocks.ts';
import { input, select } from '../../web/form-fields.ts';
import { dateInWords, figure } from '../../messages/formats.ts';
import { PAGE_SIZE, paging } from '../../web/paging.ts';
import { chart } from '../overview/charts.ts';
import type { AdminContext } from '../page/context.ts';
import type { Page } from '../page/frame.ts';
import type { PagedTables } from './paged-tables.ts';
import type { Row, Table } from './rows.ts';
import { GROUPINGS, pathOf, type Selection } from './selection.ts';

function periodForm(context: AdminContext, selection: Selection): Markup {
  const { t, query } = context;
  const { from, until, by, narrowings, mistakes } = selection;
  const isWrong = Object.keys(mistakes).length > 0;
  const state = { mistakes, form: isWrong ? query : query.with({ from, until }) };
  const attributes = { type: 'month', placeholder: 'YYYY-MM' };
  return html`<form class="period" action="/admin/usage">
      ${input(state, { name: 'from', label: t.usage.from, attributes })}
      ${input(state, { name: 'until', label: t.usage.until, attributes })}
      ${select(state, { name: 'scope', label: t.usage.scope }, t.usage.scopes)}
      <input type="hidden" name="by" value="${by}" />
      ${narrowings.map(({ filter, id }) => html`<input type="hidden" name="${filter}" value="${id}" />`)}
      <button>${t.usage.show}</button>
    </form>
    ${narrowings.map(
      ({ filter, name }) =>
        html`<p class="row">
          <strong>${t.labelled(t.usage.groups[filter], name)}</strong>
          <a href="${pathOf(selection, { [filter]: '' })}">${t.usage.showAll}</a>
        </p>`,
    )}`;
}

function monthCharts(
  { t }: AdminContext,
  { from, until }: Selection,
  months: Map<string, Figures>,
  shown: Figure[],
): Markup {
  const span = [...new Set([from, until])].map((month) => dateInWords(t, month)).join(' – ');
  const barsOf = (name: Figure): [string, number][] =>
    Array.from(months, ([month, figures]) => [dateInWords(t, month), figures[name]]);
  const drawn = shown.filter((name) => name !== 'visits' && name !== 'reads');
  const charts = drawn.map((name) => chart(t, t.usage.figures[name], barsOf(name), span));
  return section(span, html`<div class="pair">${charts}</div>`);
}

function rowTable(
  context: AdminContext,
  selection: Selection,
  rows: Row[],
  shown: Figure[],
): Fragment {
  const { t } = context;
  const { by } = selection;
  const { offset, pager } = paging(context, pathOf(selection), rows.length);
  const most = rows.reduce((max, { figures }) => Math.max(max, figures.downloads), 1);
  const cells = rows.slice(offset, offset + PAGE_SIZE).map(({ figures, label }) => {
    const [id, name] = label();
    const closer =
      by === 'month' ? { from: id, until: id, by: 'record' } : { [by]: id, by: 'month' };
    // The bar repeats the cell of downloads, so a screen reader does without it.
    const heading = html`<a href="${pathOf(selection, closer)}" dir="auto">${name}</a>
      <svg class="share" aria-hidden="true">
        <rect width="${((100 * figures.downloads) / most).toFixed(1)}%" height="100%"></rect>
      </svg>`;
    return [heading, ...shown.map((each) => figure(figures[each]))];
  });
  const headings = [t.usage.groups[by], ...shown.map((each) => t.usage.figures[each])];
  return html`<div class="usage">${table(headings, cells)}</div>
    ${pager}`;
}

function report(
  context: AdminContext,
  selection: Selection,
  { months, records, rows }: Table,
): Fragment {
  const { t } = context;
  if (records.length === 0) return empty(t.usage.none, t.usage.noneHint);
  const hasUnfiltered = sumOf(months.values()).unfiltered > 0;
  const shown = FIGURES.filter((name) => name !== 'unfiltered' || hasUnfiltered);
  const links = GROUPINGS.map((by): [string, string] => [
    pathOf(selection, { by }),
    t.usage.groups[by],
  ]);
  return html`${monthCharts(context, selection, months, shown)}
    <section class="breakdown">
      ${tabs(t.usage.by, links, pathOf(selection))} ${rowTable(context, selection, rows, shown)}
      <p>
        <a class="button" href="${pathOf(selection, {}, '/admin/usage.csv')}">${t.usage.csv}</a>
      </p>
      <p class="hint">
        ${t.usage.legend} ${selection.by === 'author' && t.usage.authorsHint}
        ${hasUnfiltered && t.usage.unfilteredHint}
      </p>
    </section>`;
}

export async function usagePage(
  context: AdminContext,
  selection: Selection,
  tables: PagedTables,
): Promise<Page> {
  const { t } = context;
  const isWrong = Object.keys(selection.mistakes).length > 0;
  return {
    title: t.admin.sections['/admin/usage'],
    section: '/admin/usage',
    lead: t.usage.lead,
    status: isWrong ? 400 : 200,
    body: [
      periodForm(context, selection),
      !isWrong && report(context, selection, await tables.of(context, selection)),
    ],
  };
}
