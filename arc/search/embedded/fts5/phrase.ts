import { ONCE, OVERFLOW } from './counts.ts';
import { COLUMN, type Doclist } from './doclist.ts';

/**
 * Where some terms stand in a row. It begins with the positions of one term, and keeps those that have
 * each other term at its distance.
 */
export class Phrase {
  /** Record `ids[n]` has the positions from `starts[n]` up to `ends[n]`. */
  readonly #ids: Int32Array;
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  readonly #positions: Int32Array;
  #count = 0;
  #given = 0;

  /** `lastId` bounds the records that count. */
  constructor(terms: string[], doclistOf: (term: string) => Doclist, lastId: number) {
    // A longer word is mostly rarer.
    const [lead = { term: '', place: 0 }, ...others] = terms
      .map((term, place) => ({ term, place }))
      .toSorted((a, b) => b.term.length - a.term.length);
    const doclist = doclistOf(lead.term);
    const most = Math.ceil(doclist.size / 3);
    this.#ids = new Int32Array(most);
    this.#starts = new Int32Array(most);
    this.#ends = new Int32Array(most);
    this.#positions = new Int32Array(doclist.size);
    const placeOf = new Int32Array(lastId + 1);
    for (let end = 0; doclist.next();) {
      this.#ids[this.#count] = doclist.id;
      this.#starts[this.#count] = end;
      this.#ends[this.#count] = end = doclist.positions(this.#positions, end);
      placeOf[doclist.id] = ++this.#count;
    }
    for (const { term, place } of others) {
      if (this.#count > 0 && !this.#narrow(doclistOf(term), place - lead.place, placeOf))
        this.#count = 0;
    }
  }

  /** As `Doclist.fill`. */
  fill(batch: Int32Array): number {
    const positions = this.#positions;
    let length = 0;
    for (; length + 2 <= batch.length && this.#given < this.#count; this.#given++) {
      const end = this.#ends[this.#given] ?? 0;
      let counts = 0;
      for (let at = this.#starts[this.#given] ?? 0; at < end; at++) {
        const once = ONCE[((positions[at] ?? 0) / COLUMN) | 0] ?? 0;
        if (((counts + once) & OVERFLOW) === 0) counts += once;
      }
      if (counts === 0) continue;
      batch[length++] = this.#ids[this.#given] ?? 0;
      batch[length++] = counts;
    }
    return length;
  }

  /** Says whether any position is left. `placeOf` has each record's `n` plus one. */
  #narrow(doclist: Doclist, distance: number, placeOf: Int32Array): boolean {
    const [starts, positions, before] = [this.#starts, this.#positions, this.#ends.slice()];
    const theirs = new Int32Array(doclist.size);
    let any = false;
    this.#ends.set(starts);
    while (doclist.next()) {
      const n = (placeOf[doclist.id] ?? 0) - 1;
      if (n < 0 || before[n] === starts[n]) continue;
      const count = doclist.positions(theirs, 0);
      let kept = starts[n] ?? 0;
      for (let at = kept, other = 0; at < (before[n] ?? 0); at++) {
        const wanted = (positions[at] ?? 0) + distance;
        while (other < count && (theirs[other] ?? 0) < wanted) other++;
        if (other < count && theirs[other] === wanted) positions[kept++] = wanted - distance;
      }
      any ||= kept !== starts[n];
      this.#ends[n] = kept;
    }
    return any;
  }
}
