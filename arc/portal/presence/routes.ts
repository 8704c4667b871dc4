import type { FastifyInstance } from 'fastify';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { findListing } from '../listing.ts';
import type { PortalParts } from '../parts.ts';
import type { Visit } from '../visit.ts';
import { ARCHIVELET_PARTS, RECORD_PARTS } from './availability.ts';

const MAX_PARTS = 100;
/** Keeps proxies from closing a quiet stream. */
const KEEPALIVE_MS = 25_000;

function isIn<Parts extends object>(parts: Parts, name: PropertyKey): name is keyof Parts {
  return Object.hasOwn(parts, name);
}

/** A part as it stands now, and the archivelet that it follows. */
function render(visit: Visit, name: string): { source?: string; content?: Fragment } {
  const [part = '', key = ''] = name.split(':');
  if (isIn(ARCHIVELET_PARTS, part)) {
    const source = visit.sources.find(key);
    return source ? { source: key, content: ARCHIVELET_PARTS[part](visit, source) } : {};
  }
  const listing = findListing(visit, key);
  if (!listing || !isIn(RECORD_PARTS, part)) return {};
  return listing === 'withdrawn'
    ? { content: html`<span class="badge">${visit.t.availability.withdrawn}</span>` }
    : { source: listing.source.id, content: RECORD_PARTS[part](visit, listing) };
}

/** Server-sent events with the new markup of a page's live parts. No index is involved. */
export function liveRoutes(server: FastifyInstance, parts: PortalParts): void {
  const watchers = new Map<string, Set<() => void>>();
  const notify = (source: string): void => {
    for (const update of watchers.get(source) ?? []) update();
  };
  parts.sources.on('presence', notify);
  parts.catalogue.on('offered', notify);
  parts.cache.on('copy', notify);

  server.get('/live', { exposeHeadRoute: false }, ({ visit }, reply) => {
    const names = visit.parameters.getAll('part');
    const { raw } = reply.hijack();
    raw.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'x-accel-buffering': 'no',
    });
    raw.write('retry: 2000\n\n');
    const keepalive = setInterval(() => raw.write(':\n\n'), KEEPALIVE_MS);
    raw.on('close', () => clearInterval(keepalive));

    for (const name of names.slice(0, MAX_PARTS)) {
      let sent: string | undefined;
      const update = (): string | undefined => {
        const { source, content } = render(visit, name);
        const markup = html`${content}`.text;
        if (markup !== sent) raw.write(`data: ${JSON.stringify({ name, markup })}\n\n`);
        sent = markup;
        return source;
      };
      const source = update();
      if (source === undefined) continue;
      const watching = watchers.get(source) ?? new Set();
      watchers.set(source, watching.add(update));
      raw.on('close', () => {
        watching.delete(update);
        if (watching.size === 0) watchers.delete(source);
      });
    }
  });
}
