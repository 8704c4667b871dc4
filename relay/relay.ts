import type { FastifyError, FastifyInstance } from 'fastify';
import { Server } from 'socket.io';
import { ARC_NAMESPACE, SOCKET_PATH } from '../core/addresses.ts';
import { TEXT_HEADERS } from '../core/http/file-response.ts';
import { Timekeeper, type TimeSources } from '../core/timekeeper.ts';
import { PROTOCOL, Refusal } from '../core/tunnel/events.ts';
import type { Admission } from '../core/tunnel/rules.ts';
import { ArcChannel } from './arc-channel.ts';
import { obey } from './arc-commands.ts';
import { directoryRoutes } from './directory.ts';
import { keepTime } from './keep-time.ts';
import { Limiter, type RelayLimits } from './limits.ts';
import type { RelayDeps, RelayServer } from './deps.ts';
import { proxyRoutes } from './proxy.ts';
import { AccessPolicy } from './registry/access-policy.ts';
import { Registry } from './registry/registry.ts';
import { SqliteStore } from './registry/sqlite-store.ts';
import { Roster } from './roster.ts';
import { TabSession } from './tab-session.ts';

export interface RelayOptions {
  dataDir: string;
  /** An origin, with no path and no closing slash. */
  publicUrl: string;
  /** What Arc logs in with. */
  secret: string;
  time: TimeSources;
  /** Who may register until Arc has sent its rules. */
  admission: Admission;
  limits: RelayLimits;
  /** The Redis that several nodes share. */
  redis?: string;
  /** How long a tab or Arc may take over one acknowledgement. */
  deadlineMs?: number;
}

/** Together under 20 s: the longest that a frozen tab can look online. */
const HEARTBEAT = { pingInterval: 6000, pingTimeout: 12_000 };
const CONNECT_MS = 10_000;
const HOUSEKEEPING_MS = 10_000;
const RETRY_AFTER = '300';

function welcomeTabs(deps: RelayDeps): void {
  const { io, rules, roster, limiter } = deps;
  io.use((socket, next) => {
    try {
      if (socket.handshake.auth.protocol !== PROTOCOL) {
        throw new Refusal('protocol', `This relay speaks tunnel protocol ${PROTOCOL}.`);
      }
      const free = limiter.connect(limiter.networkOf(socket.request));
      // A socket that has left its namespace would otherwise keep its connection for ever.
      socket.once('disconnect', () => setImmediate(() => socket.conn.close()));
      socket.conn.once('close', free);
      next();
    } catch (error) {
      next(Object.assign(error as Refusal, { data: { code: (error as Refusal).code } }));
    }
  });
  io.on('connection', (socket) => new TabSession(socket, deps).start());

  let { stamp } = rules.about;
  let erased = '';
  rules.on('changed', () => {
    // It logs in again, and is then told why it may not.
    for (const [id] of rules.current.blocked) roster.local(id)?.socket.disconnect();
    const aliases = rules.current.erasedArchivelets?.join() ?? '';
    for (const { id, socket } of aliases === erased ? [] : roster.locals())
      if (rules.blockOf(id) !== undefined) socket.disconnect();
    erased = aliases;
    if (stamp !== rules.about.stamp) io.local.emit('about', (stamp = rules.about.stamp));
  });
}

/** Adds the relay to a server: everything under `/relay/`. It closes with the server. */
export async function addRelay(server: FastifyInstance, options: RelayOptions): Promise<RelayDeps> {
  const { dataDir, publicUrl, secret, time, deadlineMs = 30_000 } = options;
  const { log } = server;
  const own = new SqliteStore(dataDir, time.wall);
  if (own.replayed.until)
    log.warn(
      { events: own.replayed.counts },
      'Applied what the journal had and the registry lacked',
    );
  const timekeeper = new Timekeeper(time, own.clockState, (message) => log.warn(message));
  const clock = timekeeper.now;
  const cluster = options.redis
    ? new (await import('./cluster/cluster.ts')).Cluster(options.redis, own)
    : undefined;
  const store = cluster?.store ?? own;
  await cluster?.connect(log);
  const rules = new AccessPolicy(store, options.admission);
  await rules.load();
  const limiter = new Limiter(options.limits);
  const io: RelayServer = new Server(server.server, {
    path: SOCKET_PATH,
    serveClient: false,
    // Any community's app may connect. A login rests on a signature, and never on a cookie.
    cors: { origin: '*' },
    connectTimeout: CONNECT_MS,
    adapter: cluster?.adapter,
    allowRequest: (request, answer) => {
      void limiter
        .mayShakeHands(request)
        .then((may) => answer(may ? null : 'Too many new connections from one address', may));
    },
    ...HEARTBEAT,
  });
  const roster = new Roster(clock);
  const arc = new ArcChannel(io.of(ARC_NAMESPACE), roster, { secret, deadlineMs });
  const deps: RelayDeps = {
    publicUrl,
    secret,
    deadlineMs,
    timekeeper,
    clock,
    log,
    io,
    rules,
    roster,
    arc,
    cluster,
    registry: new Registry(store, rules, clock),
    limiter,
  };
  arc.on('attached', (socket) => obey(socket, deps));
  welcomeTabs(deps);
  await cluster?.join(deps);

  const noteSeen = (): Promise<void> =>
    store.markSeen(roster.takeSeen()).catch((error: unknown) => {
      log.error(error, 'The registry could not be written');
    });
  const stopKeepingTime = keepTime(deps, own);
  const housekeeping = setInterval(() => void noteSeen(), HOUSEKEEPING_MS);

  server.addHook('preClose', async () => {
    clearInterval(housekeeping);
    stopKeepingTime();
    // Closing the transports, not the sockets, lets tabs take it for an outage and come back.
    io.engine.close();
  });
  server.addHook('onClose', async () => {
    await noteSeen();
    await cluster?.close();
    store.close();
  });

  await server.register(async (scope) => {
    scope.setErrorHandler((error: FastifyError, _request, reply) => {
      const { statusCode } = error;
      if (!statusCode) log.error(error, 'A request to the relay failed');
      for (const name of Object.keys(reply.getHeaders())) reply.removeHeader(name);
      if (statusCode === 503) reply.header('retry-after', RETRY_AFTER);
      const message = statusCode ? error.message : 'The relay has failed.';
      return reply
        .code(statusCode ?? 500)
        .headers(TEXT_HEADERS)
        .send(`${message}\n`);
    });
    directoryRoutes(scope, deps);
    proxyRoutes(scope, deps);
  });
  return deps;
}
