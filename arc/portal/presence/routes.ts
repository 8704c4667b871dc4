import type { FastifyInstance } from 'fastify';
import { TEXT_HEADERS } from '../../../core/http/file-response.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { RequestContext } from '../../web/context.ts';
import type { WebDeps } from '../../web/deps.ts';
import { findListing } from '../listing.ts';
import { RECORD_PARTS } from './availability.ts';
import { Watchers } from './watchers.ts';

const MAX_PARTS = 100;
const MAX_STREAMS = 1000;
const MAX_UNREAD_BYTES = 1_000_000;
/** Keeps proxies from closing a quiet stream. */
const KEEPALIVE_MS = 25_000;

function isIn<Parts extends object>(parts: Parts, name: PropertyKey): name is keyof Parts {
  return Object.hasOwn(parts, name);
}

/** A part as it stands now, and the archivelet that it follows. */
function render(context: RequestContext, name: string): { source?: string; content?: Fragment } {
  const [part = '', key = ''] = name.split(':');
  const listing = findListing(context, key);
  if (!listing || !isIn(RECORD_PARTS, part)) return {};
  if (typeof listing === 'object') {
    return { source: listing.source.id, content: RECORD_PARTS[part](context, listing) };
  }
  const { withdrawn, removed } = context.t.availability;
  return {
    content: html`<span class="badge">${listing === 'withdrawn' ? withdrawn : removed}</span>`,
  };
}

/** Server-sent events with the new markup of a page's live parts. No index is involved. */
export function liveRoutes(server: FastifyInstance, deps: WebDeps): void {
  const watchers = new Watchers((error) => deps.log.error(error, 'A live part failed'));
  const streams = new Map<string, number>();
  const notify = (source: string): void => watchers.notify(source);
  deps.sources.on('presence', notify);
  deps.catalogue.on('submissions', notify);
  deps.cache.on('copy', notify);
  server.addHook('preClose', async () => watchers.close());

  server.get('/live', { exposeHeadRoute: false }, ({ context, ip }, reply) => {
    const open = streams.get(ip) ?? 0;
    if (open >= MAX_STREAMS) {
      const refusal = `One address may follow ${MAX_STREAMS} pages at a time.\n`;
      return void reply.code(429).headers(TEXT_HEADERS).send(refusal);
    }
    streams.set(ip, open + 1);
    const { raw } = reply.hijack();
    raw.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'x-accel-buffering': 'no',
    });
    const send = (text: string): void => {
      if (raw.writableLength > MAX_UNREAD_BYTES) raw.destroy();
      else raw.write(text);
    };
    send('retry: 2000\n\n');
    const keepalive = setInterval(() => send(':\n\n'), KEEPALIVE_MS);

    const names = [...new Set(context.parameters.getAll('part'))].slice(0, MAX_PARTS);
    const stops = names.map((name) => {
      const eventOf = (content: Fragment): string =>
        `data: ${JSON.stringify({ name, markup: html`${content}`.text })}\n\n`;
      const { source, content } = render(context, name);
      const event = eventOf(content);
      send(event);
      const part = {
        key: `${context.t.tag} ${name}`,
        event,
        render: () => eventOf(render(context, name).content),
      };
      return source === undefined ? undefined : watchers.watch(source, part, send);
    });
    raw.on('close', () => {
      clearInterval(keepalive);
      for (const stop of stops) stop?.();
      const left = (streams.get(ip) ?? 1) - 1;
      if (left > 0) streams.set(ip, left);
      else streams.delete(ip);
    });
  });
}
