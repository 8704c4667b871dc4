import type { IncomingMessage } from 'node:http';
import proxyAddress from '@fastify/proxy-addr';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { networkOf } from '../core/http/network.ts';
import { Refusal } from '../core/tunnel/events.ts';

export interface RelayLimits {
  /** Tabs on this node. */
  maxConnections: number;
  /** Tabs on this node from one address. */
  maxAddressConnections: number;
  /** New archivelets in an hour from one address. */
  maxRegistrations: number;
  /** The reverse proxies whose forwarded addresses are believed. */
  trustProxy?: string[];
}

/** A tab that imports thousands of records stays under a tenth of this. */
const MESSAGES = { points: 3000, duration: 10 };

/** Counts connections, registrations and messages, and refuses what is past a limit. */
export class Limiter {
  readonly #limits: RelayLimits;
  readonly #trusts: (address: string, hop: number) => boolean;
  readonly #connections = new Map<string, number>();
  readonly #registrations: RateLimiterMemory;
  readonly #handshakes: RateLimiterMemory;
  readonly #messages = new RateLimiterMemory(MESSAGES);
  #total = 0;

  constructor(limits: RelayLimits) {
    this.#limits = limits;
    this.#trusts = proxyAddress.compile(limits.trustProxy ?? []);
    this.#handshakes = new RateLimiterMemory({
      points: limits.maxAddressConnections + 100,
      duration: 10,
    });
    this.#registrations = new RateLimiterMemory({
      points: limits.maxRegistrations,
      duration: 3600,
    });
  }

  networkOf(request: IncomingMessage): string {
    return networkOf(proxyAddress(request, this.#trusts) ?? '');
  }

  /** Returns the function that frees the place. */
  connect(network: string): () => void {
    const { maxConnections, maxAddressConnections } = this.#limits;
    if (this.#total >= maxConnections) {
      throw new Refusal('limit', `This relay takes ${maxConnections} connections at a time.`);
    }
    if ((this.#connections.get(network) ?? 0) >= maxAddressConnections) {
      throw new Refusal('limit', `One address may have ${maxAddressConnections} connections.`);
    }
    this.#count(network, 1);
    return () => this.#count(network, -1);
  }

  /** Whether an address may open one more connection, however soon it closes them. */
  mayShakeHands(request: IncomingMessage): Promise<boolean> {
    return this.#handshakes.consume(this.networkOf(request)).then(
      () => true,
      () => false,
    );
  }

  async register(network: string): Promise<void> {
    await this.#registrations.consume(network).catch(() => {
      const most = this.#limits.maxRegistrations;
      throw new Refusal('limit', `One address may register ${most} archivelets in an hour.`);
    });
  }

  async message(socket: string): Promise<void> {
    await this.#messages.consume(socket).catch(() => {
      const { points, duration } = MESSAGES;
      throw new Refusal('limit', `A tab may send ${points} messages in ${duration} s.`);
    });
  }

  #count(network: string, step: number): void {
    const count = (this.#connections.get(network) ?? 0) + step;
    if (count > 0) this.#connections.set(network, count);
    else this.#connections.delete(network);
    this.#total += step;
  }
}
