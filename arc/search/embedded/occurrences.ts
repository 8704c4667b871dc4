import type { Database } from '../../catalogue/database.ts';
import { languagesIn } from '../language/stems.ts';
import { Doclist, type Piece } from './fts5/doclist.ts';
import { Phrase } from './fts5/phrase.ts';
import { keyOf, Segments } from './fts5/segments.ts';

/** Of a word or phrase, to be gone through once. A column is the place of a field in `TEXT_FIELDS`. */
export type Occurrences = Pick<Doclist, 'fill'>;

/** Words that agree in so many letters lie close together in the index, and are read in one go. */
const NEIGHBOURS = 4;
/** The bytes of the index that one search may read, since all others wait for it. */
const BUDGET_A_RECORD = 100;
const LEAST_BUDGET = 100e6;
const TOKENIZER = `CREATE VIRTUAL TABLE IF NOT EXISTS temp.tokens
  USING fts3tokenize (unicode61, 'remove_diacritics=2')`;

/** Where words stand in the table `words`. It holds for one transaction. */
export class OccurrenceReader {
  readonly #database: Database;
  readonly #segments: Segments;
  readonly #lastId: number;
  #languages: string[] | undefined;

  constructor(
    database: Database,
    lastId: number,
    budget = Math.max(LEAST_BUDGET, BUDGET_A_RECORD * lastId),
  ) {
    this.#database = database;
    this.#segments = new Segments(database, budget);
    this.#lastId = lastId;
  }

  /** The languages of which the index has stems. Most catalogues have few, and stemming takes time. */
  get languages(): string[] {
    return (this.#languages ??= languagesIn((beginnings) => this.#segments.present(beginnings)));
  }

  /** Those of the words that the index has. They are as `wordsOf` gives them. */
  ofWords(words: string[]): Map<string, Occurrences> {
    const cut = words.map((word) => ({ word, terms: this.#termsOf(word) }));
    const found = this.#read(cut.flatMap(({ terms }) => (terms.length === 1 ? terms : [])));
    const occurrences = new Map<string, Occurrences>();
    for (const { word, terms } of cut) {
      const pieces = terms.length === 1 && found.get(keyOf(terms[0] ?? ''));
      if (pieces) occurrences.set(word, new Doclist(pieces));
      else if (terms.length > 1) occurrences.set(word, this.#ofTerms(terms));
    }
    return occurrences;
  }

  /** Of these words next to each other and in this order. */
  ofPhrase(words: string[]): Occurrences {
    return this.#ofTerms(words.flatMap((word) => this.#termsOf(word)));
  }

  /** Of each longer word that begins so. */
  *ofBeginning(beginning: string): Iterable<Occurrences> {
    const [term = ''] = this.#termsOf(beginning);
    // FTS5 drops some letters, and what it leaves of this beginning may be that of every word.
    if (term.length < beginning.length) return;
    const start = keyOf(term);
    const isLonger = (key: string): boolean => key.length > start.length && key.startsWith(start);
    for (const pieces of this.#segments.read([[term, `${term}\u{10ffff}`]], isLonger).values())
      yield new Doclist(pieces);
  }

  #ofTerms(terms: string[]): Occurrences {
    const doclistOf = (term: string): Doclist =>
      new Doclist(this.#read([term]).get(keyOf(term)) ?? []);
    return new Phrase(terms, doclistOf, this.#lastId);
  }

  #read(terms: string[]): Map<string, Piece[]> {
    const ranges = new Map<string, [string, string]>();
    for (const term of terms.toSorted()) {
      const beginning = /^[ -~]*$/.test(term) ? term.slice(0, NEIGHBOURS) : term;
      ranges.set(beginning, [ranges.get(beginning)?.[0] ?? term, term]);
    }
    const wanted = new Set(terms.map(keyOf));
    return this.#segments.read([...ranges.values()], (key) => wanted.has(key));
  }

  /** As the index has it. FTS5 cuts a word at a vowel sign, as in Hindi, and has no final sigma. */
  #termsOf(word: string): string[] {
    if (/^[a-z\d]*$|^\p{sc=Han}$/u.test(word)) return [word];
    this.#database.exec(TOKENIZER);
    return this.#database.column('SELECT token FROM temp.tokens WHERE input = ?', word);
  }
}
