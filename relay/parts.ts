import type { FastifyBaseLogger } from 'fastify';
import type { Server } from 'socket.io';
import type { Clock } from '../core/time.ts';
import type { RelayToTab, TabToRelay } from '../core/tunnel/events.ts';
import type { ArcChannel } from './arc-channel.ts';
import type { Limiter } from './limits.ts';
import type { HouseRules } from './registry/house-rules.ts';
import type { Registry } from './registry/registry.ts';
import type { Roster } from './roster.ts';

export type RelayServer = Server<TabToRelay, RelayToTab>;

export interface RelayParts {
  publicUrl: string;
  secret: string;
  deadlineMs: number;
  clock: Clock;
  log: FastifyBaseLogger;
  io: RelayServer;
  rules: HouseRules;
  registry: Registry;
  roster: Roster;
  arc: ArcChannel;
  limiter: Limiter;
  /** Only where there are other nodes. */
  cluster?: { spreadRules(): Promise<void> };
}
