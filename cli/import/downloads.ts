import { parse } from 'content-disposition';
import { HarvestError } from '../../arc/harvest/harvest-error.ts';
import { httpFailure, realWait, type Wait, withRetries } from '../../arc/harvest/retries.ts';
import type { Download, Web } from '../../arc/harvest/web.ts';
import { isWebUrl } from '../../core/identifiers.ts';
import { type Chunks, FileFault } from './receive.ts';

/** After so many files in a row with no answer, a host is left alone until the next run. */
const MOST_SILENCES = 5;

/** The server was away or busy, which says nothing of the file. */
export class Unanswered extends FileFault {}

export interface Sent {
  body: Chunks;
  /** What the server calls the file. */
  name?: string;
  isPage: boolean;
}

function nameIn({ headers }: Download): string | undefined {
  try {
    return parse(headers.get('content-disposition') ?? '').parameters.filename;
  } catch {
    return undefined;
  }
}

/** Fetches files one at a time, with the harvester's retries and its guard against private addresses. */
export class Downloads {
  readonly #web: Web;
  readonly #wait: Wait;
  /** By host, since its last good file: whether retries were in vain, and the files with no answer. */
  readonly #troubles = new Map<string, number>();

  constructor(web: Web, wait: Wait = realWait) {
    this.#web = web;
    this.#wait = wait;
  }

  /** `take` is called anew for each try. Throws a `FileFault` once there is no more hope. */
  async fetch<T>(link: string, take: (sent: Sent) => Promise<T>): Promise<T> {
    if (!isWebUrl(link.replaceAll(' ', '%20')))
      throw new FileFault('Its link is not an http or https address.');
    const url = new URL(link);
    if (url.username || url.password) throw new FileFault('Its link holds a password.');
    const silences = this.#troubles.get(url.host);
    if ((silences ?? 0) >= MOST_SILENCES)
      throw new Unanswered(`${url.host} has stopped answering, so it was not asked for this file.`);
    let answered = false;
    const once = (): Promise<T> =>
      this.#web.download(url, (reply) => {
        answered = reply.status !== 429 && reply.status !== 503;
        if (reply.status !== 200) throw httpFailure(reply);
        const isPage = /html/i.test(reply.headers.get('content-type') ?? '');
        return take({ body: reply.body, name: nameIn(reply), isPage });
      });
    try {
      const wait = (seconds: number): Promise<void> =>
        this.#wait(seconds, new AbortController().signal);
      // With a dead server, retries for each of thousands of files would take days.
      const taken = await withRetries(once, wait, silences === undefined ? undefined : 0);
      this.#troubles.delete(url.host);
      return taken;
    } catch (error) {
      if (!(error instanceof HarvestError)) throw error;
      const { passing, retryAfter } = error.details;
      const isBusy = retryAfter !== undefined || /HTTP (429|503)/.test(error.message);
      if (retryAfter !== undefined) this.#troubles.set(url.host, MOST_SILENCES);
      else if (passing || isBusy) this.#troubles.set(url.host, answered ? 0 : (silences ?? 0) + 1);
      throw new (passing || isBusy ? Unanswered : FileFault)(`${link}: ${error.message}`);
    }
  }
}
