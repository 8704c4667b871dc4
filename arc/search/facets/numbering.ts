import { grown } from './growth.ts';

/** Numbers hashes from 1 on, as they come. A `Map` of millions is slow to fill, and takes more room. */
export class Numbering {
  /** The highest number so far. */
  size = 0;
  /** By number. */
  hashes = new Float64Array(32);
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
    this.hashes[this.size] = hash;
    if (this.size + 1 >= this.hashes.length || 2 * this.size > this.#slots.length)
      this.reserve(this.size + 1);
    return this.size;
  }

  #slotOf(hash: number): number {
    const [slots, hashes] = [this.#slots, this.hashes];
    const mask = slots.length - 1;
    let slot = hash & mask;
    while (slots[slot] !== 0 && hashes[slots[slot] ?? 0] !== hash) slot = (slot + 1) & mask;
    return slot;
  }

  /** Makes room for so many in all. */
  reserve(count: number): void {
    this.hashes = grown(this.hashes, count + 1);
    if (2 * count <= this.#slots.length) return;
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * count)));
    for (let number = 1; number <= this.size; number++)
      this.#slots[this.#slotOf(this.hashes[number] ?? 0)] = number;
  }
}
