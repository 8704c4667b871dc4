import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { type Author, People } from '../../people/people.ts';
import { pageHeading } from '../../web/blocks.ts';
import type { RequestContext } from '../../web/context.ts';
import { initials, pagingLink } from '../../web/paging.ts';
import { directoryTabs, monogram } from '../browse/directory-page.ts';
import type { Page } from '../frame.ts';
import { EVERYTHING, searchPath } from '../query/state.ts';
import { personPath } from '../query/author-links.ts';

/** In names. Namesakes stay on one page. */
const PAGE_SIZE = 48;
const LONGEST_QUERY = 200;

function pathOf(parameters: { q?: string; name?: string }): string {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return given.length > 0 ? `/people?${new URLSearchParams(given).toString()}` : '/people';
}

function authorList({ t }: RequestContext, authors: Author[]): Markup {
  const item = (author: Author): Markup =>
    html`<li>
      ${monogram(author)}
      <div>
        <a href="${personPath(author.id)}" dir="auto">${author.name}</a>
        <div class="standing">
          <p>${t.records(author.records.length)}</p>
          ${author.orcid && html`<p>iD ${author.orcid}</p>`}
        </div>
      </div>
    </li>`;
  return html`<ul class="sources">
    ${authors.map(item)}
  </ul>`;
}

/** For an address that has come to fit several people. */
export function namesakesPage(context: RequestContext, authors: Author[]): Page {
  const { namesakes, namesakesHint } = context.t.people;
  const body = [pageHeading(namesakes, namesakesHint), authorList(context, authors)];
  return { title: namesakes, body };
}

export function peoplePage(context: RequestContext): Page {
  const { t, parameters } = context;
  const people = new People(context.authorships);
  const q = (parameters.get('q') ?? '').trim().slice(0, LONGEST_QUERY);
  const from = (parameters.get('name') ?? '').toLowerCase();
  const stems = people.stems(from, PAGE_SIZE + 1, q);
  const [next] = stems.splice(PAGE_SIZE);
  // Someone with two names is listed under the one on their page, and found by either.
  const found = stems.flatMap((stem) => people.named(stem).filter((one) => q || one.stem === stem));
  const authors = [...new Map(found.map((author) => [author.id, author])).values()];
  const inRecords = searchPath({ ...EVERYTHING, text: `author:"${q.replaceAll('"', ' ')}"` });
  const nobody = q
    ? html`${t.people.nobody} <a href="${inRecords}">${t.people.searchRecords}</a>`
    : t.browse.nothing;
  const body = html`${pageHeading(t.people.authors, t.people.hint)}
    <div class="toolbar">
      ${directoryTabs(context, '/people')}
      <form class="find-name" action="/people">
        <input name="q" value="${q}" aria-label="${t.people.name}" placeholder="${t.people.name}" />
        <button>${t.people.find}</button>
      </form>
    </div>
    ${!q && (next ?? from) && initials(context, '/people')}
    ${authors.length > 0 ? authorList(context, authors) : html`<p class="void">${nobody}</p>`}
    ${
      (next ?? from) &&
      html`<nav class="pager" aria-label="${t.paging.label}">
        ${from && pagingLink(pathOf({ q }), 'first', t.paging.first)}
        ${next && pagingLink(pathOf({ q, name: next }), 'next', t.paging.next)}
      </nav>`
    }`;
  return { title: t.people.authors, body, canonical: q ? undefined : pathOf({ name: from }) };
}
