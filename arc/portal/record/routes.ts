import type { FastifyInstance } from 'fastify';
import { readerOf } from '../../../core/usage/reader.ts';
import type { References } from '../cite/references.ts';
import { sendPage } from '../frame.ts';
import { findListing, listingsOf, type Keyed } from '../listing.ts';
import { linkHeader } from '../metadata/signposting.ts';
import { landingPage } from './landing-page.ts';
import { absentPage } from './tombstone.ts';

const RELATED = 5;

export function recordRoutes(server: FastifyInstance, references: References): void {
  server.get<Keyed>('/records/:key', async (request, reply) => {
    const { context, params } = request;
    const listing = findListing(context, params.key);
    if (typeof listing !== 'object')
      return sendPage(reply, absentPage(context, params.key, references));
    const related = listingsOf(
      context,
      await context.search.related(listing.entry, RELATED, context.asker),
    );
    reply.header('link', linkHeader(context, listing));
    const page = landingPage(context, listing, related, references);
    // It may yet go out as a 304, which counts alike.
    const reader = readerOf(request, 200);
    if (reader) context.counter.view(reader, listing.entry, listing.key);
    return sendPage(reply, page);
  });
}
