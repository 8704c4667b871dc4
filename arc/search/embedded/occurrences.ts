import type { Database } from '../../catalogue/database.ts';
import { COLUMN, Doclist, type Piece } from './fts5/doclist.ts';
import { phraseOf } from './fts5/phrase.ts';
import { keyOf, Segments } from './fts5/segments.ts';

/** An entry is a record's id times this, plus the place of a field in `TEXT_FIELDS`. */
export const FIELD_RANGE = 8;

/** Pairs of an entry, and how often that field of that record has the word or phrase. */
export type Occurrences = Int32Array;

/** Words that agree in so many letters lie close together in the index, and are read in one go. */
const NEIGHBOURS = 4;
const TOKENIZER = `CREATE VIRTUAL TABLE IF NOT EXISTS temp.tokens
  USING fts3tokenize (unicode61, 'remove_diacritics=2')`;

/** Adds the pairs for one record's positions, and gives the new length. */
function tally(
  into: Occurrences,
  length: number,
  id: number,
  positions: Int32Array,
  start: number,
  end: number,
): number {
  let filled = length;
  for (let at = start; at < end;) {
    const [first, column] = [at, ((positions[at] ?? 0) / COLUMN) | 0];
    while (at < end && (positions[at] ?? 0) < (column + 1) * COLUMN) at++;
    into[filled++] = id * FIELD_RANGE + column;
    into[filled++] = at - first;
  }
  return filled;
}

function occurrencesIn(pieces: Piece[]): Occurrences {
  const doclist = new Doclist(pieces);
  const [pairs, positions] = [new Int32Array(doclist.size), new Int32Array(doclist.size)];
  let length = 0;
  while (doclist.next())
    length = tally(pairs, length, doclist.id, positions, 0, doclist.positions(positions, 0));
  return pairs.subarray(0, length);
}

/** Where words stand in the table `words`. It holds for one transaction. */
export class OccurrenceReader {
  readonly #database: Database;
  readonly #segments: Segments;
  readonly #lastId: number;

  constructor(database: Database, lastId: number) {
    this.#database = database;
    this.#segments = new Segments(database);
    this.#lastId = lastId;
  }

  /** Those of the words that the index has. They are as `wordsOf` gives them. */
  ofWords(words: string[]): Map<string, Occurrences> {
    const cut = words.map((word) => ({ word, terms: this.#termsOf(word) }));
    const found = this.#read(cut.flatMap(({ terms }) => (terms.length === 1 ? terms : [])));
    const occurrences = new Map<string, Occurrences>();
    for (const { word, terms } of cut) {
      const pieces = terms.length === 1 && found.get(keyOf(terms[0] ?? ''));
      if (pieces) occurrences.set(word, occurrencesIn(pieces));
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
    const term = this.#termsOf(beginning).join(' ');
    const start = keyOf(term);
    const isLonger = (key: string): boolean => key.length > start.length && key.startsWith(start);
    for (const pieces of this.#segments.read([[term, `${term}\u{10ffff}`]], isLonger).values())
      yield occurrencesIn(pieces);
  }

  #ofTerms(terms: string[]): Occurrences {
    const doclistOf = (term: string): Doclist =>
      new Doclist(this.#read([term]).get(keyOf(term)) ?? []);
    const { ids, starts, ends, positions } = phraseOf(terms, doclistOf, this.#lastId);
    const pairs = new Int32Array(positions.length);
    let length = 0;
    for (let n = 0; n < ids.length; n++)
      length = tally(pairs, length, ids[n] ?? 0, positions, starts[n] ?? 0, ends[n] ?? 0);
    return pairs.subarray(0, length);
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
