import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { TEXT_HEADERS } from '../../core/http/file-response.ts';
import { networkOf } from '../../core/http/network.ts';
import { isRobot } from '../../core/usage/robots.ts';
import type { Turns } from './turns.ts';

/** A person's browser asks for no more pages at once. Its styles and scripts do not count. */
const A_READERS_MOST = 4;
/** Whoever has fewer requests under way is not the cause of an overload, and is left to wait. */
const A_CRAWLERS_LEAST = 16;
/** For all of a network's programs together, since a robot can change its name with each request. */
const A_NETWORKS_MOST = 100;
const OVERLOAD_MS = 2000;
const MAX_WAITING = 1000;

export const RETRY_AFTER = '30';

/** Tells apart the programs that share an address, which then get a turn each. */
export function clientOf({ ip, headers }: FastifyRequest): string {
  return `${networkOf(ip)} ${headers['user-agent']}`;
}

/** Serves readers at once, and robots and those who only pose as readers in turns. */
export class RequestOrder {
  readonly #turns: Turns;
  /** For each robot, and for each network's browsers together, since a crawler can change its name. */
  readonly #underWay = new Map<string, number>();
  readonly #onAnswer = new WeakMap<FastifyRequest, () => void>();

  constructor(turns: Turns) {
    this.#turns = turns;
  }

  /** For routes that cost processor time, and that wait for no tab. */
  govern(scope: FastifyInstance): void {
    // Once the body has come, so that a slow sender holds no turn.
    scope.addHook('preHandler', (request, reply, done) => void this.#admit(request, reply, done));
    scope.addHook('onSend', (request, _reply, _payload, done) => {
      this.#onAnswer.get(request)?.();
      done();
    });
  }

  async #admit(request: FastifyRequest, reply: FastifyReply, handle: () => void): Promise<void> {
    const { socket, headers, ip } = request;
    if (socket.destroyed) return;
    const robot = isRobot(headers['user-agent']);
    const client = clientOf(request);
    const sender = robot ? client : networkOf(ip);
    const underWay = (): number => this.#underWay.get(sender) ?? 0;
    const network = `all of ${networkOf(ip)}`;
    for (const each of [sender, network]) this.#count(each, 1);
    let released = false;
    const release = (): void => {
      // The socket's event fires the response's, and a listener that is removed meanwhile still runs.
      if (released) return;
      released = true;
      socket.off('close', release);
      reply.raw.off('close', release);
      for (const each of [sender, network]) this.#count(each, -1);
      this.#onAnswer.get(request)?.();
    };
    // The socket's too, since a pipelined request's response gets no event if its connection ends.
    socket.setMaxListeners(0).once('close', release);
    reply.raw.once('close', release);

    const answer = (): Promise<void> =>
      new Promise((resolve) => {
        if (socket.destroyed) return resolve();
        this.#onAnswer.set(request, resolve);
        handle();
      });
    await this.#turns.arrive();
    if (!robot && underWay() <= A_READERS_MOST) return this.#turns.first(answer);
    if (this.#hasRoomFor(client, underWay(), network)) return this.#turns.take(client, answer);
    void reply
      .code(503)
      .headers({ ...TEXT_HEADERS, 'retry-after': RETRY_AFTER })
      .send('The server is busy. Please make fewer requests at a time.\n');
  }

  #hasRoomFor(client: string, underWay: number, network: string): boolean {
    if (this.#turns.waiting >= MAX_WAITING) return false;
    if (this.#turns.delay < OVERLOAD_MS) return true;
    if ((this.#underWay.get(network) ?? 0) > A_NETWORKS_MOST) return false;
    // It may be a reader who shares the crawler's address.
    return !this.#turns.isWaiting(client) || underWay < A_CRAWLERS_LEAST;
  }

  #count(sender: string, change: number): void {
    const count = (this.#underWay.get(sender) ?? 0) + change;
    if (count > 0) this.#underWay.set(sender, count);
    else this.#underWay.delete(sender);
  }
}
