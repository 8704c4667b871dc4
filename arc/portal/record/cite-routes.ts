import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { FastifyInstance } from 'fastify';
import { writeBibliography } from '../../../core/bibliography/write.ts';
import { LANGUAGE_HEADERS } from '../../web/language.ts';
import { citable, CITATION_FORMATS, citationPath, downloadHeaders } from '../export/formats.ts';
import { sendPage } from '../frame.ts';
import { findListing, type Keyed } from '../listing.ts';
import { absentPage, withdrawnWork } from './tombstone.ts';
import type { References } from '../cite/references.ts';
import { PROCESSOR_SOURCE_PATH, referenceTo, styleAsked } from '../cite/section.ts';
import { STYLE_IDS } from '../cite/styles.ts';

const TEXT = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-cache' };

export function citeRoutes(server: FastifyInstance, references: References): void {
  for (const format of CITATION_FORMATS) {
    server.get<Keyed>(citationPath(':key', format), ({ context, params }, reply) => {
      const listing = findListing(context, params.key);
      if (typeof listing !== 'object') return sendPage(reply, absentPage(context, params.key));
      return reply
        .headers(downloadHeaders(listing.key, format))
        .send(writeBibliography(format.format, [citable(context, listing)]));
    });
  }

  server.get<Keyed>('/cite/:key.txt', ({ context, params }, reply) => {
    const listing = findListing(context, params.key);
    const isListed = typeof listing === 'object';
    const work = isListed ? citable(context, listing) : withdrawnWork(context, params.key);
    if (!work) return sendPage(reply, absentPage(context, params.key));
    const style = styleAsked(context);
    reply.headers({ ...TEXT, vary: LANGUAGE_HEADERS, 'access-control-allow-origin': '*' });
    if (!style) return reply.code(400).send(`${context.t.record.noStyle(STYLE_IDS.join(', '))}\n`);
    const reference = referenceTo(context, references, work, style);
    return reply.code(isListed ? 200 : 410).send(`${reference.join('')}\n`);
  });

  // citeproc's licence counts a service as distribution, so its users must be able to get the source.
  server.get(PROCESSOR_SOURCE_PATH, async (_request, reply) =>
    reply.headers(TEXT).send(await readFile(createRequire(import.meta.url).resolve('citeproc'))),
  );
}
