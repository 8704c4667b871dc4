import { verify } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import * as v from 'valibot';
import { claimBytes } from '../../core/identity.ts';
import { networkOf } from '../../core/http/network.ts';
import {
  claimOf,
  type MailStanding,
  SUBSCRIPTION_PATH,
  type SubscriptionRequest,
  SubscriptionRequestSchema,
} from '../../core/subscription.ts';
import type { Member } from '../../core/tunnel/arc-events.ts';
import { newToken } from '../community/community.ts';
import { type AuthorMailDeps, followMember } from './author-mail.ts';
import { isLanguage } from './letter.ts';
import type { Mailer } from './mailer.ts';
import { isMailable } from './smtp.ts';

const PER_NETWORK = { points: 30, duration: 3600 };
/** The app of any other community may ask. A signature says who does, and no cookie counts. */
const HEADERS = { 'access-control-allow-origin': '*', 'cache-control': 'no-store' };
const BodySchema = v.pipe(v.string(), v.parseJson(), SubscriptionRequestSchema);

function isFrom({ publicKey }: Member, origin: string, request: SubscriptionRequest): boolean {
  if (!publicKey) return false;
  const key = { format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: publicKey } } as const;
  const signature = Buffer.from(request.signature, 'base64url');
  return verify(null, claimBytes(claimOf(origin, request)), key, signature);
}

function standingOf(
  { subscriptions, outbox }: AuthorMailDeps,
  { id, email }: Member,
): MailStanding {
  const subscription = subscriptions.find(id);
  if (!subscription) return { state: 'off', address: email };
  const kind = subscription.confirmed ? 'decisions' : 'confirmation';
  return {
    state: subscription.confirmed ? 'on' : 'unconfirmed',
    address: subscription.address,
    trouble: outbox.find({ kind, owner: id })?.givenUp ? 'undelivered' : undefined,
  };
}

/** Where an archivelet asks for mail, ends it, or learns how it stands. */
export function subscriptionRoutes(
  server: FastifyInstance,
  deps: AuthorMailDeps,
  mailer: Mailer,
): void {
  const { subscriptions, decisions, publicUrl } = deps;
  const challenges = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });
  const starts = new RateLimiterMemory(PER_NETWORK);

  async function grant(
    { wish, language }: SubscriptionRequest,
    { id, email }: Member,
    ip: string,
  ): Promise<MailStanding['trouble']> {
    const before = subscriptions.find(id);
    const chosen = isLanguage(language) ? language : (before?.language ?? 'en');
    if (before && before.language !== chosen) subscriptions.setLanguage(id, chosen);
    if (wish === 'stop') subscriptions.end(id);
    if (wish !== 'start' || before?.confirmed) return undefined;
    if (decisions.blockOf(id) !== undefined) return 'blocked';
    if (!isMailable(email)) return 'address';
    const { consumedPoints } = await starts.penalty(networkOf(ip));
    const isSent = consumedPoints <= PER_NETWORK.points && subscriptions.ask(id, email, chosen);
    return isSent ? undefined : 'limit';
  }

  server.get(SUBSCRIPTION_PATH, (_request, reply) => {
    const challenge = newToken();
    challenges.set(challenge, true);
    return reply.headers(HEADERS).send({ challenge });
  });

  server.post(SUBSCRIPTION_PATH, { bodyLimit: 2000 }, async ({ body, ip }, reply) => {
    const refuse = (status: number, error: string): unknown => reply.code(status).send({ error });
    reply.headers(HEADERS);
    const { success, output: request } = v.safeParse(BodySchema, body);
    if (!success) return refuse(400, 'This is not a request for mail.');
    if (!challenges.delete(request.challenge)) return refuse(403, 'Get a new challenge.');
    const member = await followMember(deps, request.id).catch(() => 'away' as const);
    if (member === 'away') return refuse(503, 'The relay is not answering.');
    if (!member || !isFrom(member, publicUrl, request))
      return refuse(403, 'The signature is not that of a registered archivelet.');
    const trouble = await grant(request, member, ip);
    void mailer.work();
    return { ...standingOf(deps, member), ...(trouble && { trouble }) };
  });
}
