import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { contentOf } from '../../../core/archivelet/library.ts';
import { Memo } from '../../../core/archivelet/memo.ts';
import { type OwnUsage, ownUsage, type UsageChoice } from '../../../core/archivelet/usage.ts';
import { systemClock } from '../../../core/time.ts';
import { byUse, type Figures, monthOf, sumOf } from '../../../core/usage/figures.ts';
import type { Part } from '../blocks/part.ts';
import { namesOf } from '../wording/community-names.ts';
import { type Choice, fieldStyles, selectField } from '../forms/fields.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatDate } from '../wording/formats.ts';
import { chartStyles, usageChart } from './usage-chart.ts';
import { figureLabels, type OwnFigure, tableStyles, usageTable } from './usage-table.ts';

const PAPERS_AT_ONCE = 25;

/** How much the author's papers were used, as each community last told this browser. */
@customElement('usage-view')
@localized()
export class UsageView extends ArchiveletElement {
  @state() private papersShown = PAPERS_AT_ONCE;
  readonly #usage = new Memo<OwnUsage>();

  override render(): TemplateResult {
    const { store, navigation } = this.archivelet;
    const asked = navigation.parameter('in');
    const choice: UsageChoice = {
      span: navigation.parameter('span') === 'years' ? 'years' : 'months',
      community: store.memberships.some(({ id }) => id === asked) ? asked : '',
      paper: navigation.parameter('paper'),
    };
    const month = monthOf(systemClock());
    const inputs = [store.editions.receipts, store.memberships.length, month];
    const usage = this.#usage.of([...inputs, ...Object.values(choice)], () =>
      ownUsage(store, choice, month),
    );
    const paper = html`<p>
      <strong><bdi>${this.#titleOf(choice.paper)}</bdi></strong> ·
      <a href=${this.#hrefOf('')}>${msg('All papers')}</a>
    </p>`;
    return html`<div class="stack wide">
      <div class="stack tight">
        <h1>${msg('Usage')}</h1>
        ${choice.paper ? paper : nothing}
      </div>
      ${this.#staleness()} ${this.#choices(choice)}
      ${usage.papers.size > 0 ? this.#figures(usage, choice) : html`<p class="muted">${msg('Nothing was viewed or downloaded in this period.')}</p>`}
    </div>`;
  }

  #titleOf(id: string): string {
    const content = contentOf(this.archivelet.store.records.get(id));
    return content?.metadata.title || msg('Untitled');
  }

  #hrefOf(paper: string): string {
    const { navigation } = this.archivelet;
    const all = { span: navigation.parameter('span'), in: navigation.parameter('in'), paper };
    const given = Object.entries(all).filter(([, value]) => value);
    return `#${new URLSearchParams([['usage', ''], ...given])}`;
  }

  #staleness(): Part {
    const { store, link } = this.archivelet;
    const away = store.memberships
      .map(({ id }) => id)
      .filter((id) => {
        const status = link.statusIn(id);
        return status.state !== 'connecting' && !(status.state === 'online' && status.arc);
      });
    if (away.length === 0) return nothing;
    return html`<p class="notice">
      ${msg(str`Not connected to ${namesOf(store, away)}. These are the last figures that this browser got.`)}
    </p>`;
  }

  #choices({ span, community }: UsageChoice): TemplateResult {
    const { store, navigation } = this.archivelet;
    const choose = (id: string, label: string, value: string, choices: Choice[]): TemplateResult =>
      selectField({ id, label, value, choices, onInput: (next) => navigation.refine(id, next) });
    const spans: Choice[] = [
      ['months', msg('Last 12 months')],
      ['years', msg('All years')],
    ];
    const places = store.memberships.map(({ id }): Choice => [id, namesOf(store, [id])]);
    return html`<div class="pair">
      ${choose('span', msg('Period'), span, spans)}
      ${places.length > 1 ? choose('in', msg('Community'), community, [['', msg('All communities')], ...places]) : nothing}
    </div>`;
  }

  #figures({ periods, papers, communities }: OwnUsage, choice: UsageChoice): TemplateResult {
    const { store } = this.archivelet;
    const total = sumOf(communities.values());
    const earlier: OwnFigure[] = total.unfiltered > 0 ? ['unfiltered'] : [];
    const drawn: OwnFigure[] = ['views', 'downloads', ...earlier];
    const shown: OwnFigure[] = ['views', 'downloads', 'reads', ...earlier];
    const times = Array.from(periods, ([period, figures]): [string, Figures] => [
      formatDate(period),
      figures,
    ]);
    const chartOf = (figure: OwnFigure): TemplateResult =>
      usageChart(
        figureLabels()[figure],
        times.map(([label, figures]) => [label, figures[figure]]),
      );
    const places = Array.from(communities, ([id, figures]): [string, Figures] => [
      namesOf(store, [id]),
      figures,
    ]);
    return html`<div class="pair">${drawn.map(chartOf)}</div>
      ${places.length > 1 ? usageTable(msg('Community'), shown, [...places, [msg('Total'), total]]) : nothing}
      ${choice.paper ? nothing : this.#papers(papers, shown)}
      ${usageTable(choice.span === 'years' ? msg('Year') : msg('Month'), shown, times.toReversed())}
      <p class="small muted">
        ${msg('A view is of a paper’s public page, and a download of one of its files. Reads count the downloads of one reader within the same hour once. Robots and double clicks are left out, and nothing about a reader is stored.')}
      </p>`;
  }

  #papers(papers: Map<string, Figures>, shown: OwnFigure[]): TemplateResult {
    const rows = [...papers]
      .toSorted(([, a], [, b]) => byUse(a, b))
      .slice(0, this.papersShown)
      .map(([id, figures]): [unknown, Figures] => [
        html`<a href=${this.#hrefOf(id)}>${this.#titleOf(id)}</a>`,
        figures,
      ]);
    const more = html`<p>
      <button class="compact" @click=${() => (this.papersShown *= 4)}>${msg('Show more')}</button>
    </p>`;
    return html`<div class="stack">
      ${usageTable(msg('Paper'), shown, rows)} ${rows.length < papers.size ? more : nothing}
    </div>`;
  }

  static override styles = [
    baseStyles,
    fieldStyles,
    chartStyles,
    tableStyles,
    css`
      .pair {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(100%, 17rem), 1fr));
        gap: 1rem;
      }
    `,
  ];
}
