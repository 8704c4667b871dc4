// Sums up what each record has of one leaf, and then scores it.
import { grown } from '../facets/growth.ts';
import type { FacetTable } from '../facets/table.ts';
import { TEXT_FIELDS, type TextField } from '../fields.ts';
import { AS_TYPED, rarity, saturated, WEIGHTS, weightsByLength } from './bm25.ts';
import { capped, countIn, FIRST_FREE, MASKS, OVERFLOW } from './fts5/counts.ts';
import type { Occurrences } from './occurrences.ts';

export interface Scores {
  /** In rising order. */
  ids: Int32Array;
  scores: Float32Array;
  /** 1 where it is in the title or among the authors. */
  inHeading: Uint8Array;
  /** BM25's weight for a leaf that so many records have. */
  rarity: number;
}

export function maskOf(field: TextField): number {
  return MASKS[TEXT_FIELDS.indexOf(field)] ?? 0;
}

const TITLE = maskOf('title');
const CREATORS = maskOf('creators');
const SUBJECTS = maskOf('subjects');
const ABSTRACT = maskOf('abstract');
const DETAILS = maskOf('details');
const TEXT = maskOf('text');

/** Marks, which share one number with a record's counts: it has the very form that was typed, or its stem. */
export const TYPED = FIRST_FREE;
export const STEMMED = FIRST_FREE << 1;

/** For the fields whose length makes no difference. */
function frequencyElsewhere(counts: number): number {
  const inText = countIn(counts, TEXT);
  return (
    WEIGHTS.creators * countIn(counts, CREATORS) +
    WEIGHTS.subjects * countIn(counts, SUBJECTS) +
    WEIGHTS.details * countIn(counts, DETAILS) +
    (WEIGHTS.text * inText) / (inText + 2)
  );
}

/** It reuses its arrays, which are as long as the catalogue. */
export class LeafScorer {
  readonly #table: FacetTable;
  /** By record: its counts and marks. */
  #states = new Int32Array();
  /** A bit for each record that has any. They are scored in this order, which memory serves the quickest. */
  #found = new Int32Array();
  #count = 0;
  /** Small enough to stay in the processor's cache. */
  readonly #batch = new Int32Array(2048);
  #weights: { serial: number; title: Float32Array; abstract: Float32Array } | undefined;

  constructor(table: FacetTable) {
    this.#table = table;
  }

  /** Also drops what a search that failed has left. */
  begin(): void {
    const { size } = this.#table;
    if (this.#count > 0) for (const array of [this.#states, this.#found]) array.fill(0);
    this.#count = 0;
    this.#states = grown(this.#states, size);
    this.#found = grown(this.#found, (size >> 5) + 1);
  }

  /** Counts the occurrences in the fields of that mask, and returns whether there were any. */
  add(occurrences: Occurrences | undefined, fields: number, mark: number): boolean {
    let any = false;
    for (let length; (length = occurrences?.fill(this.#batch));)
      any = this.addBatch(this.#batch, length, fields, mark) || any;
    return any;
  }

  /** The same for pairs of a record and its counts. */
  addBatch(batch: Int32Array, length: number, fields: number, mark: number): boolean {
    const { size } = this.#table;
    const found = this.#found;
    const states = this.#states;
    const countedIf = mark === STEMMED ? 0 : STEMMED;
    let count = this.#count;
    let any = false;
    for (let at = 0; at < length; at += 2) {
      const id = batch[at] ?? 0;
      let counts = (batch[at + 1] ?? 0) & fields;
      if (counts === 0 || id >>> 0 >= size) continue;
      const before = states[id] ?? 0;
      // Without a branch, which the processor could not foresee.
      count += (before - 1) >>> 31;
      found[id >> 5] = (found[id >> 5] ?? 0) | (1 << (id & 31));
      any = true;
      // A record in another language has had these counted under their stem. Its title may have another
      // stem, as where the query lacks an accent.
      if (before & countedIf) counts &= before & TITLE ? CREATORS : CREATORS | TITLE;
      const sum = (before + counts) | mark;
      states[id] = sum & OVERFLOW ? capped(sum) : sum;
    }
    this.#count = count;
    return any;
  }

  end(): Scores {
    const ids = this.#takeIds();
    const result = {
      ids,
      scores: new Float32Array(ids.length),
      inHeading: new Uint8Array(ids.length),
      rarity: rarity(ids.length, this.#table.count),
    };
    const { serial, averages } = this.#table;
    if (this.#weights?.serial !== serial) {
      const title = weightsByLength('title', averages.title);
      this.#weights = { serial, title, abstract: weightsByLength('abstract', averages.abstract) };
    }
    this.#score(result, this.#weights.title, this.#weights.abstract);
    this.#count = 0;
    return result;
  }

  #takeIds(): Int32Array {
    const [ids, found] = [new Int32Array(this.#count), this.#found];
    for (let at = 0, count = 0; count < ids.length; at++) {
      for (let bits = found[at] ?? 0; bits !== 0; bits &= bits - 1)
        ids[count++] = (at << 5) + 31 - Math.clz32(bits & -bits);
      found[at] = 0;
    }
    return ids;
  }

  #score(into: Scores, titleWeights: Float32Array, abstractWeights: Float32Array): void {
    const { ids, scores, inHeading, rarity: weight } = into;
    const { titleLength, abstractLength } = this.#table;
    const states = this.#states;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      const state = states[id] ?? 0;
      let frequency = countIn(state, ABSTRACT) * (abstractWeights[abstractLength[id] ?? 0] ?? 0);
      if (state & (TITLE | CREATORS | SUBJECTS | DETAILS | TEXT)) {
        frequency += countIn(state, TITLE) * (titleWeights[titleLength[id] ?? 0] ?? 0);
        frequency += frequencyElsewhere(state);
        inHeading[at] = state & (TITLE | CREATORS) ? 1 : 0;
      }
      const asTyped = countIn(state, TYPED) * AS_TYPED * (frequency < 0.5 ? frequency * 2 : 1);
      scores[at] = weight * (saturated(frequency) + asTyped);
      states[id] = 0;
    }
  }
}
