// An annex is a value that travels at the end of a seal, encrypted for the author's other devices.
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { base64urlnopad } from '@scure/base';
import { derive } from './derive.ts';
import type { Unsent } from './unasked.ts';

export interface Annex {
  /** Of a publication. */
  unsent?: Unsent;
  /** Of a withdrawal. See `traces.ts`. */
  traces?: string[];
}

/** The seal proper has six parts. The annex adds its tag and its ciphertext. */
const SEAL_PARTS = 6;

export function withoutAnnex(seal: string): string {
  return seal.split('.', SEAL_PARTS).join('.');
}

export function hasAnnex(seal = ''): boolean {
  return withoutAnnex(seal) !== seal;
}

/** PBKDF2 with one round is HMAC in counter mode. WebCrypto cannot be awaited in a transaction. */
function masked(bytes: Uint8Array, tag: string, secret: string): Uint8Array {
  const stream = pbkdf2(sha256, secret, `kepler-annex-mask-1 ${tag}`, {
    c: 1,
    dkLen: bytes.length,
  });
  return bytes.map((byte, index) => byte ^ (stream[index] ?? 0));
}

function withText(seal: string, text: string, secret: string): string {
  const tag = base64urlnopad.encode(derive(secret, `kepler-annex-1 ${seal} ${text}`).slice(0, 18));
  return [seal, tag, base64urlnopad.encode(masked(utf8ToBytes(text), tag, secret))].join('.');
}

/** The tag authenticates seal and value, and is also the nonce, so every device makes the same annex. */
export function withAnnex(seal: string, value: Annex, secret: string): string {
  return withText(seal, JSON.stringify(value), secret);
}

/** The value that one of `secrets` has annexed to this very seal. */
export function annexOf(seal: string | undefined, secrets: string[]): Annex | undefined {
  const [tag, hidden] = seal?.split('.').slice(SEAL_PARTS) ?? [];
  if (!seal || !tag || !hidden) return undefined;
  let bytes: Uint8Array;
  try {
    bytes = base64urlnopad.decode(hidden);
  } catch {
    return undefined;
  }
  for (const secret of secrets) {
    const text = new TextDecoder().decode(masked(bytes, tag, secret));
    if (withText(withoutAnnex(seal), text, secret) === seal) return JSON.parse(text) as Annex;
  }
  return undefined;
}
