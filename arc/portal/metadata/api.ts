import type { FastifyInstance, FastifyReply } from 'fastify';
import { accessOf, accessTo } from '../../../core/formats/access.ts';
import { embargoOn, type FileEntry, NO_END, openFiles } from '../../../core/record.ts';
import { formatTime } from '../../../core/time.ts';
import { FACETS } from '../../../core/vocabulary.ts';
import { filePath, recordPath, versionKey } from '../../catalogue/keys.ts';
import type { RequestContext } from '../../web/context.ts';
import { pageNumber, wholeNumber } from '../../web/paging.ts';
import { findListing, type Keyed, type Listing, withCitedDoi } from '../listing.ts';
import { ALL_YEARS, PAGE_SIZE, resultsOf } from '../query/results.ts';
import { stateOf } from '../query/state.ts';
import { correctedText } from '../search/understanding.ts';

const MAX_SIZE = 100;
const FACET_VALUES = 50;
/** All of it is public, and none of it depends on a cookie. */
const HEADERS = { 'access-control-allow-origin': '*', 'cache-control': 'no-cache' };

/** `access` is written as in a folder's record.json. */
function fileOf(listing: Listing, file: FileEntry): object {
  const { name, type, size } = file;
  const { level, opens } = accessTo(file, listing);
  return { name, type, size, access: opens || level, availability: listing.availabilityOf(file) };
}

function hitOf({ publicUrl, records, sources }: RequestContext, listing: Listing): object {
  const { title, creators, date, type, doi } = withCitedDoi(listing);
  return {
    key: listing.key,
    url: publicUrl + recordPath(listing.key),
    title,
    creators: creators.map(({ name }) => name),
    date,
    type,
    doi,
    registeredDoi: listing.entry.doi,
    availability: listing.availability,
    sources: records.ofWork(listing.entry).map(({ source, key }) => ({
      id: source,
      name: sources.find(source)?.name,
      url: publicUrl + recordPath(key),
    })),
    files: openFiles(listing).map((file) => ({
      url: publicUrl + filePath(listing.key, file.name),
      sha256: file.sha256,
      ...fileOf(listing, file),
    })),
    closedFiles: listing.files
      .filter((file) => embargoOn(file, listing))
      .map((file) => fileOf(listing, file)),
  };
}

async function searchAnswer(context: RequestContext): Promise<object> {
  const { parameters, publicUrl } = context;
  const named = parameters.getAll('facets').flatMap((list) => list.split(','));
  const wanted = FACETS.filter((facet) => named.includes(facet) || named.includes('all'));
  const most = wanted.map((facet): [string, number] => [
    facet,
    facet === 'year' ? ALL_YEARS : FACET_VALUES,
  ]);
  const state = stateOf(parameters);
  const results = await resultsOf(context, state, {
    page: pageNumber(parameters),
    size: wholeNumber(parameters.get('size'), MAX_SIZE) ?? PAGE_SIZE,
    facets: wanted.length > 0 ? Object.fromEntries(most) : undefined,
  });
  const { total, engine, hits, page, pages, facets, readable, byMostWords, corrections } = results;
  const next = new URLSearchParams(parameters);
  next.set('page', String(page + 1));
  return {
    total,
    engine,
    byMostWords,
    ...(corrections.length > 0 && { corrected: correctedText(state.text, results) }),
    hits: hits.map((hit) => hitOf(context, hit)),
    ...(page < pages && { next: `${publicUrl}/api/search?${next.toString()}` }),
    ...(wanted.length > 0 && {
      readable,
      facets: Object.fromEntries(wanted.map((facet) => [facet, facets[facet]])),
    }),
  };
}

function recordAnswer(context: RequestContext, listing: Listing): object {
  const { entry, metadata, number, versions } = listing;
  return {
    ...hitOf(context, listing),
    identifier: entry.identifier,
    metadata,
    embargo:
      listing.files[0] || listing.embargo === NO_END ? accessOf(listing).opens : listing.embargo,
    version: number,
    versions: versions.map(
      (_, index) => context.publicUrl + recordPath(versionKey(entry.key, index + 1)),
    ),
    reads: context.counter.readsOf(entry.id),
    added: formatTime(entry.added),
    updated: formatTime(entry.datestamp),
  };
}

export function sendApiError(reply: FastifyReply, status: number, error: string): FastifyReply {
  return reply.code(status).headers(HEADERS).send({ error });
}

export function apiRoutes(server: FastifyInstance): void {
  server.get('/api/search', async ({ context }, reply) =>
    reply.headers(HEADERS).send(await searchAnswer(context)),
  );
  server.get<Keyed>('/api/records/:key', ({ context, params }, reply) => {
    const listing = findListing(context, params.key);
    if (typeof listing === 'string') {
      const how = listing === 'withdrawn' ? 'withdrawn' : 'removed by the repository';
      return sendApiError(reply, 410, `This record has been ${how}.`);
    }
    if (!listing) return sendApiError(reply, 404, 'No record has this key.');
    return reply.headers(HEADERS).send(recordAnswer(context, listing));
  });
}
