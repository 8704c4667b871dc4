import type { FastifyBaseLogger } from 'fastify';
import type { Cache } from '../cache/cache.ts';
import type { Copier } from '../cache/copier.ts';
import type { Reads } from '../cache/reads.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import type { Sources } from '../catalogue/sources.ts';
import type { RelayLink } from '../relay-link.ts';
import type { Search } from '../search/search.ts';

/** What the portal reads from the rest of Arc. */
export interface PortalParts {
  publicUrl: string;
  distDir: string;
  catalogue: Catalogue;
  sources: Sources;
  search: Search;
  cache: Cache;
  copier: Copier;
  reads: Reads;
  relay: RelayLink;
  log: FastifyBaseLogger;
}
