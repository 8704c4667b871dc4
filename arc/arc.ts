import type { FastifyInstance } from 'fastify';
import { DAY } from '../core/time.ts';
import { messageOf } from '../core/user-error.ts';
import { addAdmin } from './admin/admin.ts';
import { Texts } from './cache/texts.ts';
import { restampIfRestored } from './catalogue/restoration.ts';
import { harvestArchiveletPage } from './harvest/archivelet-harvest.ts';
import { oaiRoutes } from './oai/routes.ts';
import { type ArcOptions, type ArcParts, assemble } from './parts.ts';
import { addPortal } from './portal/portal.ts';
import { Receipts } from './receipts.ts';
import { Follower } from './search/follower.ts';
import type { MeilisearchAddress } from './search/meilisearch.ts';
import { WorkQueue } from './work-queue.ts';

export interface Arc {
  parts: ArcParts;
  /** Resolves once Arc has logged in to the relay and given it the rules, for which it waits as long as it takes. */
  connect(): Promise<void>;
  /** Resolves once Meilisearch has caught up, or has failed to. */
  useMeilisearch(address: MeilisearchAddress): Promise<void>;
}

const HARVESTS = { atOnce: 16, most: 128 };
const HOUSEKEEPING_MS = 10_000;

/** Adds Arc to a server: everything but `/relay/`. It closes with the server. */
export async function addArc(server: FastifyInstance, options: ArcOptions): Promise<Arc> {
  const { log } = server;
  const closing = new AbortController();
  const parts = assemble(options, log);
  const { database, catalogue, sources, repositories, community, gate, moderation } = parts;
  const { pages, search, relay, reads, cache, transfers, copier, audits, schedule } = parts;
  const texts = new Texts(parts);
  const receipts = new Receipts(parts);
  const harvests: WorkQueue = new WorkQueue(
    HARVESTS,
    async (source, signal) => {
      await harvestArchiveletPage(source, parts, signal);
      // A page at a time, so that a large archivelet holds up no other.
      if (sources.hasNews(source)) harvests.request(source);
    },
    (source, error) => {
      if (!sources.announcement(source)) return;
      parts.harvestCounts.add('archivelet', 'failed');
      log.warn({ source, reason: messageOf(error) }, 'A harvest failed, and will be tried again');
      attempt('note a failed harvest', () =>
        parts.harvestLog.noteArchivelet(source, {
          error: `Arc could not read its records. ${messageOf(error)}`,
        }),
      );
    },
  );

  restampIfRestored(parts);
  repositories.noteOwnAddress(options.publicUrl, options.adminEmail);

  /** A full disk must cost one event, not the process. */
  const attempt = (what: string, work: () => unknown): void => {
    (async () => work())().catch((error: unknown) => {
      if (!closing.signal.aborted) log.error(error, `Could not ${what}`);
    });
  };

  sources.on('presence', (source) => {
    harvests.request(source);
    copier.request(source);
  });
  sources.on('arrival', (source) => audits.request(source));
  catalogue.on('offered', (source) => {
    copier.retryForRoom(source);
    texts.request(source);
  });
  reads.on('counted', (source) => copier.request(source));
  cache.on('copy', (source) => {
    copier.request(source);
    texts.request(source);
  });
  const sendRules = (): void =>
    attempt('send the rules to the relay', () => relay.socket.connected && moderation.sendRules());
  const recheck = (): void =>
    attempt('check held-back records', () => gate.recheck(closing.signal));
  community.on('changed', sendRules).on('changed', recheck);
  recheck();
  relay.socket
    .on('connect', sendRules)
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
    copier.retryDue();
    attempt('start the harvests that are due', () => schedule.startDue());
  }, HOUSEKEEPING_MS);
  const sweep = setInterval(() => {
    for (const source of sources.online()) harvests.request(source);
  }, DAY * 1000);
  attempt('tidy the cache', async () => {
    await cache.sweep(closing.signal);
    await transfers.discardAbandoned();
    texts.request();
  });

  server.addHook('preClose', async () => {
    closing.abort();
    clearInterval(housekeeping);
    clearInterval(sweep);
    const idle = Promise.all(
      [harvests, schedule, copier, audits, texts, parts.rebuild].map((each) => each.close()),
    );
    relay.socket.disconnect();
    await idle;
    await Promise.all([pages.close(), search.close()]);
    receipts.close();
  });
  server.addHook('onClose', async () => {
    sources.flush();
    database.close();
  });
  server.addHook('onListen', async () => schedule.startDue());
  await addPortal(server, parts);
  await addAdmin(server, parts);
  await server.register(async (scope) => oaiRoutes(scope, parts));

  return {
    parts,
    async connect() {
      await relay.connect(log);
      await moderation.sendRules();
    },
    useMeilisearch(address) {
      search.meilisearch = new Follower(address, parts);
      return search.meilisearch.follow();
    },
  };
}
