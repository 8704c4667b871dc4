import type { FastifyInstance, FastifyReply } from 'fastify';
import { openFiles } from '../../../core/record.ts';
import { formatTime } from '../../../core/time.ts';
import { element, type Markup, optional } from '../../../core/xml/markup.ts';
import { filePath, recordPath } from '../../catalogue/keys.ts';
import type { RequestContext } from '../../web/context.ts';
import { sendPage } from '../frame.ts';
import type { Listing } from '../listing.ts';
import { valueLabel } from '../search/filters.ts';
import { yearRange } from '../search/histogram.ts';
import { resultsOf } from '../query/results.ts';
import { LISTED_FACETS, searchPath, type SearchState, stateOf } from '../query/state.ts';
import { type Feed, FEED_VARIES, feedPage, wantsPage } from './feed-page.ts';
import { sendXml } from '../../web/send-xml.ts';

export const FEED_ENTRIES = 50;

function entryOf({ publicUrl, t }: RequestContext, listing: Listing): Markup {
  const { metadata, key, entry } = listing;
  const url = publicUrl + recordPath(key);
  return element(
    'entry',
    {},
    optional('id', url),
    optional('title', metadata.title || t.untitled),
    element('link', { href: url }),
    optional('published', formatTime(entry.added)),
    optional('updated', formatTime(entry.datestamp)),
    metadata.creators.map(({ name }) => optional('author', optional('name', name))),
    metadata.subjects.map((term) => term && element('category', { term })),
    optional('summary', metadata.abstract),
    openFiles(listing).map(({ name, type, size }) =>
      element('link', {
        rel: 'enclosure',
        href: publicUrl + filePath(key, name),
        type,
        length: size,
      }),
    ),
  );
}

function titleOf(context: RequestContext, { text, filters, years }: SearchState): string {
  const chosen = LISTED_FACETS.flatMap((facet) =>
    (filters[facet] ?? []).map((value) => valueLabel(context, facet, value)),
  );
  return [text.trim(), ...chosen, yearRange(years), years.undated && context.t.undated]
    .filter(Boolean)
    .join(' · ');
}

/** As Atom (RFC 4287), which a script on any site may read, or as a page for a person who opens it. */
export function sendFeed(reply: FastifyReply, feed: Feed): FastifyReply {
  const { context } = reply.request;
  const { publicUrl, site } = context;
  const { title, path, page, hits } = feed;
  reply.header('vary', FEED_VARIES);
  if (wantsPage(reply.request)) return sendPage(reply, feedPage(context, feed));
  const atom = element(
    'feed',
    { xmlns: 'http://www.w3.org/2005/Atom' },
    optional('id', publicUrl + path),
    optional('title', [title, site.name].filter(Boolean).join(' · ')),
    optional('subtitle', site.description),
    optional('icon', publicUrl + site.logo),
    element('link', { rel: 'self', href: publicUrl + path }),
    element('link', { href: publicUrl + page }),
    optional('updated', formatTime(Math.max(0, ...hits.map(({ entry }) => entry.datestamp)))),
    // It stands in for the entries that name no author.
    optional('author', optional('name', site.name)),
    hits.map((hit) => entryOf(context, hit)),
  );
  return sendXml(reply.header('access-control-allow-origin', '*'), 'application/atom+xml', atom);
}

/** Any search as a feed of its latest arrivals. */
export function feedRoute(server: FastifyInstance): void {
  server.get('/feed', async ({ context }, reply) => {
    const state: SearchState = { ...stateOf(context.parameters), sort: 'relevance' };
    // A feed that has nothing yet must not fill with near misses.
    const match = state.match === 'all' ? 'all' : 'typed';
    const { hits } = await resultsOf(
      context,
      { ...state, match, sort: 'added' },
      { size: FEED_ENTRIES },
    );
    const [path, page] = [searchPath(state, '/feed'), searchPath(state)];
    return sendFeed(reply, { title: titleOf(context, state), path, page, hits });
  });
}
