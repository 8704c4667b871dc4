import type { FastifyInstance } from 'fastify';
import { accentStyles } from '../../core/community.ts';

export const LOGO_PATH = '/community-logo';
export const ACCENT_PATH = '/community.css';

/** The community's look, as files: the pages' policy allows neither `data:` nor inline styles. */
export function communityRoutes(server: FastifyInstance): void {
  server.get(ACCENT_PATH, ({ visit }, reply) =>
    reply
      .type('text/css; charset=utf-8')
      .header('cache-control', 'no-cache')
      .send(accentStyles(visit.community.profile)),
  );
  server.get(LOGO_PATH, ({ visit }, reply) => {
    const [, type, base64] = /^data:(.+);base64,(.+)$/.exec(visit.community.profile.logo) ?? [];
    if (!type || !base64) return reply.callNotFound();
    return reply.type(type).header('cache-control', 'no-cache').send(Buffer.from(base64, 'base64'));
  });
}
