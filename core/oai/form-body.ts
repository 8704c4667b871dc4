import type { FastifyInstance } from 'fastify';
import { MAX_QUERY_BYTES } from './request.ts';

/**
 * Makes a scope take OAI-PMH's POST bodies and no others. The body stays a string, since a parsed
 * form would hide the repeated arguments that the protocol refuses.
 */
export function acceptOaiForms(scope: FastifyInstance): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string', bodyLimit: MAX_QUERY_BYTES },
    (_request, body, done) => done(null, body),
  );
}
