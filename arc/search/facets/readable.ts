import { grown } from './growth.ts';

/** Which records have files that can all be downloaded at this moment. */
export class Readable {
  /** By record. */
  now = new Uint8Array(0);
  /** Rises whenever that changes by somebody's presence. */
  changes = 0;
  /** The records with open files: their source, and the files that only its tab can serve. */
  readonly #files = new Map<number, { source: string; uncached: string[] }>();
  /** By source: those of them that need its tab. */
  readonly #needingTab = new Map<string, Set<number>>();
  /** The archivelets that are online, each with the published files that its device lacks. */
  readonly #online = new Map<string, ReadonlySet<string>>();

  hasFiles(id: number): boolean {
    return this.#files.has(id);
  }

  grow(length: number): void {
    this.now = grown(this.now, length);
  }

  add(id: number, source: string, uncached: string[]): void {
    this.#files.set(id, { source, uncached });
    if (uncached.length > 0)
      this.#needingTab.set(source, (this.#needingTab.get(source) ?? new Set<number>()).add(id));
    this.#judge(id);
  }

  remove(id: number): void {
    const files = this.#files.get(id);
    if (!files) return;
    this.#files.delete(id);
    this.#needingTab.get(files.source)?.delete(id);
    this.now[id] = 0;
  }

  /** `missing` is null for an archivelet that is offline. */
  setPresence(source: string, missing: ReadonlySet<string> | null): void {
    if (missing) this.#online.set(source, missing);
    else this.#online.delete(source);
    for (const id of this.#needingTab.get(source) ?? []) this.#judge(id);
  }

  setAllOffline(): void {
    for (const source of this.#online.keys()) this.setPresence(source, null);
  }

  #judge(id: number): void {
    const { source = '', uncached = [] } = this.#files.get(id) ?? {};
    const missing = this.#online.get(source);
    const now = Number(uncached.every((sha256) => missing?.has(sha256) === false));
    if (now !== this.now[id]) this.changes++;
    this.now[id] = now;
  }
}
