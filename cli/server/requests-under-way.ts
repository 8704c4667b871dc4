import { EventEmitter, once } from 'node:events';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { FOR_READER } from '../../core/tunnel/arc-events.ts';
import { isSecret } from '../../relay/arc-channel.ts';

/** The requests that a shutdown lets finish. */
export class RequestsUnderWay extends EventEmitter<{ none: [] }> {
  #count = 0;

  constructor(server: FastifyInstance, secret: string) {
    super();
    // Event streams never end. They, and Arc's harvests and copies, go on after a restart.
    const resumes = ({ headers }: FastifyRequest): boolean =>
      headers.accept === 'text/event-stream' ||
      (isSecret(headers.authorization, secret) && !headers[FOR_READER]);
    server.addHook('onRequest', (request, reply, done) => {
      if (!resumes(request)) {
        this.#count++;
        reply.raw.once('close', () => --this.#count === 0 && this.emit('none'));
      }
      done();
    });
  }

  /** Resolves when none is left or the time is up, with how many are left. */
  async finish(seconds: number): Promise<number> {
    const signal = AbortSignal.timeout(seconds * 1000);
    if (this.#count > 0) await once(this, 'none', { signal }).catch(() => undefined);
    return this.#count;
  }
}
