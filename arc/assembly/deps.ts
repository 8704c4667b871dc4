import { join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import type { Registry } from 'prom-client';
import type { Clock } from '../../core/time.ts';
import { Timekeeper, type TimeSources } from '../../core/timekeeper.ts';
import type { Admission } from '../../core/tunnel/rules.ts';
import { AdminLog } from '../staff/admin-log.ts';
import { AdminSecret } from '../staff/admin-secret.ts';
import type { BackupStatus } from '../backups/status.ts';
import { Blobs } from '../cache/blobs.ts';
import { Cache } from '../cache/cache.ts';
import { Copier } from '../cache/copier.ts';
import { type CacheLimits, CachePolicy } from '../cache/policy.ts';
import { SetAside } from '../cache/set-aside.ts';
import { Texts } from '../cache/texts.ts';
import { Transfers } from '../cache/transfer.ts';
import { storedClockState } from '../catalogue/clock-state.ts';
import { RelayRules } from '../community/relay-rules.ts';
import type { DataciteAccount } from '../doi/datacite-client.ts';
import { Registrar } from '../doi/registrar.ts';
import { Purge } from '../erasure/purge.ts';
import { HarvestCounts } from '../harvest/harvest-counts.ts';
import { PageReader } from '../harvest/page-reader.ts';
import { Schedule } from '../harvest/schedule.ts';
import type { Health } from '../health/health.ts';
import { Mailer } from '../notices/mailer.ts';
import type { SmtpAccount } from '../notices/smtp.ts';
import { openDatabase, openStores } from './open-stores.ts';
import { RelayLink } from '../link/relay-link.ts';
import { Rebuild } from '../search/rebuild.ts';
import { Search } from '../search/search.ts';
import type { Stores } from './stores.ts';
import { UsageCounter } from '../usage/counter.ts';
import { WorkQueue } from '../background/work-queue.ts';
import { Turns } from '../background/turns.ts';
import { RequestOrder } from '../background/request-order.ts';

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
  time: TimeSources;
  metrics: Registry;
  health: Health;
  backups: BackupStatus;
}

/** Everything that Arc's pages and its background work share. */
export interface ArcDeps extends ArcOptions, Stores {
  log: FastifyBaseLogger;
  timekeeper: Timekeeper;
  clock: Clock;
  turns: Turns;
  requestOrder: RequestOrder;
  pages: PageReader;
  search: Search;
  rebuild: Rebuild;
  relay: RelayLink;
  counter: UsageCounter;
  blobs: Blobs;
  setAside: SetAside;
  cache: Cache;
  texts: Texts;
  transfers: Transfers;
  copier: Copier;
  /** Checks a source's copies. */
  audits: WorkQueue;
  schedule: Schedule;
  harvestCounts: HarvestCounts;
  relayRules: RelayRules;
  adminSecret: AdminSecret;
  adminLog: AdminLog;
  purge: Purge;
  /** Only where a DataCite account is set. */
  registrar: Registrar | undefined;
  /** Only where a mail server is set. */
  mailer: Mailer | undefined;
}

/** Kept out of `ArcOptions`, so that no page can reach their passwords. */
export interface Accounts {
  datacite?: DataciteAccount | undefined;
  smtp?: SmtpAccount | undefined;
}

export function assemble(
  options: ArcOptions,
  log: FastifyBaseLogger,
  { datacite, smtp }: Accounts,
): ArcDeps {
  const { dataDir, distDir, time } = options;
  const database = openDatabase(dataDir);
  const timekeeper = new Timekeeper(time, storedClockState(database, time.wall()), (message) =>
    log.warn(message),
  );
  const clock = timekeeper.now;
  const { replayed, ...stores } = openStores(dataDir, clock, database);
  if (replayed.until)
    log.warn({ events: replayed.counts }, 'Applied what the journal had and the catalogue lacked');
  if (!replayed.whole)
    log.warn('The journal lacks entries, so a restore could not replay those. Make a backup now.');
  const relay = new RelayLink(options.relayUrl, options.secret);
  const cacheDir = join(dataDir, 'cache');
  const files = { blobs: new Blobs(cacheDir), setAside: new SetAside(cacheDir, clock) };
  const turns = new Turns();
  const basics = {
    ...options,
    ...stores,
    ...files,
    log,
    timekeeper,
    clock,
    relay,
    turns,
    requestOrder: new RequestOrder(turns),
    counter: new UsageCounter({ ...stores, clock, log }),
    cache: new Cache({ ...stores, ...files }),
    transfers: new Transfers(join(dataDir, 'incoming'), relay),
    pages: new PageReader(distDir),
    harvestCounts: new HarvestCounts(options.metrics),
  };
  const search = new Search(stores, distDir, (error) => log.error(error, 'A search failed'));
  const registrar = datacite && new Registrar(datacite, basics);
  const mailer = smtp && new Mailer(smtp, basics);
  const services = {
    ...basics,
    registrar,
    mailer,
    search,
    texts: new Texts(basics),
    rebuild: new Rebuild(stores, search, log),
    copier: new Copier({ ...basics, policy: new CachePolicy(basics) }),
    audits: new WorkQueue(
      { atOnce: 1 },
      (source, signal) => basics.cache.audit(source, signal),
      (source, error) => log.error({ source, err: error }, 'Copies could not be checked'),
    ),
    schedule: new Schedule(basics),
    relayRules: new RelayRules({ ...basics, registrar, sendsMail: mailer !== undefined }),
    adminSecret: new AdminSecret(stores, clock),
    adminLog: new AdminLog(database, clock),
  };
  return { ...services, purge: new Purge(services) };
}
