import type { FastifyInstance } from 'fastify';
import { NO_YEAR } from '../../search/facets/values.ts';
import { missingPage, sendPage } from '../frame.ts';
import { type Keyed, sourcePath } from '../listing.ts';
import type { PageCache } from '../page-cache.ts';
import { EMBEDDED_RECORDS, sendEmbed } from './embed.ts';
import { resultsOf } from '../query/results.ts';
import { EVERYTHING } from '../query/state.ts';
import { directoryPage, SOURCE_KINDS } from './directory-page.ts';
import { homePage } from './home-page.ts';
import { subjectsPage, yearPage, yearsPage } from './index-pages.ts';
import { sendBibtex, sourcePage } from './source-page.ts';

export function browseRoutes(server: FastifyInstance, pages: PageCache): void {
  for (const [path, page] of [
    ['/', homePage],
    ['/years', yearsPage],
    ['/subjects', subjectsPage],
  ] as const) {
    server.get(path, async ({ context }, reply) => sendPage(reply, await pages.of(context, page)));
  }
  server.get<Keyed>('/years/:key(^\\d{4}$)', async ({ context, params }, reply) =>
    sendPage(reply, await pages.of(context, () => yearPage(context, params.key))),
  );

  server.get(`/years/${NO_YEAR}`, async ({ context }, reply) =>
    sendPage(reply, await pages.of(context, () => yearPage(context, NO_YEAR))),
  );

  for (const kind of SOURCE_KINDS) {
    server.get(`/${kind}`, async ({ context }, reply) =>
      sendPage(reply, await pages.of(context, () => directoryPage(context, kind))),
    );
    server.get<Keyed>(`/${kind}/:key`, async ({ context, params }, reply) => {
      const source = context.sources.findPublic(params.key);
      const isHere = source && sourcePath(source).startsWith(`/${kind}/`);
      if (!isHere) return sendPage(reply, missingPage(context));
      return sendPage(reply, await pages.of(context, () => sourcePage(context, source)));
    });
  }
  server.get<Keyed>('/archivelets/:key/publications.bib', ({ context, params }, reply) => {
    const source = context.sources.findPublic(params.key);
    if (source?.kind !== 'archivelet') return sendPage(reply, missingPage(context));
    return sendBibtex(reply, source.id, context.directory.recordIds(source.id));
  });
  server.get<Keyed>('/archivelets/:key/embed', async ({ context, params }, reply) => {
    const source = context.sources.findPublic(params.key);
    if (source?.kind !== 'archivelet') {
      return sendEmbed(reply.code(404), { name: '', path: '/archivelets', hits: [] });
    }
    const state = { ...EVERYTHING, filters: { source: [source.id] }, sort: 'newest' as const };
    const { hits } = await resultsOf(context, state, { size: EMBEDDED_RECORDS });
    return sendEmbed(reply, { name: source.name, path: sourcePath(source), hits });
  });
}
