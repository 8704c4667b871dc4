import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** Bytes that only a holder of `secret` can make. */
export function derive(secret: string, purpose: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(secret), utf8ToBytes(purpose));
}
