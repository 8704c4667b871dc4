import { corruption, Varints } from './varints.ts';

const HEADER = 4;

export interface LeafTerm {
  /** Its bytes as Latin-1, so that terms compare as FTS5 orders them. */
  key: string;
  /** Its doclist, as far as it lies on this page. */
  start: number;
  end: number;
}

/** One page of a segment: the rest of an earlier doclist, then terms with theirs, then where those lie. */
export class Leaf {
  readonly bytes: Buffer;
  readonly #footer: number;

  constructor(bytes: Buffer | undefined) {
    if (!bytes || bytes.length < HEADER) throw corruption('page');
    this.bytes = bytes;
    this.#footer = bytes.readUInt16BE(2);
    if (this.#footer < HEADER || this.#footer > bytes.length) throw corruption('page');
  }

  get hasTerms(): boolean {
    return this.#footer < this.bytes.length;
  }

  /** What goes on here of the last doclist of the page before, and where a record begins in that. */
  continuation(): { bytes: Uint8Array; first: number | undefined } {
    const end = this.hasTerms ? new Varints(this.bytes, this.#footer).next() : this.#footer;
    const first = this.bytes.readUInt16BE(0);
    return { bytes: this.bytes.subarray(HEADER, end), first: first ? first - HEADER : undefined };
  }

  terms(): LeafTerm[] {
    const { bytes } = this;
    const [footer, input] = [new Varints(bytes, this.#footer), new Varints(bytes)];
    const terms: LeafTerm[] = [];
    let previous: LeafTerm | undefined;
    for (let offset = 0; footer.at < bytes.length;) {
      input.at = offset += footer.next();
      const shared = previous ? previous.key.slice(0, input.next()) : '';
      const start = input.next() + input.at;
      if (start > this.#footer) throw corruption('page');
      if (previous) previous.end = offset;
      const key = shared + bytes.toString('latin1', input.at, start);
      terms.push((previous = { key, start, end: this.#footer }));
    }
    return terms;
  }
}
