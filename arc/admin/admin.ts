import fastifyFormbody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import type { ArcParts } from '../parts.ts';
import { guardEntry } from './entry.ts';
import { sendDocument } from './layout.ts';
import { metricsRoute } from './metrics.ts';

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  'x-robots-tag': 'noindex',
};

/** Every route here is under `/admin`, and behind the secret. */
function addRoutes(guarded: FastifyInstance, parts: ArcParts): void {
  metricsRoute(guarded, parts);
  guarded.get('/', (_request, reply) =>
    sendDocument(reply, 'Overview', parts.community.profile.name),
  );
}

export async function addAdmin(server: FastifyInstance, parts: ArcParts): Promise<void> {
  await server.register(
    async (scope) => {
      scope.addHook('onRequest', async (_request, reply) => void reply.headers(HEADERS));
      await scope.register(fastifyFormbody);
      await guardEntry(scope, parts, (guarded) => addRoutes(guarded, parts));
    },
    { prefix: '/admin' },
  );
}
