import { CHUNK_BYTES, INLINE_BYTES, type Opened, type TunnelRequest } from './events.ts';

export type TunnelReply =
  | { status: 'ok'; length: number; body: ReadableStream<Uint8Array> | null }
  | { status: 'not-found' | 'failed' };

export type Answerer = (request: TunnelRequest) => Promise<TunnelReply>;

/** Cuts a stream of known length into chunks of exactly CHUNK_BYTES, but for the last. */
class Body {
  readonly #reader: ReadableStreamDefaultReader<Uint8Array>;
  #rest: Uint8Array = new Uint8Array();
  #queue: Promise<unknown> = Promise.resolve();
  remaining: number;

  constructor(stream: ReadableStream<Uint8Array>, length: number) {
    this.#reader = stream.getReader();
    this.remaining = length;
  }

  /** Several reads may be waiting at once; they are answered in order. */
  next(): Promise<Uint8Array> {
    const chunk = this.#queue.then(() => this.#fill());
    this.#queue = chunk;
    return chunk;
  }

  cancel(): void {
    this.#reader.cancel().catch(() => undefined);
  }

  async #fill(): Promise<Uint8Array> {
    const chunk = new Uint8Array(Math.min(CHUNK_BYTES, this.remaining));
    for (let filled = 0; filled < chunk.length;) {
      if (this.#rest.length === 0) {
        const { value } = await this.#reader.read();
        if (!value) throw new Error('The body ended early');
        this.#rest = value;
      }
      const part = this.#rest.subarray(0, chunk.length - filled);
      chunk.set(part, filled);
      filled += part.length;
      this.#rest = this.#rest.subarray(part.length);
    }
    this.remaining -= chunk.length;
    return chunk;
  }
}

/** The tab's end of the tunnel. It sends bytes only when asked, which is the back-pressure. */
export class Responder {
  readonly #answer: Answerer;
  /** Null while the answer is awaited. */
  readonly #bodies = new Map<string, Body | null>();

  constructor(answer: Answerer) {
    this.#answer = answer;
  }

  async open(exchange: string, request: TunnelRequest): Promise<Opened> {
    this.#bodies.set(exchange, null);
    const reply = await this.#answer(request).catch((): TunnelReply => ({ status: 'failed' }));
    const wanted = this.#bodies.delete(exchange);
    if (reply.status !== 'ok') return reply;
    const { length, body: stream } = reply;
    if (!stream) return { status: 'ok', length, chunk: new Uint8Array() };

    const body = new Body(stream, length);
    if (wanted) this.#bodies.set(exchange, body);
    else body.cancel();
    const chunk = length <= INLINE_BYTES ? await this.read(exchange) : new Uint8Array();
    return chunk ? { status: 'ok', length, chunk } : { status: 'failed' };
  }

  async read(exchange: string): Promise<Uint8Array | null> {
    const body = this.#bodies.get(exchange);
    const chunk = (await body?.next().catch(() => null)) ?? null;
    if (!chunk || body?.remaining === 0) this.cancel(exchange);
    return chunk;
  }

  cancel(exchange: string): void {
    this.#bodies.get(exchange)?.cancel();
    this.#bodies.delete(exchange);
  }

  cancelAll(): void {
    for (const exchange of this.#bodies.keys()) this.cancel(exchange);
  }
}
