import { lookup } from 'node:dns/promises';
import type { LookupAddress } from 'node:dns';
import { MIMEType } from 'node:util';
import ipaddr from 'ipaddr.js';
import { Agent, fetch, type Response } from 'undici';
import { MAX_OAI_BYTES } from '../../core/tunnel/events.ts';
import { messageOf } from '../../core/user-error.ts';
import manifest from '../../package.json' with { type: 'json' };
import { retryAfterOf } from '../background/backoff.ts';
import { HarvestError } from './harvest-error.ts';
import type { Body } from './pages.ts';

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface WebOptions {
  /** Who to write to about this harvester: an email address, a URL or both. */
  email?: string;
  url?: string;
  /** For one request, from its start to its last byte. */
  timeoutMs?: number;
  isPublic?: (address: string) => boolean;
}

export interface WebReply extends Body {
  status: number;
  /** In seconds. */
  retryAfter: number | undefined;
}

export interface Download extends Pick<WebReply, 'status' | 'retryAfter'> {
  headers: Response['headers'];
  body: AsyncIterable<Uint8Array>;
}

export function isPublicAddress(address: string): boolean {
  return ipaddr.process(address).range() === 'unicast';
}

function charsetOf({ headers }: Response): string | undefined {
  try {
    return new MIMEType(headers.get('content-type') ?? '').params.get('charset') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Counts after decompression, so a small reply cannot unpack into a huge one. */
async function bytesOf({ body, headers }: Response): Promise<Uint8Array> {
  const tooLarge = (): HarvestError =>
    new HarvestError(`It sent a reply of more than ${MAX_OAI_BYTES / 1024 ** 2} MB.`);
  if (Number(headers.get('content-length')) > MAX_OAI_BYTES) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    length += chunk.length;
    if (length > MAX_OAI_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function unreachable(error: unknown): HarvestError {
  if (error instanceof HarvestError) return error;
  const cause = messageOf((error as Error).cause ?? error) || messageOf(error);
  return new HarvestError(`It could not be reached (${cause}).`, { passing: true });
}

/** HTTP for one harvest of an outside repository. */
export class Web {
  readonly #headers: Record<string, string>;
  readonly #timeoutMs: number;
  readonly #isPublic: (address: string) => boolean;
  /** Each host is looked up once, so the address that was judged is the one that is connected to. */
  readonly #addresses = new Map<string, LookupAddress[]>();
  /** Whether a public server has answered `get`. Its links then count as its redirects do. */
  #sourceIsPublic = false;
  readonly #agent = new Agent({
    connect: {
      autoSelectFamily: true,
      lookup: (host, _options, done) => done(null, this.#addresses.get(host) ?? []),
    },
  });

  constructor({ email, url, timeoutMs = 180_000, isPublic = isPublicAddress }: WebOptions) {
    const contacts = [url && `+${url}`, email && `mailto:${email}`].filter(Boolean);
    this.#headers = {
      'user-agent': `Kepler/${manifest.version} (${['OAI-PMH harvester', ...contacts].join('; ')})`,
      'accept-encoding': 'gzip;q=1.0, identity;q=0.5',
      ...(email && { from: email }),
    };
    this.#timeoutMs = timeoutMs;
    this.#isPublic = isPublic;
  }

  async get(url: URL, closing: AbortSignal): Promise<WebReply> {
    closing.throwIfAborted();
    const request = new AbortController();
    const stop = (): void => request.abort(closing.reason);
    const late = `It did not answer within ${this.#timeoutMs / 1000} s.`;
    const timer = setTimeout(
      () => request.abort(new HarvestError(late, { passing: true })),
      this.#timeoutMs,
    );
    closing.addEventListener('abort', stop);
    try {
      const response = await this.#follow(url, request.signal, 'source');
      return {
        status: response.status,
        retryAfter: retryAfterOf(response),
        charset: charsetOf(response),
        bytes: await bytesOf(response),
      };
    } catch (error) {
      request.signal.throwIfAborted();
      request.abort();
      throw unreachable(error);
    } finally {
      clearTimeout(timer);
      closing.removeEventListener('abort', stop);
    }
  }

  /** Streams a file that the source links to. Only a silence times out, since a file may take hours. */
  async download<T>(url: URL, take: (reply: Download) => Promise<T>): Promise<T> {
    const request = new AbortController();
    const late = `It sent nothing for ${this.#timeoutMs / 1000} s.`;
    const timer = setTimeout(
      () => request.abort(new HarvestError(late, { passing: true })),
      this.#timeoutMs,
    );
    const fail = (error: unknown): never => {
      throw unreachable(request.signal.reason ?? error);
    };
    async function* chunksOf({ body }: Response): AsyncIterable<Uint8Array> {
      try {
        for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
          timer.refresh();
          yield chunk;
        }
      } catch (error) {
        fail(error);
      }
    }
    try {
      const response = await this.#follow(url, request.signal, 'file').catch(fail);
      const { status, headers } = response;
      const retryAfter = retryAfterOf(response);
      return await take({ status, headers, retryAfter, body: chunksOf(response) });
    } finally {
      clearTimeout(timer);
      request.abort();
    }
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }

  /** The administrator may name a private address; a public server may not send us to one. */
  async #follow(first: URL, signal: AbortSignal, what: 'source' | 'file'): Promise<Response> {
    let beenPublic = what === 'file' && this.#sourceIsPublic;
    // A file's checksum is that of its bytes as they are stored.
    const headers = { ...this.#headers, ...(what === 'file' && { 'accept-encoding': 'identity' }) };
    for (let url = first, hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const publicness = (await this.#lookUp(url)).map(({ address }) => this.#isPublic(address));
      if (beenPublic && publicness.includes(false)) {
        const leads = hops === 0 ? 'links' : 'redirects';
        throw new HarvestError(`It ${leads} to ${url.host}, which is a private address.`);
      }
      beenPublic ||= publicness.includes(true);
      if (what === 'source') this.#sourceIsPublic ||= beenPublic;
      const response = await fetch(url, {
        headers,
        dispatcher: this.#agent,
        redirect: 'manual',
        signal,
      });
      const location = response.headers.get('location');
      if (!REDIRECTS.includes(response.status) || location === null) return response;
      await response.body?.cancel();
      url = new URL(location, url);
      if (!/^https?:$/.test(url.protocol))
        throw new HarvestError('It redirects away from the web.');
    }
    throw new HarvestError(`It redirects more than ${MAX_REDIRECTS} times.`);
  }

  async #lookUp({ hostname }: URL): Promise<LookupAddress[]> {
    const host = hostname.replace(/^\[|\]$/g, '');
    const addresses = this.#addresses.get(host) ?? (await lookup(host, { all: true }));
    this.#addresses.set(host, addresses);
    return addresses;
  }
}
