import type { FastifyInstance } from 'fastify';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { TEXT_HEADERS } from '../../core/http/file-response.ts';
import { networkOf } from '../../core/http/network.ts';
import { isSecret } from '../../relay/arc-channel.ts';
import type { Settings } from '../settings/settings.ts';

/** The rate is an average over this long, since a page loads in a burst. */
const SECONDS = 10;

/** Limits every address's requests, but for Arc's own to the relay. */
export function limitRequests(server: FastifyInstance, settings: Settings, secret: string): void {
  const { maxRequests, trustProxy } = settings;
  const limiter = new RateLimiterMemory({ points: maxRequests * SECONDS, duration: SECONDS });
  let warned = trustProxy !== undefined;
  server.addHook('onRequest', async ({ headers, ip }, reply) => {
    if (!warned && headers['x-forwarded-for']) {
      warned = true;
      server.log.warn(
        'Requests seem to come through a proxy. Name it with --trust-proxy, or all visitors count as one.',
      );
    }
    if (isSecret(headers.authorization, secret)) return undefined;
    return limiter.consume(networkOf(ip)).then(
      () => undefined,
      ({ msBeforeNext }: RateLimiterRes) =>
        reply
          .code(429)
          .headers({ ...TEXT_HEADERS, 'retry-after': Math.ceil(msBeforeNext / 1000) })
          .send(`One address may make ${maxRequests} requests a second.\n`),
    );
  });
}
