// The column `packed` of the table `facets`: the rest of its row as numbers alone, so that a million rows
// are loaded in a second, and no name or subject has to be kept in memory.
import { FACETS } from '../../../core/vocabulary.ts';
import { AT, LISTED, LOCAL } from '../../catalogue/schema/packed-facets.ts';
import { facetKey } from './values.ts';

/** A value's hash is below this, plus this times the place of its facet in FACETS. */
export const HASH_RANGE = 2 ** 50;
const MOST = 0xff_ff;

/** Two multiplicative hashes side by side. A cryptographic one for every value would slow a harvest. */
export function valueHash(place: number, value: string): number {
  const key = facetKey(FACETS[place] ?? 'source', value);
  let [low, high] = [0x81_1c_9d_c5, place];
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    low = Math.imul(low ^ code, 0x9e_37_79_b1);
    high = Math.imul(high ^ code, 0x85_eb_ca_6b) + 1;
    low ^= low >>> 15;
    high ^= high >>> 13;
  }
  return place * HASH_RANGE + (high >>> 14) * 2 ** 32 + (low >>> 0);
}

/** Each once, from a record's lists of values. */
export function valueHashes(lists: string[][]): number[] {
  const hashes = new Set<number>();
  for (const [place, list] of lists.entries())
    for (const value of list) if (hashes.size < MOST) hashes.add(valueHash(place, value));
  return [...hashes];
}

export interface FacetRow {
  work: number;
  local: number;
  /** As YYYYMMDD, with zeros for what is not given. */
  date: number;
  /** Its `titleNumber`. */
  title: number;
  titleLength: number;
  abstractLength: number;
}

/** `hashes` is undefined for a record that is not listed. */
export function packed(row: FacetRow, hashes: number[] | undefined): Buffer {
  const bytes = Buffer.allocUnsafe(AT.hashes + 8 * (hashes?.length ?? 0));
  bytes.writeDoubleLE(row.work, AT.work);
  bytes.writeDoubleLE(row.title, AT.title);
  bytes.writeInt32LE(row.date, AT.date);
  bytes.writeUInt16LE(Math.min(row.titleLength, MOST), AT.titleLength);
  bytes.writeUInt16LE(Math.min(row.abstractLength, MOST), AT.abstractLength);
  bytes.writeUInt16LE(hashes?.length ?? 0, AT.values);
  bytes.writeUInt8((hashes ? LISTED : 0) | (row.local ? LOCAL : 0), AT.flags);
  hashes?.forEach((hash, n) => bytes.writeDoubleLE(hash, AT.hashes + 8 * n));
  return bytes;
}
