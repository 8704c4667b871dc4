import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import type { RequestContext } from './context.ts';
import { figure } from '../messages/formats.ts';

export const PAGE_SIZE = 25;
const MAX_PAGE = 1_000_000;

/** The nearest whole number from 1 to `most`, or undefined for what is no number. */
export function wholeNumber(text: string | null, most: number): number | undefined {
  const number = Math.trunc(Number(text?.normalize('NFKC').trim() || Number.NaN));
  return Number.isNaN(number) ? undefined : Math.min(most, Math.max(1, number));
}

export function pageNumber(parameters: URLSearchParams): number {
  return wholeNumber(parameters.get('page'), MAX_PAGE) ?? 1;
}

export function pagePath(path: string, page: number): string {
  return page > 1 ? `${path}${path.includes('?') ? '&' : '?'}page=${page}` : path;
}

export function pagingLink(href: string, rel: string, label: string): Markup {
  return html`<a class="button" rel="${rel}" href="${href}">${label}</a>`;
}

/** Links to the first and the last page, and to those beside the current one. */
export function pager({ t }: RequestContext, path: string, page: number, pages: number): Fragment {
  const shown = [...new Set([1, page - 1, page, page + 1, pages])].filter(
    (n) => n >= 1 && n <= pages,
  );
  const numbers = shown.map((number, place) => [
    number - (shown[place - 1] ?? 0) > 1 && html`<span aria-hidden="true">…</span>`,
    html`<a
      href="${pagePath(path, number)}"
      aria-label="${t.paging.page(number)}"
      aria-current="${number === page ? 'page' : 'false'}"
      >${figure(number)}</a
    >`,
  ]);
  return (
    pages > 1 &&
    html`<nav class="pager" aria-label="${t.paging.label}">
      ${page > 1 && pagingLink(pagePath(path, page - 1), 'prev', t.paging.previous)}
      <span class="numbers">${numbers}</span>
      ${page < pages && pagingLink(pagePath(path, page + 1), 'next', t.paging.next)}
    </nav>`
  );
}

/** Where the asked page of a list starts, and its pager. A page past the end is the last. */
export function paging(
  context: RequestContext,
  path: string,
  total: number,
  size = PAGE_SIZE,
): { page: number; offset: number; pager: Fragment } {
  const pages = Math.max(1, Math.ceil(total / size));
  const page = Math.min(pageNumber(context.parameters), pages);
  return { page, offset: (page - 1) * size, pager: pager(context, path, page, pages) };
}

/** Links into an alphabetical list, which takes where to start in the parameter `name`. */
export function initials({ t, parameters }: RequestContext, path: string): Markup {
  const links = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => {
    const current = String(parameters.get('name') === letter);
    return html`<a href="${path}?name=${letter}" rel="nofollow" aria-current="${current}"
      >${letter}</a
    >`;
  });
  return html`<nav class="initials" aria-label="${t.browse.initials}">
    <a href="${path}">${t.paging.all}</a>${links}
  </nav>`;
}
