import type { FastifyInstance } from 'fastify';
import { OAI_HEADERS } from '../../core/http/file-response.ts';
import { respond } from '../../core/oai/provider.ts';
import { acceptOaiForms } from '../../core/oai/form-body.ts';
import { catalogueRepository, type OaiDeps } from './repository.ts';

/** The always-on endpoint for the whole community. */
export function oaiRoutes(server: FastifyInstance, deps: OaiDeps): void {
  const baseUrl = `${deps.publicUrl}/oai`;
  const repository = catalogueRepository(deps);
  acceptOaiForms(server);
  server.route<{ Body: string | undefined }>({
    method: ['GET', 'POST'],
    url: '/oai',
    async handler({ method, url, body }, reply) {
      const query = method === 'POST' ? (body ?? '') : new URL(url, baseUrl).search;
      const answer = await respond(query, {
        repository,
        baseUrl,
        now: deps.datestamps.forResponse(),
      });
      return reply.headers(OAI_HEADERS).send(answer);
    },
  });
}
