import { type Fragment, type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { Counts } from '../../search/query.ts';
import type { RequestContext } from '../../web/context.ts';
import { figure, shortened } from '../../messages/formats.ts';
import { briefList, hitList } from '../entries.ts';
import type { Page } from '../frame.ts';
import type { Listing } from '../listing.ts';
import { histogram } from '../search/histogram.ts';
import { ALL_YEARS, resultsOf } from '../query/results.ts';
import { searchBox } from '../query/search-box.ts';
import { EVERYTHING, facetPath, searchPath } from '../query/state.ts';

const RECENT = 8;
const MOST_READ = 5;
const SUBJECTS = 10;

function panel(heading: string, content: Fragment, path: string, more: string): Markup {
  return html`<section>
    <div class="heading ruled">
      <h2>${heading}</h2>
      <a href="${path}">${more}</a>
    </div>
    ${content}
  </section>`;
}

function mostRead(context: RequestContext, listings: Listing[]): Fragment {
  const { t, counter } = context;
  const read = listings.filter(({ entry }) => counter.readsOf(entry.id) > 0);
  const list = briefList(context, read, {
    detail: ({ entry }) => t.reads(counter.readsOf(entry.id)),
  });
  const path = searchPath({ ...EVERYTHING, sort: 'reads' });
  return read.length > 0 && panel(t.browse.mostRead, list, path, t.search.more);
}

function overview(context: RequestContext, { year, subject }: Counts['facets']): Fragment {
  const { browse } = context.t;
  const bars = histogram(context, EVERYTHING, year);
  const chips = subject.map(
    ({ value }) =>
      html`<li><a href="${facetPath('subject', value)}">${shortened(value, 40)}</a></li>`,
  );
  return [
    bars && panel(browse.years, bars, '/years', browse.allYears),
    chips.length > 0 &&
      panel(
        browse.subjects,
        html`<ul class="chips">
          ${chips}
        </ul>`,
        '/subjects',
        browse.allSubjects,
      ),
  ];
}

function hero({ site }: RequestContext, content: Fragment): Markup {
  return html`<header class="hero">
    <h1>${site.name}</h1>
    <p class="lead">${site.description}</p>
    ${content}
  </header>`;
}

function invitation({ t }: RequestContext): Markup {
  return html`<section class="invitation card">
    <h2>${t.browse.empty}</h2>
    <ol>
      ${t.browse.steps.map((step) => html`<li>${step}</li>`)}
    </ol>
    <a class="button primary" href="/app/">${t.browse.emptyAction}</a>
  </section>`;
}

export async function homePage(context: RequestContext): Promise<Page> {
  const { t } = context;
  const own = { ...EVERYTHING, local: true };
  const [all, recent, read] = await Promise.all([
    resultsOf(context, EVERYTHING, {
      size: 2 * RECENT,
      facets: { year: ALL_YEARS, subject: SUBJECTS },
    }),
    resultsOf(context, own, { size: RECENT }),
    resultsOf(context, { ...own, sort: 'reads' }, { size: MOST_READ }),
  ]);
  const page = { title: '', canonical: '/', search: false } as const;
  if (all.total === 0)
    return { ...page, body: hero(context, [searchBox(context), invitation(context)]) };

  // One large harvest would otherwise push the community's own papers off its front page.
  const latest = [...recent.hits, ...all.hits.filter(({ entry }) => !entry.local)].slice(0, RECENT);
  const readable = searchPath({ ...EVERYTHING, readable: true });
  const shortcuts = html`<p class="shortcuts">
    <a href="/search">${t.records(all.total)}</a>
    ${all.readable > 0 && html`<a href="${readable}">${t.search.readable} (${figure(all.readable)})</a>`}
    <a href="/search/advanced">${t.advanced.heading}</a>
  </p>`;
  const body = html`${hero(context, [searchBox(context), shortcuts])}
    <div class="with-aside">
      ${panel(t.browse.recent, hitList(context, latest), '/search', t.search.all)}
      <div class="panels">${[mostRead(context, read.hits), overview(context, all.facets)]}</div>
    </div>`;
  return { ...page, body };
}
