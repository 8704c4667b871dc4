import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { NO_YEAR } from '../../search/facets/values.ts';
import type { Counts, FacetCount } from '../../search/query.ts';
import { pageHeading } from '../../web/blocks.ts';
import type { RequestContext } from '../../web/context.ts';
import { figure, shortened } from '../../messages/formats.ts';
import { initials, pageNumber, pagePath, paging } from '../../web/paging.ts';
import type { Page } from '../frame.ts';
import { histogram } from '../search/histogram.ts';
import { ALL_YEARS } from '../query/results.ts';
import { EVERYTHING, facetPath, searchPath } from '../query/state.ts';
import { publicationList, publicationsOf } from './publication-list.ts';

const SUBJECTS_A_PAGE = 150;

function countedLinks(
  { t }: RequestContext,
  counts: FacetCount[],
  pathOf: (value: string) => string,
  labelOf = (value: string) => shortened(value, 120),
): Markup {
  const item = ({ value, count }: FacetCount): Markup =>
    html`<li>
      <a href="${pathOf(value)}"
        ><span>${labelOf(value)}</span> <span class="count">${figure(count)}</span></a
      >
    </li>`;
  return counts.length > 0
    ? html`<ul class="index">
        ${counts.map(item)}
      </ul>`
    : html`<p class="void">${t.browse.nothing}</p>`;
}

export async function yearsPage(context: RequestContext): Promise<Page> {
  const { t, search } = context;
  const title = t.browse.years;
  const { facets } = await search.find(
    { text: '', limit: 0, facets: { year: ALL_YEARS } },
    context.asker,
  );
  const rank = ({ value }: FacetCount): number => (value === NO_YEAR ? -1 : Number(value));
  const latestFirst = facets.year.toSorted((a, b) => rank(b) - rank(a));
  const body = html`${pageHeading(title)}
    <div class="panorama">${histogram(context, EVERYTHING, facets.year)}</div>
    ${countedLinks(
      context,
      latestFirst,
      (year) => `/years/${year}`,
      (year) => (year === NO_YEAR ? t.undated : year),
    )}`;
  return { title, body, canonical: '/years' };
}

export async function yearPage(context: RequestContext, year: string): Promise<Page> {
  const { t } = context;
  const undated = year === NO_YEAR;
  const state = {
    ...EVERYTHING,
    years: undated ? { undated } : { from: Number(year), to: Number(year) },
  };
  const results = await publicationsOf(context, state);
  const path = `/years/${year}`;
  const title = undated ? t.browse.ofNoYear : t.browse.ofYear(year);
  const hint = html`${t.records(results.total)} ·
    <a href="${searchPath(state)}">${t.browse.within}</a>`;
  return {
    title,
    body: [pageHeading(title, hint), publicationList(context, path, results)],
    canonical: results.hits.length > 0 ? pagePath(path, results.page) : undefined,
    feed: searchPath(state, '/feed'),
  };
}

export async function subjectsPage(context: RequestContext): Promise<Page> {
  const { t, search, parameters } = context;
  const from = parameters.get('name') ?? '';
  const subjectsFrom = (offset: number): Promise<Counts> =>
    search.find(
      {
        text: '',
        limit: 0,
        facets: { subject: SUBJECTS_A_PAGE },
        alphabetical: { locale: t.tag, from, offset },
      },
      context.asker,
    );
  const asked = (pageNumber(parameters) - 1) * SUBJECTS_A_PAGE;
  const found = await subjectsFrom(asked);
  const total = found.valueCount ?? 0;
  const path = from ? `/subjects?${new URLSearchParams({ name: from }).toString()}` : '/subjects';
  const { page, offset, pager } = paging(context, path, total, SUBJECTS_A_PAGE);
  const { facets } = offset === asked ? found : await subjectsFrom(offset);
  const body = [
    pageHeading(t.browse.subjects),
    (total > SUBJECTS_A_PAGE || from) && initials(context, '/subjects'),
    countedLinks(context, facets.subject, (subject) => facetPath('subject', subject)),
    pager,
  ];
  return { title: t.browse.subjects, body, canonical: from ? undefined : pagePath(path, page) };
}
