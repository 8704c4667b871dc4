import type { FastifyInstance } from 'fastify';
import { writeBibliography } from '../../../core/bibliography/write.ts';
import { sendPage } from '../layout.ts';
import { findListing, listingsOf } from '../listing.ts';
import { linkHeader } from '../machines/signposting.ts';
import { citable, CITATION_FORMATS, citationPath, downloadHeaders } from './citation.ts';
import { landingPage } from './landing-page.ts';
import { absentPage } from './tombstone.ts';

const RELATED = 5;

export interface Keyed {
  Params: { key: string };
}

export function recordRoutes(server: FastifyInstance): void {
  server.get<Keyed>('/records/:key', async ({ visit, params }, reply) => {
    const listing = findListing(visit, params.key);
    if (typeof listing !== 'object') return sendPage(reply, absentPage(visit, params.key));
    const related = listingsOf(visit, await visit.search.related(listing.entry, RELATED));
    reply.header('link', linkHeader(visit, listing));
    return sendPage(reply, landingPage(visit, listing, related));
  });

  for (const format of CITATION_FORMATS) {
    server.get<Keyed>(citationPath(':key', format), ({ visit, params }, reply) => {
      const listing = findListing(visit, params.key);
      if (typeof listing !== 'object') return sendPage(reply, absentPage(visit, params.key));
      return reply
        .headers(downloadHeaders(listing.key, format))
        .send(writeBibliography(format.format, [citable(visit, listing)]));
    });
  }
}
