import type { FastifyReply } from 'fastify';
import { accentStyles } from '../../core/community.ts';
import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import { ACCENT_PATH, LOGO_PATH } from './community-routes.ts';
import { searchBox } from './search/search-box.ts';
import type { Visit } from './visit.ts';
import { shortened } from './wording/formats.ts';
import { LANGUAGE_HEADERS, switchPath, WORDINGS } from './wording/language.ts';

export interface Page {
  /** Empty for the home page, which goes by the community's name. */
  title: string;
  body: Fragment;
  status?: number;
  description?: string;
  /** The path under which search engines should list the page. Without one, they are asked not to. */
  canonical?: string;
  /** The path of a feed that follows this page. */
  feed?: string;
  head?: Fragment;
  /** In place of the header's empty search box. */
  search?: Fragment;
}

export function meta(name: string, ...values: (string | undefined)[]): Fragment {
  return values.map((value) => value && html`<meta name="${name}" content="${value}" />`);
}

function head({ site, publicUrl }: Visit, page: Page): Markup {
  const description = shortened(page.description || site.description, 300);
  const url = page.canonical && publicUrl + page.canonical;
  const graph = Object.entries({
    site_name: site.name,
    title: page.title || site.name,
    type: page.canonical?.startsWith('/records/') ? 'article' : 'website',
    description,
    url,
    image: publicUrl + (site.logo === LOGO_PATH ? LOGO_PATH : '/app/icon-512.png'),
  });
  return html`<meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${[page.title, site.name].filter(Boolean).join(' · ')}</title>
    <link rel="icon" href="${site.logo}" />
    <link rel="stylesheet" href="/assets/portal.css" />
    ${accentStyles(site) && html`<link rel="stylesheet" href="${ACCENT_PATH}" />`}
    <script type="module" src="/assets/portal.js"></script>
    ${meta('description', description)}
    ${url ? html`<link rel="canonical" href="${url}" />` : meta('robots', 'noindex')}
    ${graph.map(([name, value]) => value && html`<meta property="og:${name}" content="${value}" />`)}
    <link
      rel="search"
      type="application/opensearchdescription+xml"
      href="/opensearch.xml"
      title="${site.name}"
    />
    <link rel="alternate" type="application/atom+xml" href="${page.feed ?? '/feed'}" />
    ${page.head}`;
}

function masthead(visit: Visit, page: Page): Markup {
  const { t, site, address } = visit;
  const sections = Object.entries({
    '/archivelets': t.browse.archivelets,
    '/subjects': t.browse.subjects,
    '/years': t.browse.years,
  }).map(([path, label]) => {
    const current = String(address.startsWith(path));
    return html`<a href="${path}" aria-current="${current}">${label}</a>`;
  });
  return html`<header class="masthead">
    <a class="skip button" href="#content">${t.site.skip}</a>
    <a class="brand" href="/"><img src="${site.logo}" alt="" /><span>${site.name}</span></a>
    ${page.search ?? searchBox(visit)}
    <nav aria-label="${t.site.browse}">${sections}</nav>
    <a class="button publish" href="/app/">${t.site.publish}</a>
  </header>`;
}

function colophon({ t, site, address }: Visit, page: Page): Markup {
  const languages = Object.entries(WORDINGS).map(
    ([language, { tag, ownName }]) =>
      tag !== t.tag &&
      html`<a href="${switchPath(language, address)}" lang="${tag}" rel="nofollow">${ownName}</a>`,
  );
  return html`<footer class="colophon">
    <p><strong>${site.name}</strong><br />${t.site.runsOn}</p>
    <nav aria-label="${t.site.more}">
      ${site.contact && html`<a href="mailto:${site.contact}">${t.site.contact}</a>`}
      <a href="/search/advanced">${t.advanced.heading}</a>
      <a href="/repositories">${t.browse.repositories}</a>
      <a href="${page.feed ?? '/feed'}">${t.site.feed}</a>
      <a href="/oai?verb=Identify">OAI-PMH</a>
      ${languages}
    </nav>
  </footer>`;
}

export function sendPage(reply: FastifyReply, page: Page): FastifyReply {
  const { visit } = reply.request;
  const document = html`<!doctype html>
    <html lang="${visit.t.tag}">
      <head>
        ${head(visit, page)}
      </head>
      <body>
        ${masthead(visit, page)}
        <main id="content">${page.body}</main>
        ${colophon(visit, page)}
      </body>
    </html>`;
  return sendMarkup(reply.code(page.status ?? 200), document);
}

/** A page, or a part of one, in the reader's language. */
export function sendMarkup(reply: FastifyReply, markup: Markup): FastifyReply {
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'cache-control': 'no-cache', vary: LANGUAGE_HEADERS })
    .send(markup.text);
}

export function messagePage(
  status: number,
  title: string,
  message: Fragment,
  more?: Fragment,
): Page {
  const body = html`<section class="message">
    <h1>${title}</h1>
    <p>${message}</p>
    ${more}
  </section>`;
  return { status, title, body };
}

export function missingPage({ t }: Visit): Page {
  const home = html`<a class="button" href="/">${t.trouble.home}</a>`;
  return messagePage(404, t.trouble.missing, t.trouble.missingHint, home);
}
