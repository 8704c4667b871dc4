// What a person gets who opens a feed. The server chooses it, since browsers are dropping XSLT.
import type { FastifyRequest } from 'fastify';
import Negotiator from 'negotiator';
import { xml as html } from '../../../core/xml/markup.ts';
import { copyable, pageHeading } from '../../web/blocks.ts';
import type { RequestContext } from '../../web/context.ts';
import { shortened } from '../../messages/formats.ts';
import { LANGUAGE_HEADERS } from '../../web/language.ts';
import { briefList } from '../entries.ts';
import type { Page } from '../frame.ts';
import type { Listing } from '../listing.ts';

export interface Feed {
  title: string;
  path: string;
  /** The path of the page that it follows. */
  page: string;
  hits: Listing[];
}

export const FEED_VARIES = `${LANGUAGE_HEADERS}, accept, sec-fetch-dest, upgrade-insecure-requests`;

/**
 * Some feed readers' libraries ask for HTML first, so a browser must also show that it is opening a
 * page. Over plain HTTP it sends no `Sec-Fetch-Dest`, and `Upgrade-Insecure-Requests` says so.
 */
export function wantsPage({ headers, context }: FastifyRequest): boolean {
  const destination = headers['sec-fetch-dest'];
  const opensPage = destination
    ? destination === 'document'
    : 'upgrade-insecure-requests' in headers;
  const type = new Negotiator({ headers }).mediaType(['application/atom+xml', 'text/html']);
  return opensPage && type === 'text/html' && context.parameters.get('format') !== 'atom';
}

export function feedPage(
  context: RequestContext,
  { title: topic, path, page, hits: latest }: Feed,
): Page {
  const { t, publicUrl } = context;
  const atom = `${path}${path.includes('?') ? '&' : '?'}format=atom`;
  const title = t.labelled(t.site.feed, shortened(topic, 120) || t.search.all);
  const body = html`<div class="feed">
    ${pageHeading(title, t.feed.purpose)}
    <div class="card">
      <p>${t.feed.how}</p>
      ${copyable(t, publicUrl + path)}
      <p class="actions">
        <a href="${page}">${t.feed.asSearch}</a> <a href="${atom}">${t.feed.asXml}</a>
      </p>
    </div>
    <div class="heading ruled"><h2>${t.browse.recent}</h2></div>
    ${latest.length > 0 ? briefList(context, latest) : html`<p class="void">${t.browse.nothing}</p>`}
  </div>`;
  return { title, body, feed: atom };
}
