import { grown } from './growth.ts';

/** Numbers hashes from 1 on, as they come. A `Map` of millions takes seconds to fill, and five times the room. */
export class Numbering {
  /** The highest number so far. */
  size = 0;
  /** By number. */
  hashes = new Float64Array(0);
  /** Numbers, each at the first free place from its hash's lowest bits on. At most half are taken. */
  #slots = new Int32Array(64);

  /** 0 if it has none. */
  find(hash: number): number {
    return this.#slots[this.#slotOf(hash)] ?? 0;
  }

  add(hash: number): number {
    const slot = this.#slotOf(hash);
    const known = this.#slots[slot];
    if (known) return known;
    this.#slots[slot] = ++this.size;
    this.hashes = grown(this.hashes, this.size + 1);
    this.hashes[this.size] = hash;
    if (2 * this.size > this.#slots.length) this.#spread();
    return this.size;
  }

  #slotOf(hash: number): number {
    const [slots, hashes] = [this.#slots, this.hashes];
    const mask = slots.length - 1;
    let slot = hash & mask;
    while (slots[slot] !== 0 && hashes[slots[slot] ?? 0] !== hash) slot = (slot + 1) & mask;
    return slot;
  }

  #spread(): void {
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let number = 1; number <= this.size; number++)
      this.#slots[this.#slotOf(this.hashes[number] ?? 0)] = number;
  }
}
