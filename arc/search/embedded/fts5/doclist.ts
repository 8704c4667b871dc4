import { ONCE, OVERFLOW } from './counts.ts';
import { corruption, Varints } from './varints.ts';

/** The records that have been deleted from a segment, a bit each. Their entries stay until it is merged. */
export type Deleted = Uint8Array | undefined;

/** A doclist's bytes on one page. */
export interface Piece {
  bytes: Uint8Array;
  /** Where its first record begins, whose id is written in full. Undefined if it only ends an earlier one. */
  first: number | undefined;
  deleted: Deleted;
}

/** A position is its column times this, plus the number of words before it there. */
export const COLUMN = 2 ** 26;
const NEW_COLUMN = 1;

/** Goes through the records that have one term, each once. */
export class Doclist {
  /** The current record. */
  id = 0;
  readonly #input: Varints;
  readonly #restarts: { at: number; deleted: Deleted }[] = [];
  #restart = 0;
  #restartAt = 0;
  #deleted: Deleted;
  /** Where the current record's positions end. */
  #end = 0;

  constructor(pieces: Piece[]) {
    let length = 0;
    for (const { bytes, first, deleted } of pieces) {
      if (first !== undefined) this.#restarts.push({ at: length + first, deleted });
      length += bytes.length;
    }
    this.#input = new Varints(
      Buffer.concat(
        pieces.map(({ bytes }) => bytes),
        length,
      ),
    );
  }

  /** In bytes. It has no more positions than that, and a third as many records. */
  get size(): number {
    return this.#input.bytes.length;
  }

  next(): boolean {
    const input = this.#input;
    while (this.#end < input.bytes.length) {
      input.at = this.#end;
      if (input.at >= this.#restartAt) this.#beginPage();
      const id = (this.id += input.next());
      const size = input.next() >>> 1;
      this.#end = input.at + size;
      if (!this.#deleted || !((this.#deleted[id >> 3] ?? 0) & (1 << (id & 7)))) return true;
    }
    return false;
  }

  /** Writes the current record's positions in rising order, and gives the place after the last. */
  positions(into: Int32Array, from: number): number {
    const input = this.#input;
    let to = from;
    for (let position = 0; input.at < this.#end;) {
      const step = input.next();
      if (step === NEW_COLUMN) position = input.next() * COLUMN;
      else into[to++] = position += step - 2;
    }
    return to;
  }

  /**
   * Writes two numbers for as many further records as fit: its id and its counts. Gives how many it wrote.
   * Most of a search's time is spent here.
   */
  fill(batch: Int32Array): number {
    let length = 0;
    while (length === 0 && this.#end < this.size) length = this.#fillFromPage(batch);
    return length;
  }

  /** What `next` and `positions` do, written again with locals alone, since calls and fields cost time here. */
  #fillFromPage(batch: Int32Array): number {
    this.#input.at = this.#end;
    if (this.#end >= this.#restartAt) this.#beginPage();
    const { bytes } = this.#input;
    const [stop, deleted, room] = [this.#restartAt | 0, this.#deleted, batch.length - 2];
    let at = this.#end | 0;
    let id = this.id | 0;
    let length = 0;
    while (at < stop && length <= room) {
      let byte = 0;
      let step = 0;
      do step = (step << 7) | ((byte = bytes[at++] ?? 0) & 127);
      while (byte > 127);
      let size = 0;
      do size = (size << 7) | ((byte = bytes[at++] ?? 0) & 127);
      while (byte > 127);
      id = (id + step) | 0;
      const end = (at + (size >>> 1)) | 0;
      if (end > bytes.length || end < at) throw corruption('doclist');
      if (deleted && (deleted[id >> 3] ?? 0) & (1 << (id & 7))) at = end;
      let counts = 0;
      for (let once = 1; at < end;) {
        if ((byte = bytes[at++] ?? 0) === NEW_COLUMN) {
          once = ONCE[bytes[at] ?? 0] ?? 0;
          byte = bytes[at + 1] ?? 0;
          at += 2;
        }
        while (byte > 127) byte = bytes[at++] ?? 0;
        if (((counts + once) & OVERFLOW) === 0) counts += once;
      }
      batch[length++] = id;
      batch[length++] = counts;
    }
    [this.id, this.#end] = [id, at];
    return length;
  }

  #beginPage(): void {
    const page = this.#restarts[this.#restart++];
    if (page?.at !== this.#input.at) throw corruption('doclist');
    this.id = 0;
    this.#deleted = page.deleted;
    this.#restartAt = this.#restarts[this.#restart]?.at ?? this.size;
  }
}
