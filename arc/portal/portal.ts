import { join } from 'node:path';
import fastifyCompress from '@fastify/compress';
import fastifyEtag from '@fastify/etag';
import fastifyStatic from '@fastify/static';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { redirectFormerAddresses } from '../addresses/redirects.ts';
import { suggestsDamage } from '../health/signs.ts';
import { linkRoutes } from './mail-links.ts';
import { TurnedAway } from '../search/search-queue.ts';
import { QueryTooBroad, SearchUnavailable } from '../search/search.ts';
import { contextOf } from '../web/context.ts';
import type { WebDeps } from '../web/deps.ts';
import { languageRoutes } from '../web/language.ts';
import { appHeaders, pageHeaders } from '../web/page-headers.ts';
import { RETRY_AFTER } from '../background/request-order.ts';
import { browseRoutes } from './browse/routes.ts';
import { References } from './cite/references.ts';
import { citeRoutes } from './record/cite-routes.ts';
import { communityRoutes } from './community-routes.ts';
import { exportRoutes } from './export/routes.ts';
import { messagePage, missingPage, sendPage } from './frame.ts';
import { apiRoutes, sendApiError } from './metadata/api.ts';
import { discoveryRoutes } from './metadata/discovery.ts';
import { feedRoute } from './metadata/feed.ts';
import { PageCache } from './page-cache.ts';
import { peopleRoutes } from './people/routes.ts';
import { liveRoutes } from './presence/routes.ts';
import { fileRoute } from './record/file-route.ts';
import { recordRoutes } from './record/routes.ts';
import { reportRoutes } from './report/routes.ts';
import { searchRoutes } from './search/routes.ts';

/** What is made from the catalogue for each request, and so what a crawl can use up the server with. */
async function catalogueRoutes(server: FastifyInstance, deps: WebDeps): Promise<void> {
  deps.requestOrder.govern(server);
  const pages = new PageCache(deps);
  browseRoutes(server, pages);
  peopleRoutes(server, pages);
  searchRoutes(server);
  exportRoutes(server);
  const references = new References();
  deps.purge.on('forget', () => references.forget());
  recordRoutes(server, references);
  citeRoutes(server, references);
  await server.register(reportRoutes);
  apiRoutes(server);
  feedRoute(server);
  discoveryRoutes(server);
}

/** All that we write ourselves. Publishers' files and the event stream must go out as they are. */
async function compressedRoutes(server: FastifyInstance, deps: WebDeps): Promise<void> {
  const { distDir, publicUrl } = deps;
  const forApp = appHeaders(publicUrl);
  server.addHook('onSend', async ({ routeOptions }, reply) => {
    if (routeOptions.url?.startsWith('/app/') && reply.statusCode < 400) reply.headers(forApp);
  });
  await server.register(fastifyEtag, { weak: true });
  await server.register(fastifyCompress, { encodings: ['br', 'gzip'], globalDecompression: false });
  for (const [prefix, folder] of [
    ['/app/', 'app'],
    ['/assets/', 'portal'],
  ] as const) {
    const root = join(distDir, folder);
    await server.register(fastifyStatic, {
      root,
      prefix,
      decorateReply: false,
      preCompressed: true,
    });
  }
  server.get('/app', (_request, reply) => reply.redirect('/app/'));
  communityRoutes(server);
  languageRoutes(server);
  await server.register((scope) => catalogueRoutes(scope, deps));
}

/** The portal for readers, and the static files of the app. */
export async function addPortal(server: FastifyInstance, deps: WebDeps): Promise<void> {
  const headers = pageHeaders(deps.publicUrl);
  server.decorateRequest('context', {
    getter(this: FastifyRequest) {
      return contextOf(this, deps);
    },
  });
  await server.register(async (scope) => {
    scope.addHook('onRequest', async (_request, reply) => void reply.headers(headers));
    redirectFormerAddresses(scope, deps);
    scope.setNotFoundHandler(({ context }, reply) => sendPage(reply, missingPage(context)));
    scope.setErrorHandler((error: FastifyError, { context: { t }, routeOptions }, reply) => {
      const noSearch = error instanceof SearchUnavailable;
      const status = error.statusCode ?? (noSearch || suggestsDamage(error) ? 503 : 500);
      const isExpected = noSearch || error instanceof TurnedAway;
      if (status >= 500 && !isExpected) deps.log.error(error, 'A request to the portal failed');
      for (const name of Object.keys(reply.getHeaders())) reply.removeHeader(name);
      if (status === 503) reply.header('retry-after', RETRY_AFTER);
      const cause = error instanceof QueryTooBroad ? t.trouble.tooBroad : error.message;
      // That page promises that records can still be read, and that search will soon be back.
      const [title, hint] =
        noSearch && !deps.health.needsRestore
          ? [t.trouble.noSearch, t.trouble.noSearchHint]
          : [t.trouble.failed, status >= 500 ? t.trouble.failedHint : cause];
      reply.headers(headers);
      if (routeOptions.url?.startsWith('/api/')) return sendApiError(reply, status, hint);
      return sendPage(reply, messagePage(status, title, hint));
    });
    await scope.register(linkRoutes);
    fileRoute(scope, deps);
    liveRoutes(scope, deps);
    await scope.register(async (compressed) => compressedRoutes(compressed, deps));
  });
}
