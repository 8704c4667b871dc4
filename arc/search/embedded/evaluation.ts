import type { FacetTable } from '../facets/table.ts';
import { type Leaf, type Node, positiveLeaves, type Query } from '../syntax/tree.ts';
import type { Postings } from './postings.ts';

/** A word that a question repeats counts for more, but not for double. */
const REPEAT_POWER = 0.7;
const ALL_IN_HEADING = 1.5;

/** One query against the index: which records have what, and the score of every one of them. */
export class Evaluation {
  readonly query: Query;
  /** By record. */
  readonly scores: Float32Array;
  /** By record: how many of the different free words it has. */
  readonly held: Uint8Array;
  readonly wanted: number;
  readonly postingsOf: (leaf: Leaf) => Postings;
  readonly #table: FacetTable;
  /** By record: 1 if it satisfies all that is fixed. */
  readonly #allowed: Uint8Array | undefined;

  /** `postingsOf` must give the same object for equal leaves. */
  constructor(query: Query, table: FacetTable, postingsOf: (leaf: Leaf) => Postings) {
    this.query = query;
    this.postingsOf = postingsOf;
    this.#table = table;
    this.scores = new Float32Array(table.size);
    this.held = new Uint8Array(table.size);
    const [free, all] = [new Set(query.free.map(postingsOf)), this.leaves.map(postingsOf)];
    this.wanted = free.size;
    for (const postings of new Set(all)) {
      const weight = all.filter((each) => each === postings).length ** REPEAT_POWER;
      this.#add(postings, weight, Number(free.has(postings)));
    }
    this.#favourHeadings([...free]);
    const { fixed } = query;
    this.#allowed = fixed.length > 0 ? this.#satisfying({ kind: 'and', parts: fixed }) : undefined;
  }

  /** All that records are found for. */
  get leaves(): Leaf[] {
    return [...this.query.free, ...this.query.fixed.flatMap((node) => positiveLeaves(node))];
  }

  /** The records that satisfy what is fixed, and have at least so many of the free words. */
  having(least: number): Int32Array {
    const allowed = this.#allowed;
    if (!allowed)
      return this.wanted === 0 ? new Int32Array() : this.#table.listed(this.held, least);
    if (least === 0) return this.#table.listed(allowed, 1);
    return this.#table.listed(this.held, least).filter((id) => allowed[id]);
  }

  /**
   * The records of `having(1)` that score at least `least`, and at least that share of the best score.
   * It tests the score first, since most records have some word of a question and few score so well.
   */
  nearTheBest(share: number, least = 0): Int32Array {
    const [{ scores, held }, { work }, allowed] = [this, this.#table, this.#allowed];
    const ids: number[] = [];
    let bar = least;
    for (let id = 1; id < scores.length; id++) {
      const score = scores[id] ?? 0;
      if (score < bar || !held[id] || !work[id] || allowed?.[id] === 0) continue;
      ids.push(id);
      bar = Math.max(bar, score * share);
    }
    return Int32Array.from(ids.filter((id) => (scores[id] ?? 0) >= bar));
  }

  #add({ ids, scores: own }: Postings, weight: number, counts: number): void {
    const { scores, held } = this;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      scores[id] = (scores[id] ?? 0) + weight * (own[at] ?? 0);
      held[id] = (held[id] ?? 0) + counts;
    }
  }

  /** Whoever remembers a paper remembers words of its title, and an author. */
  #favourHeadings(free: Postings[]): void {
    const counts = new Uint8Array(this.held.length);
    // The rarest first, so that for a question it soon turns out that no record has them all.
    for (const [done, { ids, inHeading }] of free
      .toSorted((a, b) => b.rarity - a.rarity)
      .entries()) {
      let any = false;
      for (let at = 0; at < ids.length; at++) {
        const id = ids[at] ?? 0;
        if (!inHeading[at] || counts[id] !== done) continue;
        any = true;
        if ((counts[id] = done + 1) === free.length)
          this.scores[id] = (this.scores[id] ?? 0) * ALL_IN_HEADING;
      }
      if (!any) return;
    }
  }

  #satisfying(node: Node): Uint8Array {
    const marks = new Uint8Array(this.held.length);
    switch (node.kind) {
      case 'not':
        return this.#satisfying(node.part).map((mark) => mark ^ 1);
      case 'years':
        return marks.map((_, id) => {
          const year = Math.floor((this.#table.date[id] ?? 0) / 10_000);
          return Number(year >= node.from && year <= node.to);
        });
      case 'and':
      case 'or': {
        const decisive = Number(node.kind === 'or');
        marks.fill(1 - decisive);
        for (const part of node.parts) {
          const own = this.#satisfying(part);
          for (let id = 0; id < own.length; id++) if (own[id] === decisive) marks[id] = decisive;
        }
        return marks;
      }
      default: {
        const { ids } = this.postingsOf(node);
        for (let at = 0; at < ids.length; at++) marks[ids[at] ?? 0] = 1;
        return marks;
      }
    }
  }
}
