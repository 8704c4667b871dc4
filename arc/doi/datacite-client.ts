import { fetch, type Response } from 'undici';
import * as v from 'valibot';
import type { Seconds } from '../../core/time.ts';
import { messageOf } from '../../core/user-error.ts';
import manifest from '../../package.json' with { type: 'json' };
import { retryAfterOf } from '../background/backoff.ts';

const TIMEOUT_MS = 60_000;
const MAX_REASON = 500;
const JSON_API = 'application/vnd.api+json';

export interface DataciteAccount {
  /** The origin of the REST API. */
  api: string;
  user: string;
  password: string;
  prefix: string;
}

/**
 * `foreign` is a DOI that leads to something else, and `state` an event that DataCite ignored.
 * The others are its answers: 401, 403, 429, any other 4xx, and 5xx or none.
 */
export type FaultKind =
  'account' | 'forbidden' | 'rate' | 'refused' | 'unavailable' | 'foreign' | 'state';

export class DataciteFault extends Error {
  readonly kind: FaultKind;
  readonly retryAfter: Seconds | undefined;

  constructor(kind: FaultKind, reason: string, retryAfter?: Seconds) {
    super(reason.slice(0, MAX_REASON));
    this.kind = kind;
    this.retryAfter = retryAfter;
  }
}

const AnswerSchema = v.object({
  data: v.object({ attributes: v.object({ state: v.string(), url: v.nullish(v.string(), '') }) }),
});
const RefusalSchema = v.object({
  errors: v.array(v.object({ source: v.optional(v.unknown()), title: v.string() })),
});

/** A DOI as DataCite holds it. Its state is `draft`, `registered` or `findable`. */
export type Held = v.InferOutput<typeof AnswerSchema>['data']['attributes'];

export interface Change {
  event?: 'publish' | 'register' | 'hide';
  url?: string;
  xml?: string;
}

/** Its DOIs do not resolve at doi.org. */
export function isTestService(api: string): boolean {
  return new URL(api).hostname.endsWith('.test.datacite.org');
}

function kindOf(status: number): FaultKind {
  if (status === 401) return 'account';
  if (status === 403) return 'forbidden';
  if (status === 429) return 'rate';
  return status >= 400 && status < 500 ? 'refused' : 'unavailable';
}

function titlesIn(body: unknown): string[] {
  if (!v.is(RefusalSchema, body)) return [];
  return body.errors.map(({ source, title }) =>
    typeof source === 'string' ? `${source}: ${title}` : title,
  );
}

/** DataCite's REST API. Every failure is a `DataciteFault`, and none holds the password. */
export class DataciteClient {
  readonly #account: DataciteAccount;
  readonly #credentials: string;
  readonly #signal: AbortSignal;

  constructor(account: DataciteAccount, closing: AbortSignal) {
    this.#account = account;
    this.#credentials = Buffer.from(`${account.user}:${account.password}`).toString('base64');
    this.#signal = closing;
  }

  async get(doi: string): Promise<Held | undefined> {
    const [response, body] = await this.#send('GET', doi);
    return response.status === 404 ? undefined : this.#held(response, body);
  }

  /** Creates or updates, so it is safe to repeat. */
  async put(doi: string, { xml, ...change }: Change): Promise<Held> {
    const attributes = { doi, ...change, xml: xml && Buffer.from(xml).toString('base64') };
    return this.#held(...(await this.#send('PUT', doi, { data: { type: 'dois', attributes } })));
  }

  /** Only a draft can be deleted. */
  async delete(doi: string): Promise<void> {
    const [response, body] = await this.#send('DELETE', doi);
    if (!response.ok) throw this.#refusal(response, body);
  }

  async #send(method: string, doi: string, json?: object): Promise<[Response, unknown]> {
    // A timer of its own, since Node 20 may collect an `AbortSignal.timeout` that only `any` refers to.
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(new Error('Timed out')), TIMEOUT_MS);
    try {
      const response = await fetch(`${this.#account.api}/dois/${doi}`, {
        method,
        headers: {
          authorization: `Basic ${this.#credentials}`,
          accept: JSON_API,
          'user-agent': `Kepler/${manifest.version}`,
          ...(json && { 'content-type': JSON_API }),
        },
        body: json && JSON.stringify(json),
        // The password goes to the operator's address and to no other.
        redirect: 'manual',
        signal: AbortSignal.any([this.#signal, patience.signal]),
      });
      return [response, await response.json().catch(() => undefined)];
    } catch (error) {
      throw this.#fault('unavailable', messageOf((error as Error).cause ?? error));
    } finally {
      clearTimeout(timer);
    }
  }

  #held(response: Response, body: unknown): Held {
    const { success, output } = v.safeParse(AnswerSchema, body);
    if (response.ok && success) return output.data.attributes;
    throw this.#refusal(response, body);
  }

  #refusal(response: Response, body: unknown): DataciteFault {
    const reason = [`HTTP ${response.status}`, ...titlesIn(body)].join(' · ');
    return this.#fault(kindOf(response.status), reason, retryAfterOf(response));
  }

  /** A server or a proxy may repeat what it was sent, and a reason is stored, logged and shown. */
  #fault(kind: FaultKind, reason: string, retryAfter?: Seconds): DataciteFault {
    const safe = reason.replaceAll(this.#credentials, '…').replaceAll(this.#account.password, '…');
    return new DataciteFault(kind, safe, retryAfter);
  }
}
