import type { FastifyInstance } from 'fastify';
import { formatTime } from '../../../core/time.ts';
import { element, type Fragment, type Markup, optional } from '../../../core/xml/markup.ts';
import { recordPath } from '../../catalogue/keys.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened } from '../../messages/formats.ts';
import { LANGUAGE_HEADERS } from '../../web/language.ts';
import type { Keyed } from '../listing.ts';
import { sendXml } from '../../web/send-xml.ts';

/** A sitemap covers a fixed range of ids, so it is one short scan and a record never moves. */
const SITEMAP_IDS = 2000;
const SITEMAP = { xmlns: 'http://www.sitemaps.org/schemas/sitemap/0.9' };
const ENTRANCES = ['/', '/people', '/archivelets', '/repositories', '/years', '/subjects'];

/** Searches combine without end, and the rest is a copy of what a crawler finds elsewhere. */
const CLOSED = [
  '/search',
  '/feed?',
  '/people?q=',
  '/people/*/',
  '/api/',
  '/cite/',
  '/report/',
  '/live',
  '/language/',
  '/admin',
  '/records/*?',
  '/relay/*/files/',
];

function location(
  { publicUrl }: RequestContext,
  name: string,
  path: string,
  more?: Fragment,
): Markup {
  return element(name, {}, optional('loc', publicUrl + path), more);
}

function sitemapCount({ records }: RequestContext): number {
  return Math.ceil(records.lastId() / SITEMAP_IDS);
}

/** Number 0 holds the pages from which readers browse. */
function sitemap(context: RequestContext, number: number): Markup {
  const records = context.directory.keysBetween(
    (number - 1) * SITEMAP_IDS + 1,
    number * SITEMAP_IDS,
  );
  return element(
    'urlset',
    SITEMAP,
    number === 0 && ENTRANCES.map((path) => location(context, 'url', path)),
    records.map(({ key, datestamp }) =>
      location(context, 'url', recordPath(key), optional('lastmod', formatTime(datestamp))),
    ),
  );
}

function openSearch({ publicUrl, site }: RequestContext): Markup {
  const url = (type: string, path: string): Markup =>
    element('Url', { type, template: `${publicUrl}${path}?q={searchTerms}` });
  return element(
    'OpenSearchDescription',
    { xmlns: 'http://a9.com/-/spec/opensearch/1.1/' },
    optional('ShortName', shortened(site.name, 16)),
    optional('LongName', shortened(site.name, 48)),
    optional('Description', shortened(site.description, 1024)),
    optional('InputEncoding', 'UTF-8'),
    optional('Image', publicUrl + site.logo),
    url('text/html', '/search'),
    url('application/atom+xml', '/feed'),
  );
}

/** How search engines and browsers find their way about. */
export function discoveryRoutes(server: FastifyInstance): void {
  server.get('/robots.txt', ({ context }) => {
    const rules = CLOSED.map((path) => `Disallow: ${path}\n`).join('');
    return `User-agent: *\n${rules}\nSitemap: ${context.publicUrl}/sitemap.xml\n`;
  });
  server.get('/sitemap.xml', ({ context }, reply) => {
    const maps = Array.from({ length: sitemapCount(context) + 1 }, (_, number) =>
      location(context, 'sitemap', `/sitemap-${number}.xml`),
    );
    return sendXml(reply, 'application/xml', element('sitemapindex', SITEMAP, maps));
  });
  server.get<Keyed>('/sitemap-:key(^\\d+).xml', ({ context, params }, reply) => {
    const number = Number(params.key);
    if (number > sitemapCount(context)) return reply.callNotFound();
    return sendXml(reply, 'application/xml', sitemap(context, number));
  });
  server.get('/opensearch.xml', ({ context }, reply) =>
    sendXml(
      reply.header('vary', LANGUAGE_HEADERS),
      'application/opensearchdescription+xml',
      openSearch(context),
    ),
  );
}
