import { join } from 'node:path';
import type { FastifyError, FastifyInstance } from 'fastify';
import { Server } from 'socket.io';
import { ARC_NAMESPACE, SOCKET_PATH } from '../core/addresses.ts';
import { TEXT_HEADERS } from '../core/file-response.ts';
import { type Clock, formatDay } from '../core/time.ts';
import { PROTOCOL, type RelayToTab, type TabToRelay } from '../core/tunnel/events.ts';
import { ArcChannel } from './arc-channel.ts';
import { directoryRoutes } from './directory.ts';
import { proxyRoutes } from './proxy.ts';
import { Registry } from './registry.ts';
import { Roster } from './roster.ts';
import { type RelayParts, TabSession } from './tab-session.ts';

export interface RelayOptions {
  dataDir: string;
  /** An origin, with no path and no closing slash. */
  publicUrl: string;
  /** What Arc logs in with. */
  secret: string;
  clock: Clock;
  /** How long a tab or Arc may take over one acknowledgement. */
  deadlineMs?: number;
}

/** Together under 20 s: the longest that a frozen tab can look online. */
const HEARTBEAT = { pingInterval: 6000, pingTimeout: 12_000 };
const HOUSEKEEPING_MS = 10_000;
const RETRY_AFTER = '300';

/** Adds the relay to a server: everything under `/relay/`. It closes with the server. */
export async function addRelay(server: FastifyInstance, options: RelayOptions): Promise<void> {
  const { dataDir, publicUrl, secret, clock, deadlineMs = 30_000 } = options;
  const { log } = server;
  const registry = new Registry(join(dataDir, 'registry.sqlite'), clock);
  const roster = new Roster(registry, clock);
  const io = new Server<TabToRelay, RelayToTab>(server.server, {
    path: SOCKET_PATH,
    serveClient: false,
    ...HEARTBEAT,
  });
  const arc = new ArcChannel(io.of(ARC_NAMESPACE), roster, { secret, deadlineMs });
  const parts: RelayParts = { publicUrl, deadlineMs, clock, log, registry, roster, arc };

  io.use((socket, next) => {
    const spoken = socket.handshake.auth.protocol === PROTOCOL;
    next(spoken ? undefined : new Error(`This relay speaks tunnel protocol ${PROTOCOL}.`));
  });
  io.on('connection', (socket) => new TabSession(socket, parts).start());

  let day = formatDay(clock());
  const housekeeping = setInterval(() => {
    const now = clock();
    if (day !== formatDay(now)) io.emit('clock', now);
    day = formatDay(now);
    try {
      roster.flush();
    } catch (error) {
      log.error(error, 'The registry could not be written');
    }
  }, HOUSEKEEPING_MS);

  server.addHook('preClose', async () => {
    clearInterval(housekeeping);
    // Closing the transports, not the sockets, lets tabs take it for an outage and come back.
    io.engine.close();
  });
  server.addHook('onClose', async () => {
    roster.flush();
    registry.close();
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
    directoryRoutes(scope, parts);
    proxyRoutes(scope, parts);
  });
}
