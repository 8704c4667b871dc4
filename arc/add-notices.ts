import type { FastifyInstance } from 'fastify';
import { digestWriter, planDigests, testWriter } from './admin/notices/digest.ts';
import type { Attempt } from './background/attempt.ts';
import type { ArcDeps } from './assembly/deps.ts';
import { confirmationWriter, decisionsWriter, followMember } from './notices/author-mail.ts';
import { subscriptionRoutes } from './notices/subscription-routes.ts';
import { deleteExpired } from './notices/tables.ts';

const EVERY_MS = 180_000;

/** Starts the regular work on notices and, where a mail server is set, all that sends mail. */
export function addNotices(server: FastifyInstance, deps: ArcDeps, attempt: Attempt): void {
  const { mailer, database, relay, subscriptions, timekeeper, health } = deps;
  const timer = setInterval(() => {
    if (!health.isInDoubt) {
      attempt('delete old mail', () =>
        database.transaction(() => deleteExpired(deps, timekeeper.trusted())),
      );
    }
    if (mailer) attempt('plan digests', () => planDigests(deps));
  }, EVERY_MS).unref();
  server.addHook('preClose', async () => {
    clearInterval(timer);
    await mailer?.close();
  });
  if (!mailer) return;

  subscriptionRoutes(server, deps, mailer);
  // An archivelet logs in again when its author changes their address.
  relay.socket.on('presence', ({ id, announcement }) =>
    attempt('follow a change of address', async () => {
      if (announcement && subscriptions.find(id))
        await followMember(deps, id).catch(() => undefined);
    }),
  );
  const writers = {
    digest: digestWriter(deps),
    test: testWriter(deps),
    decisions: decisionsWriter(deps),
    confirmation: confirmationWriter(deps),
  };
  server.addHook('onListen', async () => mailer.start(writers));
  // The relay knows the applicants, and each author's address.
  relay.socket.on('connect', () => attempt('send the mail that waits', () => mailer.catchUp()));
}
