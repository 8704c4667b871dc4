import type { FastifyInstance } from 'fastify';
import { tableWriter } from '../../../core/bibliography/table/writer.ts';
import { listWriter } from '../../../core/bibliography/write.ts';
import { shownOwnFields } from '../../../core/community.ts';
import { stateOf } from '../query/state.ts';
import { downloadHeaders, LIST_FORMATS, MOST_EXPORTED } from './formats.ts';
import { listStream } from './list-stream.ts';
import { unapiRoute } from './unapi.ts';

export function exportRoutes(server: FastifyInstance): void {
  for (const format of LIST_FORMATS) {
    server.get(`/search.${format.extension}`, async ({ context, method }, reply) => {
      const query = { ...stateOf(context.parameters), limit: MOST_EXPORTED };
      const { ids, total } = await context.search.findIds(query, context.asker);
      // The name is the one place that every format has for telling a reader.
      const name = total > ids.length ? `search-first-${ids.length}-of-${total}` : 'search';
      const writer =
        format.format === 'csv'
          ? tableWriter(shownOwnFields(context.site))
          : listWriter(format.format);
      return reply
        .headers({
          ...downloadHeaders(name, format),
          'x-robots-tag': 'noindex',
          'x-total-count': total,
          'x-export-limit': MOST_EXPORTED,
          'access-control-allow-origin': '*',
          'access-control-expose-headers': 'x-total-count, x-export-limit',
        })
        .send(listStream(context, method === 'HEAD' ? [] : ids, writer));
    });
  }
  unapiRoute(server);
}
