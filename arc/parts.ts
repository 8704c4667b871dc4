import { join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import type { Registry } from 'prom-client';
import type { Clock } from '../core/time.ts';
import type { Admission } from '../core/tunnel/rules.ts';
import { AdminLog } from './admin/log.ts';
import { AdminSecret } from './admin/secret.ts';
import { Blobs } from './cache/blobs.ts';
import { Cache } from './cache/cache.ts';
import { Copier } from './cache/copier.ts';
import { type CacheLimits, CachePolicy } from './cache/policy.ts';
import { Reads } from './cache/reads.ts';
import { Transfers } from './cache/transfer.ts';
import { type Holdings, openHoldings } from './catalogue/holdings.ts';
import { Moderation } from './community/moderation.ts';
import { HarvestCounts } from './harvest/harvest-counts.ts';
import { PageReader } from './harvest/page-reader.ts';
import { Schedule } from './harvest/schedule.ts';
import { RelayLink } from './relay-link.ts';
import { Rebuild } from './search/rebuild.ts';
import { Search } from './search/search.ts';
import { WorkQueue } from './work-queue.ts';

export interface ArcOptions {
  dataDir: string;
  /** An origin, with no path and no closing slash. */
  publicUrl: string;
  relayUrl: string;
  secret: string;
  /** The build's output, with `app/`, `portal/` and `server/` in it. */
  distDir: string;
  adminEmail: string | undefined;
  limits: CacheLimits;
  /** Who may publish, until the administrator chooses. */
  admission: Admission;
  clock: Clock;
  metrics: Registry;
}

/** Everything that Arc's pages and its background work share. */
export interface ArcParts extends ArcOptions, Holdings {
  log: FastifyBaseLogger;
  pages: PageReader;
  search: Search;
  rebuild: Rebuild;
  relay: RelayLink;
  reads: Reads;
  cache: Cache;
  transfers: Transfers;
  copier: Copier;
  /** Checks a source's copies. */
  audits: WorkQueue;
  schedule: Schedule;
  harvestCounts: HarvestCounts;
  moderation: Moderation;
  adminSecret: AdminSecret;
  adminLog: AdminLog;
}

export function assemble(options: ArcOptions, log: FastifyBaseLogger): ArcParts {
  const { dataDir, distDir, clock } = options;
  const holdings = openHoldings(dataDir, clock);
  const { database, catalogue, sources } = holdings;
  const relay = new RelayLink(options.relayUrl, options.secret);
  const reads = new Reads(database, clock);
  const cache = new Cache(database, catalogue, new Blobs(join(dataDir, 'cache')));
  const policy = new CachePolicy(database, cache, reads, options.limits);
  const transfers = new Transfers(join(dataDir, 'incoming'), relay);
  const pages = new PageReader(distDir);
  const basics = { ...options, ...holdings, log, relay, reads, cache, transfers, pages };
  const search = new Search(holdings, distDir);
  const harvestCounts = new HarvestCounts(options.metrics);
  return {
    ...basics,
    search,
    harvestCounts,
    rebuild: new Rebuild(holdings, search, log),
    copier: new Copier({ sources, cache, policy, transfers, log }),
    audits: new WorkQueue(
      { atOnce: 1 },
      (source, signal) => cache.audit(source, signal),
      (source, error) => log.error({ source, err: error }, 'Copies could not be checked'),
    ),
    schedule: new Schedule({ ...basics, harvestCounts }),
    moderation: new Moderation(basics),
    adminSecret: new AdminSecret(dataDir, database, clock),
    adminLog: new AdminLog(database, clock),
  };
}
