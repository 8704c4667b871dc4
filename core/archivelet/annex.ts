// An annex is a value that travels at the end of a seal, encrypted for the author's other devices.
import { aessiv } from '@noble/ciphers/aes.js';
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

/** The seal proper has six parts. The annex is a seventh. */
const SEAL_PARTS = 6;

export function withoutAnnex(seal: string): string {
  return seal.split('.', SEAL_PARTS).join('.');
}

export function hasAnnex(seal = ''): boolean {
  return withoutAnnex(seal) !== seal;
}

/**
 * AES-SIV needs no nonce, so every device makes the same annex, and it binds the annex to its seal.
 * It is not WebCrypto's, which cannot be awaited in a transaction.
 */
function cipherFor(seal: string, secret: string): ReturnType<typeof aessiv> {
  return aessiv(derive(secret, 'kepler-annex-1'), utf8ToBytes(seal));
}

export function withAnnex(seal: string, value: Annex, secret: string): string {
  const hidden = cipherFor(seal, secret).encrypt(utf8ToBytes(JSON.stringify(value)));
  return `${seal}.${base64urlnopad.encode(hidden)}`;
}

/** The value that one of `secrets` has annexed to this very seal. */
export function annexOf(seal: string | undefined, secrets: string[]): Annex | undefined {
  if (!seal || !hasAnnex(seal)) return undefined;
  const bare = withoutAnnex(seal);
  for (const secret of secrets) {
    try {
      const hidden = base64urlnopad.decode(seal.slice(bare.length + 1));
      return JSON.parse(new TextDecoder().decode(cipherFor(bare, secret).decrypt(hidden))) as Annex;
    } catch {
      // It is another secret's, or has been altered.
    }
  }
  return undefined;
}
