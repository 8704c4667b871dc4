const CACHE = 'kepler-on-demand';
/** Long enough for a server to restart. */
const RETRY_FOR_MS = 10_000;
const RETRY_EVERY_MS = 250;

/** Rejects if the connection breaks within the body, or a proxy answers for an absent server. */
async function fetchWhole(url: string): Promise<Response> {
  const response = await fetch(url);
  if (response.status >= 500) throw new Error(`${url} was answered with ${response.status}`);
  await response.clone().blob();
  return response;
}

/** A page remembers a failed import until it is reloaded, so a short outage must not reach it. */
async function fetchWithRetries(url: string): Promise<Response> {
  let deadline: number | undefined;
  for (;;) {
    try {
      return await fetchWhole(url);
    } catch (error) {
      deadline ??= performance.now() + RETRY_FOR_MS;
      if (performance.now() >= deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_EVERY_MS));
    }
  }
}

/**
 * The code that the first screen does without, such as the PDF reader. Each file's name holds a
 * hash of its content, so what is cached never goes stale and serves every release that names it.
 */
export class OnDemandCache {
  readonly #urls: ReadonlySet<string>;
  readonly #underway = new Map<string, Promise<Response>>();

  constructor(urls: string[]) {
    this.#urls = new Set(urls);
  }

  has(url: string): boolean {
    return this.#urls.has(url);
  }

  async answer(url: string): Promise<Response> {
    const cached = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
    if (cached) return cached;
    const fetching =
      this.#underway.get(url) ?? this.#fetch(url).finally(() => this.#underway.delete(url));
    this.#underway.set(url, fetching);
    return (await fetching).clone();
  }

  /** One file at a time, to leave a slow link to the author's papers. */
  async fill(): Promise<void> {
    for (const url of this.#urls) {
      const { ok } = await this.answer(url);
      if (!ok) throw new Error(`${url} could not be fetched`);
    }
  }

  async dropOtherReleases(): Promise<void> {
    const cache = await caches.open(CACHE);
    for (const request of await cache.keys()) {
      if (!this.has(request.url)) await cache.delete(request, { ignoreVary: true });
    }
  }

  async #fetch(url: string): Promise<Response> {
    const response = await fetchWithRetries(url);
    if (response.ok) {
      // With a full disk the code must still run, not least to save a backup.
      await caches
        .open(CACHE)
        .then((cache) => cache.put(url, response.clone()))
        .catch(() => undefined);
    }
    return response;
  }
}
