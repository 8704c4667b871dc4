import type { FastifyInstance } from 'fastify';
import { xml as html } from '../../core/xml/markup.ts';
import { LIVE_PARTS, type LivePart } from './availability.ts';
import { findListing } from './listing.ts';
import type { PortalParts } from './parts.ts';

const MAX_PARTS = 100;
/** Keeps proxies from closing a quiet stream. */
const KEEPALIVE_MS = 25_000;

/** Server-sent events with the new markup of a page's live parts. No index is involved. */
export function liveRoutes(server: FastifyInstance, parts: PortalParts): void {
  const watchers = new Map<string, Set<() => void>>();
  const notify = (source: string): void => {
    for (const update of watchers.get(source) ?? []) update();
  };
  parts.sources.on('presence', notify);
  parts.catalogue.on('offered', notify);
  parts.cache.on('copy', notify);

  function render(name: string): { source?: string; markup: string } {
    const [part = '', key = ''] = name.split(':');
    const listing = Object.hasOwn(LIVE_PARTS, part) ? findListing(parts, key) : undefined;
    if (!listing) return { markup: '' };
    if (listing === 'withdrawn') return { markup: html`<span class="badge">Withdrawn</span>`.text };
    const markup = html`${LIVE_PARTS[part as LivePart](listing)}`.text;
    return { source: listing.source.id, markup };
  }

  server.get('/live', { exposeHeadRoute: false }, (request, reply) => {
    const names = new URL(request.url, parts.publicUrl).searchParams.getAll('part');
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
        const { source, markup } = render(name);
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
