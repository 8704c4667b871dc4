import type { FastifyInstance, FastifyRequest } from 'fastify';
import { openFiles } from '../../core/record.ts';
import { filePath, recordPath } from '../catalogue/keys.ts';
import { sendPage } from './layout.ts';
import { listingOf } from './listing.ts';
import type { PortalParts } from './parts.ts';
import { PAGE_SIZE, type Results, searchPage } from './search-page.ts';

const MAX_QUERY = 1000;
const MAX_PAGE = 50_000;

export function searchRoutes(server: FastifyInstance, parts: PortalParts): void {
  const { publicUrl, search } = parts;

  async function resultsFor({ url }: FastifyRequest): Promise<Results> {
    const parameters = new URL(url, publicUrl).searchParams;
    const text = (parameters.get('q') ?? '').slice(0, MAX_QUERY).toWellFormed();
    const page = Math.min(MAX_PAGE, Math.max(1, Math.trunc(Number(parameters.get('page'))) || 1));
    const { entries, ...found } = await search.find({
      text,
      offset: (page - 1) * PAGE_SIZE,
      limit: PAGE_SIZE,
    });
    return {
      ...found,
      text,
      page,
      hits: entries.flatMap((entry) => listingOf(parts, entry) ?? []),
    };
  }

  for (const path of ['/', '/search']) {
    server.get(path, async (request, reply) =>
      sendPage(reply, searchPage(await resultsFor(request))),
    );
  }

  server.get('/api/search', async (request) => {
    const { total, engine, hits } = await resultsFor(request);
    return {
      total,
      engine,
      hits: hits.map((hit) => ({
        url: publicUrl + recordPath(hit.key),
        title: hit.metadata.title,
        creators: hit.metadata.creators.map(({ name }) => name),
        date: hit.metadata.date,
        availability: hit.availability,
        sources: parts.catalogue.ofWork(hit.entry).map(({ source, key }) => ({
          id: source,
          name: parts.sources.find(source)?.name,
          url: publicUrl + recordPath(key),
        })),
        files: openFiles(hit).map((file) => ({
          url: publicUrl + filePath(hit.key, file.name),
          ...file,
          availability: hit.availabilityOf(file),
        })),
      })),
    };
  });
}
