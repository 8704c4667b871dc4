import type { FastifyInstance } from 'fastify';
import { PENDING } from '../../health/catalogue-layout.ts';
import { type Author, People } from '../../people/people.ts';
import { SearchUnavailable } from '../../search/search.ts';
import type { RequestContext } from '../../web/context.ts';
import { pageNumber, pagePath } from '../../web/paging.ts';
import { sendBibtex } from '../browse/source-page.ts';
import { missingPage, sendPage } from '../frame.ts';
import { type Keyed, listingsOf } from '../listing.ts';
import { FEED_ENTRIES, sendFeed } from '../metadata/feed.ts';
import type { PageCache } from '../page-cache.ts';
import { namesakesPage, peoplePage } from './directory-page.ts';
import { EMBEDDED_RECORDS, sendEmbed } from '../browse/embed.ts';
import { personPath } from '../query/author-links.ts';
import { personPage } from './person-page.ts';

/** A half-filled table would give lists that look whole. */
function requireIndex({ database }: RequestContext): void {
  if ([PENDING.search, PENDING.authors].some((fact) => database.fact(fact) !== undefined))
    throw new SearchUnavailable();
}

function authorsAt(context: RequestContext, id: string): Author[] {
  requireIndex(context);
  return new People(context.authorships).find(id);
}

/** A list that another site shows must not turn into a namesake's. */
function onlyAuthorAt(context: RequestContext, id: string): Author | undefined {
  const [author, another] = authorsAt(context, id);
  return another ? undefined : author;
}

export function peopleRoutes(server: FastifyInstance, pages: PageCache): void {
  server.get('/people', async ({ context }, reply) => {
    requireIndex(context);
    return sendPage(reply, await pages.of(context, peoplePage));
  });
  server.get<Keyed>('/people/:key', ({ context, params }, reply) => {
    const authors = authorsAt(context, params.key);
    const [author, another] = authors;
    if (!author) return sendPage(reply, missingPage(context));
    if (another) return sendPage(reply, namesakesPage(context, authors));
    if (author.id === params.key) return sendPage(reply, personPage(context, author));
    // Not a permanent redirect, since the next record may part what this one has joined.
    return reply.redirect(pagePath(personPath(author.id), pageNumber(context.parameters)));
  });
  server.get<Keyed>('/people/:key/publications.bib', ({ context, params }, reply) => {
    const author = onlyAuthorAt(context, params.key);
    if (!author) return sendPage(reply, missingPage(context));
    return sendBibtex(reply, /^[\w-]+$/.test(author.id) ? author.id : 'papers', author.records);
  });
  server.get<Keyed>('/people/:key/feed', ({ context, params }, reply) => {
    const author = onlyAuthorAt(context, params.key);
    if (!author) return sendPage(reply, missingPage(context));
    const latest = author.records.toSorted((a, b) => b - a).slice(0, FEED_ENTRIES);
    return sendFeed(reply, {
      title: author.name,
      path: `${personPath(params.key)}/feed`,
      page: personPath(author.id),
      hits: listingsOf(context, context.records.listed(latest)),
    });
  });
  server.get<Keyed>('/people/:key/embed', ({ context, params }, reply) => {
    const author = onlyAuthorAt(context, params.key);
    const shown = context.records.listed(author?.records.slice(0, EMBEDDED_RECORDS) ?? []);
    return sendEmbed(reply.code(author ? 200 : 404), {
      name: author?.name ?? '',
      path: personPath(params.key),
      hits: listingsOf(context, shown),
    });
  });
}
