import type { Database } from '../../catalogue/database.ts';
import { AT, LISTED, LOCAL } from '../../catalogue/schema/packed-facets.ts';
import { grown } from './growth.ts';
import { Numbering } from './numbering.ts';
import { HASH_RANGE } from './packing.ts';
import { Readable } from './readable.ts';
import { type Batch, batchesAfter, garbled } from './rows.ts';

/**
 * What filtering, counting and sorting need of every record, as arrays by its id. SQL takes most
 * of a second to count facets over 400,000 matches; a loop over these takes hundredths.
 */
export class FacetTable {
  /** One more than the highest id. The arrays may be longer. */
  size = 0;
  /** Equal for records of one work, counting from 1. It is 0 for a record that is not listed. */
  work = new Int32Array(0);
  local = new Uint8Array(0);
  /** As YYYYMMDD, with zeros for what is not given. */
  date = new Int32Array(0);
  title = new Float64Array(0);
  /** In characters. */
  titleLength = new Uint16Array(0);
  abstractLength = new Uint16Array(0);
  /** A record's facet values lie in `values`, from its `start` up to its `end`. */
  start = new Int32Array(0);
  end = new Int32Array(0);
  values = new Int32Array(0);
  /** Numbers the values of all facets. */
  readonly dictionary = new Numbering();
  /** By value: the place of its facet in FACETS. */
  facetOf = new Uint8Array(0);
  /** By work: how many listed records it has. */
  members = new Int32Array(0);
  readonly readable = new Readable();
  /** That of the last row that was taken in. */
  serial = 0;
  readonly #works = new Numbering();
  readonly #sums = { count: 0, title: 0, abstract: 0, abstracts: 0 };
  #valuesUsed = 0;
  #selected = new Int32Array(0);

  /** How many records are listed. */
  get count(): number {
    return this.#sums.count;
  }

  /** The lengths of titles, and of those abstracts that there are. */
  get averages(): { title: number; abstract: number } {
    const { count, title, abstract, abstracts } = this.#sums;
    return { title: title / (count || 1), abstract: abstract / (abstracts || 1) };
  }

  /** The first listed record of each work, up to a limit. */
  onePerWork(ids: number[], limit: number): number[] {
    const works = new Map<number, number>();
    for (const id of ids) {
      if (works.size >= limit) break;
      const work = this.work[id];
      if (work && !works.has(work)) works.set(work, id);
    }
    return [...works.values()];
  }

  /** The listed records, in the order of their ids, whose mark is at least so high. */
  listed(marks: Uint8Array = this.local, least = 0): Int32Array {
    const [{ work, size }, ids] = [this, this.#selected];
    let count = 0;
    for (let id = 1; id < size; id++) if ((marks[id] ?? 0) >= least && work[id]) ids[count++] = id;
    return ids.slice(0, count);
  }

  /** Takes in what any process has written since the last call. */
  follow(database: Database): void {
    for (const batch of batchesAfter(database, this.serial)) {
      this.#growTo(database.number('SELECT max(id) FROM records') + 1);
      try {
        this.#takeAll(batch);
      } catch {
        throw garbled();
      }
      // Only now, so that a garbled row fails every search instead of being left out of them.
      this.serial = batch.serial;
    }
  }

  #growTo(size: number): void {
    this.size = size;
    this.work = grown(this.work, size);
    this.local = grown(this.local, size);
    this.date = grown(this.date, size);
    this.title = grown(this.title, size);
    this.titleLength = grown(this.titleLength, size);
    this.abstractLength = grown(this.abstractLength, size);
    this.start = grown(this.start, size);
    this.end = grown(this.end, size);
    this.#selected = grown(this.#selected, size);
    this.readable.grow(size);
    this.#works.reserve(size);
    this.dictionary.reserve(size);
  }

  #takeAll({ ids, bytes, files }: Batch): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const most = bytes.length >> 3;
    this.values = grown(this.values, this.#valuesUsed + most);
    this.facetOf = grown(this.facetOf, this.dictionary.size + most + 1);
    this.members = grown(this.members, this.#works.size + ids.length + 1);
    let at = 0;
    for (const id of ids) at = this.#take(id, view, at);
    if (at !== bytes.length) throw new RangeError('Bytes are left over');
    for (const [id, source, uncached] of files) this.readable.add(id, source, uncached);
  }

  /** Reads one packed row, and gives the place of the next. */
  #take(id: number, view: DataView, at: number): number {
    if (id < 1 || id >= this.size) throw new RangeError('No such record');
    if (this.work[id]) {
      this.readable.remove(id);
      this.#addToSums(id, -1);
      this.work[id] = this.title[id] = 0;
    }
    const flags = view.getUint8(at + AT.flags);
    if (!(flags & LISTED)) return at + AT.hashes;
    this.work[id] = this.#works.add(view.getFloat64(at + AT.work, true));
    this.local[id] = flags & LOCAL ? 1 : 0;
    this.date[id] = view.getInt32(at + AT.date, true);
    this.title[id] = view.getFloat64(at + AT.title, true);
    this.titleLength[id] = view.getUint16(at + AT.titleLength, true);
    this.abstractLength[id] = view.getUint16(at + AT.abstractLength, true);
    this.#addToSums(id, 1);

    const count = view.getUint16(at + AT.values, true);
    if (count > (this.end[id] ?? 0) - (this.start[id] ?? 0)) {
      this.start[id] = this.#valuesUsed;
      this.#valuesUsed += count;
    }
    const start = this.start[id] ?? 0;
    this.end[id] = start + count;
    for (let n = 0; n < count; n++) {
      const hash = view.getFloat64(at + AT.hashes + 8 * n, true);
      const value = (this.values[start + n] = this.dictionary.add(hash));
      if (value === this.dictionary.size) this.facetOf[value] = hash / HASH_RANGE;
    }
    return at + AT.hashes + 8 * count;
  }

  #addToSums(id: number, sign: 1 | -1): void {
    const work = this.work[id] ?? 0;
    this.members[work] = (this.members[work] ?? 0) + sign;
    this.#sums.count += sign;
    this.#sums.title += sign * (this.titleLength[id] ?? 0);
    this.#sums.abstract += sign * (this.abstractLength[id] ?? 0);
    if (this.abstractLength[id]) this.#sums.abstracts += sign;
  }
}
