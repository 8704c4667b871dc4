import type { FastifyReply } from 'fastify';
import { LOGO_PATH } from '../../core/addresses.ts';
import { accentStyles } from '../../core/community.ts';
import { type Fragment, type Markup, xml as html } from '../../core/xml/markup.ts';
import type { RequestContext } from '../web/context.ts';
import { shortened } from '../messages/formats.ts';
import { languageLinks, meta, sendDocument, skipLink } from '../web/layout.ts';
import { ACCENT_PATH } from './community-routes.ts';
import { searchBox } from './query/search-box.ts';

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

function head({ site, publicUrl }: RequestContext, page: Page): Markup {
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
  return html` ${accentStyles(site) && html`<link rel="stylesheet" href="${ACCENT_PATH}" />`}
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

function masthead(context: RequestContext, page: Page): Markup {
  const { t, site, address } = context;
  const sections = Object.entries({
    '/people': t.people.authors,
    '/subjects': t.browse.subjects,
    '/years': t.browse.years,
  }).map(([path, label]) => {
    const current = String(address.startsWith(path));
    return html`<a href="${path}" aria-current="${current}">${label}</a>`;
  });
  return html`<header class="masthead">
    <a class="brand" href="/"><img src="${site.logo}" alt="" /><span>${site.name}</span></a>
    ${page.search ?? searchBox(context)}
    <nav aria-label="${t.site.browse}">${sections}</nav>
    <a class="button publish" href="/app/">${t.site.publish}</a>
  </header>`;
}

function colophon(context: RequestContext, page: Page): Markup {
  const { t, site } = context;
  return html`<footer class="colophon">
    <p><strong>${site.name}</strong><br />${t.site.runsOn}</p>
    <nav aria-label="${t.site.more}">
      ${site.contact && html`<a href="mailto:${site.contact}">${t.site.contact}</a>`}
      <a href="/search/advanced">${t.advanced.heading}</a>
      <a href="/archivelets">${t.browse.archivelets}</a>
      <a href="/repositories">${t.browse.repositories}</a>
      <a href="${page.feed ?? '/feed'}">${t.site.feed}</a>
      <a href="/oai?verb=Identify">OAI-PMH</a>
      ${languageLinks(context)}
    </nav>
  </footer>`;
}

export function sendPage(reply: FastifyReply, page: Page): FastifyReply {
  const { context } = reply.request;
  const { t, site } = context;
  return sendDocument(reply.code(page.status ?? 200), {
    t,
    title: [page.title, site.name].filter(Boolean).join(' · '),
    icon: site.logo,
    bundle: 'portal',
    head: head(context, page),
    body: [
      skipLink(t),
      masthead(context, page),
      html`<main id="content">${page.body}</main>`,
      colophon(context, page),
    ],
  });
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

export function missingPage({ t }: RequestContext): Page {
  const home = html`<a class="button" href="/">${t.trouble.home}</a>`;
  return messagePage(404, t.trouble.missing, t.trouble.missingHint, home);
}
