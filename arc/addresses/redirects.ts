import type { FastifyInstance } from 'fastify';
import { placeOf } from '../catalogue/address-paths.ts';
import { resolve, type ResolveDeps } from './resolve.ts';

/**
 * Turns a 404 into a 301 where a former address is known. As a hook it also covers the routes that
 * give their own 404, such as /records/KEY, and it can never stand in for a page that Kepler has.
 */
export function redirectFormerAddresses(
  scope: FastifyInstance,
  deps: ResolveDeps & { publicUrl: string },
): void {
  scope.addHook('onSend', async ({ method, url }, reply, payload) => {
    if (reply.statusCode !== 404 || (method !== 'GET' && method !== 'HEAD')) return payload;
    const destination = resolve(deps, placeOf(url));
    if (!destination) return payload;
    // A browser would keep a 301 for good, also past a takedown or the end of the allowance.
    reply.code(301).headers({
      location: deps.publicUrl + destination.path,
      'cache-control': 'no-cache',
    });
    return '';
  });
}
