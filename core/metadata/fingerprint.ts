import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { canonical } from './canonical.ts';

/** Stands for a value of one record where its text may not be kept. Equal values have the same one. */
export function fingerprintOf(recordId: string, value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonical([recordId, value])))).slice(0, 32);
}
