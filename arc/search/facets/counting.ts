import type { Counts, SearchQuery } from '../query.ts';
import { type Choice, READABLE } from './choice.ts';
import { grown } from './growth.ts';
import type { FacetTable } from './table.ts';

export interface Filtered extends Omit<Counts, 'facets'> {
  passing: Int32Array;
  /** Those of them whose work has other records too. */
  twins: Int32Array;
}

/** A work's number and a record's id share one double, which the engine sorts natively. */
const ID_RANGE = 2 ** 26;

/** Filters matches and counts their facet values. Its arrays are reused, and hold until its next count. */
export class Counter {
  /** By value: the works that have it, and the first of their records that does. */
  counts = new Int32Array(0);
  holders = new Int32Array(0);
  readonly #table: FacetTable;
  #found = new Int32Array(0);
  #foundCount = 0;
  /** By value: the last work of several records that was counted for it. */
  #countedFor = new Int32Array(0);

  constructor(table: FacetTable) {
    this.#table = table;
  }

  /** The values that were counted. */
  get found(): Int32Array {
    return this.#found.subarray(0, this.#foundCount);
  }

  count(matches: Int32Array, query: SearchQuery, choice: Choice): Filtered {
    const { work, members, local, readable } = this.#table;
    const [isCounting, isLocal, now] = [query.facets !== undefined, query.local, readable.now];
    const passing = new Int32Array(matches.length);
    const shared: number[] = [];
    let [length, readableHits] = [0, 0];
    this.#reset();
    for (let at = 0; at < matches.length; at++) {
      const id = matches[at] ?? 0;
      const its = work[id] ?? 0;
      if (its === 0 || (isLocal && !local[id])) continue;
      if (members[its] !== 1) shared.push(its * ID_RANGE + id);
      else if (this.#take(id, 0, choice, isCounting)) {
        passing[length++] = id;
        readableHits += now[id] ?? 0;
      }
    }
    const alone = length;
    let [total, lastHit, lastReadable] = [alone, 0, 0];
    // Work by work, so that one mark for each value keeps a work from counting twice.
    for (const both of Float64Array.from(shared).sort()) {
      const [its, id] = [Math.floor(both / ID_RANGE), both % ID_RANGE];
      if (!this.#take(id, its, choice, isCounting)) continue;
      passing[length++] = id;
      if (lastHit !== its) [total, lastHit] = [total + 1, its];
      if (lastReadable !== its && now[id]) [readableHits, lastReadable] = [readableHits + 1, its];
    }
    const [all, twins] = [passing.subarray(0, length), passing.subarray(alone, length)];
    return { total, readable: readableHits, passing: all, twins };
  }

  #reset(): void {
    for (let at = 0; at < this.#foundCount; at++) {
      const value = this.#found[at] ?? 0;
      this.counts[value] = 0;
      if (this.#countedFor[value]) this.#countedFor[value] = 0;
    }
    this.#foundCount = 0;
    const size = this.#table.dictionary.size + 1;
    this.counts = grown(this.counts, size);
    this.holders = grown(this.holders, size);
    this.#found = grown(this.#found, size);
    this.#countedFor = grown(this.#countedFor, size);
  }

  /**
   * Says whether a record passes. One that fails one filter only still counts in that facet, so a
   * reader sees what another choice there would give. `shared` is its work, if that has other records.
   */
  #take(id: number, shared: number, { required, passes }: Choice, isCounting: boolean): boolean {
    const { start, end, values, facetOf, readable } = this.#table;
    const { counts, holders } = this;
    const from = start[id] ?? 0;
    const to = end[id] ?? 0;
    let failed = required !== 0 && readable.now[id] ? required & ~READABLE : required;
    for (let at = from; failed !== 0 && at < to; at++) failed &= ~(passes[values[at] ?? 0] ?? 0);
    if (!isCounting || failed & (failed - 1)) return failed === 0;
    for (let at = from; at < to; at++) {
      const value = values[at] ?? 0;
      if (failed !== 0 && failed !== 1 << (facetOf[value] ?? 0)) continue;
      if (shared !== 0) {
        if (this.#countedFor[value] === shared) continue;
        this.#countedFor[value] = shared;
      }
      const count = counts[value] ?? 0;
      counts[value] = count + 1;
      if (count > 0) continue;
      holders[value] = id;
      this.#found[this.#foundCount++] = value;
    }
    return failed === 0;
  }
}
