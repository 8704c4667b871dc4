import type { FastifyInstance } from 'fastify';
import { DAY } from '../core/time.ts';
import { messageOf } from '../core/user-error.ts';
import { addAdmin } from './admin/admin.ts';
import { attempter } from './background/attempt.ts';
import { type Accounts, type ArcDeps, type ArcOptions, assemble } from './assembly/deps.ts';
import { forgetTrials } from './doi/trials.ts';
import { harvestArchiveletPage } from './harvest/archivelet-harvest.ts';
import { watchArc } from './watch-health.ts';
import { keepTime, startHousekeeping } from './housekeeping.ts';
import { addNotices } from './add-notices.ts';
import { oaiRoutes } from './oai/routes.ts';
import { addPortal } from './portal/portal.ts';
import { Receipts } from './receipts.ts';
import { followRelay } from './relay-events.ts';
import { renewIfRestored } from './assembly/restoration.ts';
import { IndexSync } from './search/index-sync.ts';
import type { MeilisearchAddress } from './search/meilisearch.ts';
import { WorkQueue } from './background/work-queue.ts';

export interface Arc {
  deps: ArcDeps;
  /** Resolves once Arc has logged in to the relay and given it the rules, for which it waits as long as it takes. */
  connect(): Promise<void>;
  /** Resolves once Meilisearch has caught up, or has failed to. */
  useMeilisearch(address: MeilisearchAddress): Promise<void>;
}

const HARVESTS = { atOnce: 16, most: 128 };

/** Adds Arc to a server: everything but `/relay/`. It closes with the server. */
export async function addArc(
  server: FastifyInstance,
  options: ArcOptions,
  accounts: Accounts = {},
): Promise<Arc> {
  const { log } = server;
  const closing = new AbortController();
  const deps = assemble(options, log, accounts);
  const { database, catalogue, sources, repositories, community, ingest, relayRules } = deps;
  const { pages, search, relay, counter, cache, texts, copier, audits, schedule } = deps;
  const attempt = attempter(log, closing.signal);
  const receipts = new Receipts(deps, attempt);
  const harvests: WorkQueue = new WorkQueue(
    HARVESTS,
    async (source, signal) => {
      await deps.turns.first(() => harvestArchiveletPage(source, deps, signal));
      // A page at a time, so that a large archivelet holds up no other.
      if (sources.hasNews(source)) harvests.request(source);
    },
    (source, error) => {
      if (!sources.announcement(source)) return;
      sources.noteFailure(source);
      deps.harvestCounts.add('archivelet', 'failed');
      log.warn({ source, reason: messageOf(error) }, 'A harvest failed, and will be tried again');
      attempt('note a failed harvest', () =>
        deps.harvestLog.noteArchivelet(source, {
          error: `Arc could not read its records. ${messageOf(error)}`,
        }),
      );
    },
  );

  renewIfRestored(deps, deps.clock);
  repositories.noteOwnAddress(options.publicUrl, options.adminEmail);
  if (!deps.registrar?.account.trial) forgetTrials(deps);

  sources.on('presence', (source) => {
    harvests.request(source);
    copier.request(source);
  });
  sources.on('arrival', (source) => audits.request(source));
  catalogue.on('unclaimed', (source, hashes) =>
    attempt('delete copies', () => cache.release(source, hashes)),
  );
  catalogue.on('submissions', (source) => {
    copier.retryForRoom(source);
    texts.request(source);
  });
  counter.on('counted', (source, _ids, downloaded) => downloaded && copier.request(source));
  cache.on('copy', (source, sha256) => {
    copier.noteCopy(source, sha256);
    texts.request(source, sha256);
  });
  const recheck = (): void =>
    attempt('check held-back records', () => ingest.recheck(closing.signal));
  community.on('changed', recheck);
  recheck();
  watchArc(deps);
  deps.purge.resume();
  followRelay(deps, receipts, attempt);
  const stopHousekeeping = startHousekeeping(deps, attempt, closing.signal);
  const daily = setInterval(() => {
    for (const source of sources.online()) harvests.request(source);
  }, DAY * 1000);

  server.addHook('preClose', async () => {
    closing.abort();
    stopHousekeeping();
    clearInterval(daily);
    const idle = Promise.all(
      [harvests, schedule, copier, audits, texts, deps.rebuild, deps.purge]
        .map((each) => each.close())
        .concat(deps.registrar?.close() ?? []),
    );
    relay.socket.disconnect();
    await idle;
    await Promise.all([pages.close(), search.close()]);
    receipts.close();
  });
  server.addHook('onClose', async () => {
    counter.close();
    attempt('note who is online', () => sources.flush());
    attempt('note the time', () => keepTime(deps));
    database.close();
  });
  server.addHook('onListen', async () => schedule.startDue());
  server.addHook('onListen', async () => deps.registrar?.start());
  addNotices(server, deps, attempt);
  await addPortal(server, deps);
  await addAdmin(server, deps);
  await server.register(async (scope) => {
    deps.requestOrder.govern(scope);
    oaiRoutes(scope, deps);
  });

  return {
    deps,
    async connect() {
      await relay.connect(log);
      await relayRules.send();
    },
    useMeilisearch(address) {
      search.meilisearch = new IndexSync(address, deps);
      deps.purge.noteMeilisearch();
      return search.meilisearch.follow();
    },
  };
}
