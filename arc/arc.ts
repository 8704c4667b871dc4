import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import type { Clock } from '../core/time.ts';
import { messageOf } from '../core/user-error.ts';
import { Blobs } from './cache/blobs.ts';
import { Cache } from './cache/cache.ts';
import { Copier } from './cache/copier.ts';
import { type CacheLimits, CachePolicy } from './cache/policy.ts';
import { Reads } from './cache/reads.ts';
import { Texts } from './cache/texts.ts';
import { Transfers } from './cache/transfer.ts';
import { Catalogue } from './catalogue/catalogue.ts';
import { Database } from './catalogue/database.ts';
import { Sources } from './catalogue/sources.ts';
import { harvestArchivelet } from './harvest/archivelet-harvest.ts';
import { addPortal } from './portal/portal.ts';
import { Receipts } from './receipts.ts';
import { RelayLink } from './relay-link.ts';
import { EmbeddedIndex } from './search/embedded.ts';
import { Follower } from './search/follower.ts';
import type { MeilisearchAddress } from './search/meilisearch.ts';
import { Search } from './search/search.ts';
import { WorkQueue } from './work-queue.ts';

export interface ArcOptions {
  dataDir: string;
  /** An origin, with no path and no closing slash. */
  publicUrl: string;
  relayUrl: string;
  secret: string;
  /** The build's output, with `app/` and `portal/` in it. */
  distDir: string;
  /** Node's arguments for running cache/text-worker.ts. */
  textWorker: string[];
  limits: CacheLimits;
  clock: Clock;
}

export interface Arc {
  /** Resolves once Arc has logged in to the relay, for which it waits as long as it takes. */
  connect(): Promise<void>;
  /** Resolves once Meilisearch has caught up, or has failed to. */
  useMeilisearch(address: MeilisearchAddress): Promise<void>;
}

const HARVESTS_AT_ONCE = 16;
const HOUSEKEEPING_MS = 10_000;

/** Adds Arc to a server: everything but `/relay/`. It closes with the server. */
export async function addArc(server: FastifyInstance, options: ArcOptions): Promise<Arc> {
  const { dataDir, clock } = options;
  const { log } = server;
  const closing = new AbortController();
  const database = new Database(join(dataDir, 'catalogue.sqlite'));
  const embedded = new EmbeddedIndex(database);
  const catalogue = new Catalogue(database, embedded, clock);
  const sources = new Sources(database, clock);
  const search = new Search(embedded, catalogue);
  const relay = new RelayLink(options.relayUrl, options.secret);
  const reads = new Reads(database, clock);
  const cache = new Cache(database, catalogue, new Blobs(join(dataDir, 'cache')));
  const policy = new CachePolicy(database, cache, reads, options.limits);
  const transfers = new Transfers(join(dataDir, 'incoming'), relay);
  const copier = new Copier({ sources, cache, policy, transfers, log });
  const parts = {
    ...options,
    database,
    catalogue,
    sources,
    search,
    relay,
    reads,
    cache,
    copier,
    log,
  };
  const texts = new Texts(parts);
  const receipts = new Receipts(parts);
  const harvests = new WorkQueue(
    HARVESTS_AT_ONCE,
    (source, signal) => harvestArchivelet(source, parts, signal),
    (source, error) => {
      if (!sources.announcement(source)) return;
      log.warn({ source, reason: messageOf(error) }, 'A harvest failed, and will be tried again');
    },
  );

  /** A full disk must cost one event, not the process. */
  const attempt = (what: string, work: () => unknown): void => {
    (async () => work())().catch((error: unknown) => {
      if (!closing.signal.aborted) log.error(error, `Could not ${what}`);
    });
  };

  sources.on('presence', (source) => {
    harvests.request(source);
    copier.retry(source);
  });
  catalogue.on('offered', (source) => {
    copier.retry(source);
    texts.request(source);
  });
  reads.on('counted', (source) => copier.request(source));
  cache.on('copy', (source) => {
    copier.request(source);
    texts.request(source);
  });
  relay.socket
    .on('presence', (presence) => attempt('note presence', () => sources.note(presence)))
    .on('read', (read) => attempt('count a read', () => reads.count(read)))
    .on('disconnect', () => sources.loseAll())
    .on('ask', (source, question, reply) => {
      receipts.answer(source, question).then(
        (answer) => reply({ answer }),
        (error: unknown) => reply({ failure: messageOf(error) }),
      );
    });

  const housekeeping = setInterval(() => {
    attempt('note who is online', () => sources.flush());
    copier.retryForRoom();
  }, HOUSEKEEPING_MS);
  attempt('tidy the cache', async () => {
    await cache.sweep(closing.signal);
    await transfers.discardAbandoned();
    texts.request();
  });

  server.addHook('preClose', async () => {
    closing.abort();
    clearInterval(housekeeping);
    search.meilisearch?.close();
    const idle = Promise.all([harvests.close(), copier.close(), texts.close()]);
    relay.socket.disconnect();
    await idle;
    receipts.close();
  });
  server.addHook('onClose', async () => {
    sources.flush();
    database.close();
  });
  await addPortal(server, parts);

  return {
    connect: () => relay.connect(log),
    useMeilisearch(address) {
      search.meilisearch = new Follower(address, parts);
      return search.meilisearch.follow();
    },
  };
}
