import { tidyLine } from '../../core/profile.ts';

/** What a browser sent, in a query or a body. A missing or ill-shaped value reads as empty. */
export class Form {
  readonly #values: Map<string, unknown>;

  constructor(given: unknown) {
    this.#values = new Map(given && typeof given === 'object' ? Object.entries(given) : []);
  }

  all(name: string): string[] {
    return [this.#values.get(name)].flat().filter((value) => typeof value === 'string');
  }

  text(name: string): string {
    return this.all(name)[0] ?? '';
  }

  line(name: string): string {
    return tidyLine(this.text(name));
  }

  /** One entry a row, whatever ends the rows. Empty ones are left out. */
  rows(name: string): string[] {
    return this.text(name)
      .split(/[\n\v\f\r\u0085\u2028\u2029]/)
      .map((row) => tidyLine(row))
      .filter(Boolean);
  }

  file(name: string): Buffer | undefined {
    const value = this.#values.get(name);
    return Buffer.isBuffer(value) && value.length > 0 ? value : undefined;
  }
}
