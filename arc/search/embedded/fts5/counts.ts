// How often each column of a record has a term, as one integer. The counts of a word's forms are then summed
// with one addition, and a search for some fields only is one mask.

/** By column, as in `TEXT_FIELDS`. A count stops at the most that its bits hold, where more hardly scores more. */
const BITS = [3, 4, 3, 5, 2, 6];
/** Each count has one more bit above it, which shows that a sum has passed its limit. */
const SHIFTS = BITS.map((_, column) => BITS.slice(0, column).reduce((sum, n) => sum + n + 1, 0));

/** By column: the counts of a record that has the term once there. */
export const ONCE = Int32Array.from(SHIFTS, (shift) => 1 << shift);
/** By column: the bits of its count. */
export const MASKS = Int32Array.from(BITS, (bits, column) => (2 ** bits - 1) * (ONCE[column] ?? 0));
export const OVERFLOW = MASKS.reduce((all, mask, column) => all | (mask + (ONCE[column] ?? 0)), 0);
/** The bits from this one on are free for other uses. */
export const FIRST_FREE = 2 ** (32 - Math.clz32(OVERFLOW));

/** Sets each count of a sum that has passed its limit to that limit. */
export function capped(sum: number): number {
  let counts = sum & ~OVERFLOW;
  for (const [column, mask] of MASKS.entries())
    if (sum & (mask + (ONCE[column] ?? 0))) counts |= mask;
  return counts;
}

/** The count of the column whose mask is given. */
export function countIn(counts: number, mask: number): number {
  return (counts & mask) >> (31 - Math.clz32(mask & -mask));
}
