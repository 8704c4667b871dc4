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
/** The most numbers that one record adds to a batch: three for each column. */
export const PER_RECORD = 3 * 8;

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
   * Writes three numbers for each column that has the term, of as many further records as fit: the record,
   * the column, and how often it has it. Gives how many it wrote. Most of a search's time is spent here.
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
    const [stop, deleted, room] = [this.#restartAt | 0, this.#deleted, batch.length - PER_RECORD];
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
      while (at < end) {
        let column = 0;
        if (bytes[at] === NEW_COLUMN) {
          column = bytes[at + 1] ?? 0;
          at += 2;
        }
        let times = 0;
        for (byte = 0; at < end && (bytes[at] !== NEW_COLUMN || byte > 127); at++)
          times += ((byte = bytes[at] ?? 0) >> 7) ^ 1;
        batch[length] = id;
        batch[length + 1] = column;
        batch[length + 2] = times;
        length += 3;
      }
    }
    [this.id, this.#end] = [id, at];
    return Math.min(length, batch.length);
  }

  #beginPage(): void {
    const page = this.#restarts[this.#restart++];
    if (page?.at !== this.#input.at) throw corruption('doclist');
    this.id = 0;
    this.#deleted = page.deleted;
    this.#restartAt = this.#restarts[this.#restart]?.at ?? this.size;
  }
}
