import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { accessTo } from '../../../core/formats/access.ts';
import type { FileEntry } from '../../../core/record.ts';
import { readerOf } from '../../../core/usage/reader.ts';
import { xml as html } from '../../../core/xml/markup.ts';
import { prepareDelivery } from '../../cache/delivery.ts';
import { filePath, recordPath, versionKey } from '../../catalogue/keys.ts';
import type { RequestContext } from '../../web/context.ts';
import type { WebDeps } from '../../web/deps.ts';
import { dateInWords, dayElement } from '../../messages/formats.ts';
import { messagePage, missingPage, type Page, sendPage } from '../frame.ts';
import { findListing, type Listing } from '../listing.ts';
import { availabilityPart } from '../presence/availability.ts';
import { absentPage } from './tombstone.ts';

/** How long a reader waits for a copy that is under way, before the tab is asked a second time. */
const PATIENCE_MS = 10_000;
const RETRY_AFTER = '300';

function unavailablePage(context: RequestContext, listing: Listing, file: FileEntry): Page {
  const { trouble, untitled } = context.t;
  const { source, online, metadata, key } = listing;
  const why = online
    ? trouble.lacking(source.name)
    : trouble.away(source.name, dayElement(context.t, source.lastSeen));
  const isOverdue = listing.availabilityOf(file) === 'overdue';
  const more = html`${availabilityPart(context, 'files', listing)}
    <p><a href="${recordPath(key)}">${metadata.title || untitled}</a></p>`;
  return messagePage(503, isOverdue ? trouble.overdue : trouble.unavailable, why, more);
}

function refusalPage({ t }: RequestContext, opens: string): Page {
  const { embargoed, embargoedHint, closed, closedHint } = t.trouble;
  return opens
    ? messagePage(403, embargoed, embargoedHint(dateInWords(t, opens)))
    : messagePage(403, closed, closedHint);
}

export function fileRoute(server: FastifyInstance, deps: WebDeps): void {
  const { cache, copies, copier, counter } = deps;

  async function cachedPath({ entry }: Listing, file: FileEntry): Promise<string | undefined> {
    const underway = copier.underway(entry.source, file.sha256)?.catch(() => undefined);
    if (underway) await Promise.race([underway, setTimeout(PATIENCE_MS, null, { ref: false })]);
    return copies.serves(entry.id, file) ? cache.use(file.sha256) : undefined;
  }

  server.route<{ Params: { key: string; name: string } }>({
    method: ['GET', 'HEAD'],
    url: '/records/:key/:name',
    async handler(request, reply) {
      const { context } = request;
      const { key, name } = request.params;
      const listing = findListing(deps, key);
      if (typeof listing !== 'object') return sendPage(reply, absentPage(context, key));
      const { entry } = listing;
      const file = listing.files.find((each) => each.name === name);
      if (!file) {
        // A link that was made before a new version renamed the file still leads to it.
        const earlier = listing.versions.findLastIndex((v) => v.files.some((f) => f.name === name));
        if (earlier < 0 || key !== entry.key) return sendPage(reply, missingPage(context));
        return reply.redirect(filePath(versionKey(entry.key, earlier + 1), name));
      }
      const unavailable = (): FastifyReply =>
        sendPage(reply.header('retry-after', RETRY_AFTER), unavailablePage(context, listing, file));
      const { level, opens } = accessTo(file, listing);
      if (level !== 'open') {
        if (listing.availabilityOf(file) === 'overdue') return unavailable();
        return sendPage(reply, refusalPage(context, opens));
      }

      const path = await cachedPath(listing, file);
      // The wait for a copy is long enough for a withdrawal, an embargo or a takedown to come.
      if (!deps.claims.recordsOffering(entry.source, file.sha256).includes(entry.id)) {
        return reply.redirect(request.url, 307);
      }
      const delivery = await prepareDelivery(deps, { source: entry.source, file, path }, reply);
      if (!delivery) return unavailable();
      const { plan, send } = delivery;
      const reader = readerOf(request, plan.status);
      if (reader)
        counter.download({ archivelet: entry.source, sha256: file.sha256, reader }, entry.id);
      // The pages' policy would keep the browser's PDF viewer from starting.
      reply.removeHeader('content-security-policy');
      reply.header(
        'link',
        `<${deps.publicUrl}${recordPath(key)}>; rel="collection"; type="text/html"`,
      );
      reply.code(plan.status).headers(plan.headers);
      return send();
    },
  });
}
