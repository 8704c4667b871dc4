const CACHE = 'kepler-on-demand';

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
    const response = await fetch(url);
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
