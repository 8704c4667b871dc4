import { aliasOf } from '../../core/storage/erasure.ts';
import type { Database } from './database.ts';

const FACT = 'embargo-day';
/** For each archivelet whose days are in doubt, the day at which its calendar stands still. */
export const STOPPED = 'embargo-days-in-doubt';

/**
 * The last day whose held files are open. It is stored, so that a command with no trusted clock,
 * such as a restore, opens nothing that the server had not.
 */
export class Calendar {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get today(): string {
    return this.#database.fact(FACT) ?? '';
  }

  /** Only `Catalogue` calls this, since what readers get must follow in the same transaction. */
  set(day: string): void {
    this.#database.setFact(FACT, day);
  }

  get hasDoubts(): boolean {
    return this.#database.fact(STOPPED) !== undefined;
  }

  doubts(source: string): boolean {
    return this.hasDoubts && aliasOf(source) in this.#stopped();
  }

  todayFor(source: string): string {
    const stopped = this.hasDoubts ? this.#stopped()[aliasOf(source)] : undefined;
    return stopped !== undefined && stopped < this.today ? stopped : this.today;
  }

  /** After a restore that may have lost the word that put an embargo off. */
  doubt(sources: string[]): void {
    const added = Object.fromEntries(sources.map((source) => [aliasOf(source), this.today]));
    this.#store({ ...added, ...this.#stopped() });
  }

  /** Only `Catalogue` calls this, as `set`. */
  confirm(source: string): void {
    const { [aliasOf(source)]: _day, ...rest } = this.#stopped();
    this.#store(rest);
  }

  /** By alias, so that an erased archivelet's id is not among them. */
  #stopped(): Record<string, string> {
    return JSON.parse(this.#database.fact(STOPPED) ?? '{}') as Record<string, string>;
  }

  #store(stopped: Record<string, string>): void {
    if (Object.keys(stopped).length === 0) this.#database.deleteFact(STOPPED);
    else this.#database.setFact(STOPPED, JSON.stringify(stopped));
  }
}
