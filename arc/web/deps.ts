import type { FastifyBaseLogger } from 'fastify';
import type { Cache } from '../cache/cache.ts';
import type { Copier } from '../cache/copier.ts';
import type { CacheLimits } from '../cache/policy.ts';
import type { RelayRules } from '../community/relay-rules.ts';
import type { Purge } from '../erasure/purge.ts';
import type { Health } from '../health/health.ts';
import type { RelayLink } from '../link/relay-link.ts';
import type { Search } from '../search/search.ts';
import type { Stores } from '../assembly/stores.ts';
import type { Turns } from '../background/turns.ts';
import type { UsageCounter } from '../usage/counter.ts';
import type { RequestOrder } from '../background/request-order.ts';

/** What pages read from the rest of Arc. */
export interface WebDeps extends Stores {
  publicUrl: string;
  distDir: string;
  turns: Turns;
  requestOrder: RequestOrder;
  search: Search;
  cache: Cache;
  copier: Copier;
  limits: CacheLimits;
  counter: UsageCounter;
  relay: RelayLink;
  relayRules: RelayRules;
  health: Health;
  purge: Purge;
  log: FastifyBaseLogger;
}
