import type { FastifyBaseLogger } from 'fastify';
import type { Cache } from '../cache/cache.ts';
import type { Copier } from '../cache/copier.ts';
import type { Reads } from '../cache/reads.ts';
import type { Holdings } from '../catalogue/holdings.ts';
import type { Moderation } from '../community/moderation.ts';
import type { RelayLink } from '../relay-link.ts';
import type { Search } from '../search/search.ts';

/** What the portal reads from the rest of Arc. */
export interface PortalParts extends Holdings {
  publicUrl: string;
  distDir: string;
  search: Search;
  cache: Cache;
  copier: Copier;
  reads: Reads;
  relay: RelayLink;
  moderation: Moderation;
  log: FastifyBaseLogger;
}
