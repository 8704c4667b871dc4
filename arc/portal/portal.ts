import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyError, FastifyInstance } from 'fastify';
import { absentPage, messagePage, sendPage } from './layout.ts';
import { liveRoutes } from './live-routes.ts';
import type { PortalParts } from './parts.ts';
import { recordRoutes } from './record-routes.ts';
import { searchRoutes } from './search-routes.ts';

/** doi.org, and the registries to which it passes a look-up that an author asks for. */
const DOI_HOSTS = ['doi.org', 'api.crossref.org', 'data.crosscite.org', 'data.datacite.org'];

/** Our pages run only our own scripts, and contact no other host. */
function pageHeaders(publicUrl: string): Record<string, string> {
  const policy = [
    "default-src 'self'",
    // Safari does not take 'self' to cover WebSockets.
    `connect-src 'self' ${publicUrl.replace(/^http/, 'ws')} https://${DOI_HOSTS.join(' https://')}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return {
    'content-security-policy': policy.join('; '),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'same-origin',
  };
}

/** The portal for readers, and the static files of the app. */
export async function addPortal(server: FastifyInstance, parts: PortalParts): Promise<void> {
  const headers = pageHeaders(parts.publicUrl);
  await server.register(async (scope) => {
    scope.addHook('onRequest', async (_request, reply) => void reply.headers(headers));
    scope.setNotFoundHandler((_request, reply) => sendPage(reply, absentPage(undefined)));
    scope.setErrorHandler((error: FastifyError, _request, reply) => {
      const status = error.statusCode ?? 500;
      if (status >= 500) parts.log.error(error, 'A request to the portal failed');
      for (const name of Object.keys(reply.getHeaders())) reply.removeHeader(name);
      const message = status >= 500 ? 'Please try again in a moment.' : error.message;
      return sendPage(reply.headers(headers), messagePage(status, 'That did not work', message));
    });

    for (const [prefix, folder] of [
      ['/app/', 'app'],
      ['/assets/', 'portal'],
    ] as const) {
      const root = join(parts.distDir, folder);
      await scope.register(fastifyStatic, {
        root,
        prefix,
        decorateReply: false,
        preCompressed: true,
      });
    }
    scope.get('/app', (_request, reply) => reply.redirect('/app/'));
    searchRoutes(scope, parts);
    recordRoutes(scope, parts);
    liveRoutes(scope, parts);
  });
}
