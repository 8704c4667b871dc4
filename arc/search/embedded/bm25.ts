// BM25F. docs/search.md says how these numbers were chosen.
import type { TextField } from '../fields.ts';

const K1 = 1.3;
const B = 0.65;
/** Above 1, a rare word counts for more than BM25 would give it. */
const RARITY_POWER = 1.2;

export const WEIGHTS: Record<TextField, number> = {
  title: 3,
  creators: 2,
  subjects: 2,
  abstract: 1,
  details: 1.5,
  /** The most that a full text gives, however often it has the word. */
  text: 0.5,
};

/** Of a word's rarity, for having it in the very form that was typed. */
export const AS_TYPED = 0.2;

export function rarity(matching: number, all: number): number {
  return (
    Math.log(1 + (Math.max(all, matching) - matching + 0.5) / (matching + 0.5)) ** RARITY_POWER
  );
}

export function saturated(frequency: number): number {
  return (frequency * (K1 + 1)) / (frequency + K1);
}

/** By a field's length: what one occurrence there counts for. A length of 0 is not known. */
export function weightsByLength(field: TextField, average: number): Float32Array {
  const weights = new Float32Array(2 ** 16).fill(WEIGHTS[field]);
  for (let length = 1; average > 0 && length < weights.length; length++)
    weights[length] = WEIGHTS[field] / (1 - B + (B * length) / average);
  return weights;
}
