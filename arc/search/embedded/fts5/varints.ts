/** Reads SQLite's variable-length integers: seven bits a byte, the highest first. */
export class Varints {
  readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  /** Gives 0 past the end. */
  next(): number {
    let byte = this.bytes[this.at++] ?? 0;
    if (byte < 128) return byte;
    let value = 0;
    while (byte > 127) {
      value = (value + byte - 128) * 128;
      byte = this.bytes[this.at++] ?? 0;
    }
    return value + byte;
  }
}

/** In SQLite's own words, which `suggestsDamage` knows. */
export function corruption(what: string): Error {
  return new Error(`fts5: corrupt ${what}`);
}
