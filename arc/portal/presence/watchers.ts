import { setTimeout } from 'node:timers/promises';

/** With the pause after them, these keep live pages to a small share of the main thread. */
const RENDERS_AT_ONCE = 100;
const PAUSE_MS = 20;

type Send = (event: string) => void;

export interface LiveFragment {
  /** Equal for all who are sent the same events. */
  key: string;
  /** What was last sent. */
  event: string;
  render: () => string;
}

/** Who follows which part of a page. A part is rendered once for a change, however many follow it. */
export class Watchers {
  readonly #bySource = new Map<string, Map<string, LiveFragment & { listeners: Set<Send> }>>();
  readonly #changed = new Set<string>();
  readonly #onFailure: (error: unknown) => void;
  #telling = false;

  constructor(onFailure: (error: unknown) => void) {
    this.#onFailure = onFailure;
  }

  /** Returns the function that ends it. */
  watch(source: string, given: LiveFragment, send: Send): () => void {
    const parts =
      this.#bySource.get(source) ?? new Map<string, LiveFragment & { listeners: Set<Send> }>();
    const part = parts.get(given.key) ?? { ...given, listeners: new Set<Send>() };
    this.#bySource.set(source, parts.set(part.key, part));
    this.#tell(part, given.event);
    part.listeners.add(send);
    return () => {
      part.listeners.delete(send);
      if (part.listeners.size === 0) parts.delete(part.key);
      if (parts.size === 0) this.#bySource.delete(source);
    };
  }

  notify(source: string): void {
    if (!this.#bySource.has(source)) return;
    this.#changed.add(source);
    if (this.#telling) return;
    this.#telling = true;
    this.#tellAll().catch(this.#onFailure);
  }

  close(): void {
    for (const parts of this.#bySource.values()) parts.clear();
  }

  async #tellAll(): Promise<void> {
    try {
      let renders = 0;
      // A source that changes again meanwhile joins the end of this same loop.
      for (const source of this.#changed) {
        this.#changed.delete(source);
        for (const part of this.#bySource.get(source)?.values() ?? []) {
          this.#tell(part, part.render());
          if (++renders % RENDERS_AT_ONCE === 0) await setTimeout(PAUSE_MS);
        }
      }
    } finally {
      this.#telling = false;
    }
  }

  #tell(part: LiveFragment & { listeners: Set<Send> }, event: string): void {
    if (event === part.event) return;
    part.event = event;
    for (const send of part.listeners) send(event);
  }
}
