/** Keys by record or by value. The highest comes first, and among equals the latest arrival. */
export type Keys = Float32Array | Int32Array;

/** Keeps the best of what it is offered, without sorting the rest, which may be a million. */
export class Best {
  readonly #keys: Keys;
  readonly #count: number;
  #kept: number[] = [];
  /** The worst that can still be among the best. */
  #lastKey = -Infinity;
  #lastId = 0;

  constructor(keys: Keys, count: number) {
    this.#keys = keys;
    this.#count = count;
  }

  offer(id: number): void {
    const key = this.#keys[id] ?? 0;
    if (key < this.#lastKey || (key === this.#lastKey && id < this.#lastId)) return;
    if (this.#kept.push(id) < 2 * this.#count) return;
    this.#kept = this.inOrder();
    this.#lastId = this.#kept.at(-1) ?? 0;
    this.#lastKey = this.#keys[this.#lastId] ?? 0;
  }

  inOrder(): number[] {
    const keys = this.#keys;
    return this.#kept
      .sort((a, b) => (keys[b] ?? 0) - (keys[a] ?? 0) || b - a)
      .slice(0, this.#count);
  }
}

/** It is quickest where the ids rise. */
export function bestOf(ids: Int32Array, keys: Keys, count: number): number[] {
  const best = new Best(keys, count);
  for (let at = ids.length - 1; at >= 0; at--) best.offer(ids[at] ?? 0);
  return best.inOrder();
}
