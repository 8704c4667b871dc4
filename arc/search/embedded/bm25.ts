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

/** For a field whose lengths have this average. */
export function lengthSlope(average: number): number {
  return average ? B / average : 0;
}

/** What an occurrence is divided by. A length of 0 is not known. */
export function lengthNorm(length: number, slope: number): number {
  return length > 0 ? 1 - B + slope * length : 1;
}
