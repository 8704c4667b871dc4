// The records that one leaf of a query matches, and how much each of them scores for it.
import { grown } from '../facets/growth.ts';
import type { FacetTable } from '../facets/table.ts';
import { TEXT_FIELDS, type TextField } from '../fields.ts';
import { englishForms } from '../language/english.ts';
import { stemsOf } from '../language/stems.ts';
import type { Term } from '../query.ts';
import type { Identifier, Leaf, Phrase, Word } from '../syntax/tree.ts';
import { spelledOut } from '../../catalogue/words.ts';
import { nameFit } from './author-names.ts';
import { AS_TYPED, lengthNorm, lengthSlope, rarity, saturated, WEIGHTS } from './bm25.ts';
import type { OccurrenceReader, Occurrences } from './occurrences.ts';

export interface Postings {
  ids: Int32Array;
  scores: Float32Array;
  /** 1 where it is in the title or among the authors. */
  inHeading: Uint8Array;
  rarity: number;
  /** What to mark in a hit. */
  term: Term;
}

const TITLE = TEXT_FIELDS.indexOf('title');
const CREATORS = TEXT_FIELDS.indexOf('creators');
const ABSTRACT = TEXT_FIELDS.indexOf('abstract');
const TEXT = TEXT_FIELDS.indexOf('text');
const ALL_FIELDS = 2 ** TEXT_FIELDS.length - 1;
/** A name is not inflected: Manning is no form of Mann. And a phrase must be one person's name. */
const BUT_CREATORS = ALL_FIELDS & ~bitOf('creators');

const SEEN = 1;
const TYPED = 2;
const STEMMED = 4;
const HEADING = 8;
const IN_TEXT = 16;
/** A record's marks and its weighted frequency share one number, so that a match costs one cache miss less. */
const MARKS = 31;
const MARK_BITS = 5;
const ONCE = 4096;
const MOST_OFTEN = 1000 * ONCE;
const WEIGHT_AT = Float64Array.from(TEXT_FIELDS, (field) => WEIGHTS[field] * ONCE);
const MARK_AT = Uint8Array.from(TEXT_FIELDS, (_, place) =>
  place === TITLE || place === CREATORS ? HEADING : place === TEXT ? IN_TEXT : 0,
);

function stateAfter(before: number, marks: number, frequency: number): number {
  const sum = (before >> MARK_BITS) + frequency;
  return ((sum < MOST_OFTEN ? sum : MOST_OFTEN) << MARK_BITS) | (before & MARKS) | SEEN | marks;
}

function bitOf(field: TextField): number {
  return 1 << TEXT_FIELDS.indexOf(field);
}

/** What one search reads. */
export interface Sources {
  occurrences: OccurrenceReader;
  /** The records whose authors have all these words between them, each with its authors' names. */
  authorsWith(words: string[]): Iterable<[id: number, names: string[]]>;
}

/** It reuses its arrays, which are as long as the catalogue, and leaves them empty after each leaf. */
export class PostingsReader {
  readonly #table: FacetTable;
  #inText = new Float32Array();
  #states = new Int32Array();
  #ids = new Int32Array();
  #count = 0;
  /** Small enough to stay in the processor's cache. */
  readonly #batch = new Int32Array(3000);

  constructor(table: FacetTable) {
    this.#table = table;
  }

  read(leaf: Leaf, sources: Sources): Postings {
    const { size } = this.#table;
    this.#inText = grown(this.#inText, size);
    this.#states = grown(this.#states, size);
    this.#ids = grown(this.#ids, size + 1);
    try {
      if (leaf.kind === 'identifier') return this.#scored(this.#identifier(leaf, sources));
      return this.#scored(
        leaf.kind === 'word' ? this.#word(leaf, sources) : this.#phrase(leaf, sources),
      );
    } catch (error) {
      for (const array of [this.#states, this.#inText]) array.fill(0);
      this.#count = 0;
      throw error;
    }
  }

  #word({ word, typed, field, prefix, joined }: Word, { occurrences }: Sources): Term {
    const fields = field ? bitOf(field) : ALL_FIELDS;
    const term: Required<Omit<Term, 'field'>> = { words: [word], forms: [], beginnings: [] };
    const inflected = prefix ? 0 : fields & BUT_CREATORS;
    const stems = inflected ? stemsOf(typed) : [];
    const asTyped = [word, ...spelledOut(typed), ...(joined ? [joined] : [])];
    const forms = new Set([...asTyped, ...(inflected ? englishForms(word) : [])]);
    const found = occurrences.ofWords([...stems.map(({ token }) => token), ...forms]);
    for (const { stem, token } of stems)
      if (this.#add(found.get(token), inflected, STEMMED)) term.beginnings.push(stem);
    for (const form of forms) {
      const isTyped = asTyped.includes(form);
      if (this.#add(found.get(form), isTyped ? fields : inflected, isTyped ? TYPED : 0))
        term.forms.push(form);
    }
    const [, name, number] = /^([a-z]{2,})(\d+)$/.exec(word) ?? [];
    // Others write COVID19 as COVID-19.
    if (name && number && !field)
      this.#add(occurrences.ofPhrase([name, number]), BUT_CREATORS, TYPED);
    let begins = false;
    for (const longer of prefix ? occurrences.ofBeginning(word) : [])
      begins = this.#add(longer, fields, 0) || begins;
    if (begins) term.beginnings.push(word);
    return { ...term, field };
  }

  #phrase(leaf: Phrase, sources: Sources): Term {
    const { words, field } = leaf;
    if (field !== 'creators')
      this.#add(sources.occurrences.ofPhrase(words), field ? bitOf(field) : BUT_CREATORS, TYPED);
    if ((field ?? 'creators') === 'creators') this.#name(leaf, sources);
    return { words, field };
  }

  /** The index knows only that a record's authors have these words. One of them must have them all. */
  #name(leaf: Phrase, sources: Sources): void {
    const whole = leaf.words.filter((word) => !/^[a-z]$/.test(word));
    const words = [...new Set(whole.length > 0 ? whole : leaf.words)];
    const [fitOf, fits] = [nameFit(leaf), new Map<string, number>()];
    for (const [id, names] of sources.authorsWith(words)) {
      let best = 0;
      for (const name of names) {
        if (!fits.has(name)) fits.set(name, fitOf(name));
        best = Math.max(best, fits.get(name) ?? 0);
      }
      if (best === 0 || !this.#table.work[id]) continue;
      const before = this.#states[id] ?? 0;
      if (before === 0) this.#ids[this.#count++] = id;
      this.#states[id] = stateAfter(before, TYPED | HEADING, best * ONCE);
    }
  }

  #identifier({ words }: Identifier, { occurrences }: Sources): Term {
    for (const found of occurrences.ofWords(words).values())
      this.#add(found, bitOf('details'), TYPED);
    return { words: [], field: 'details' };
  }

  /** Counts the occurrences in those fields, and returns whether there were any. */
  #add(occurrences: Occurrences | undefined, fields: number, mark: number): boolean {
    let any = false;
    for (let length; (length = occurrences?.fill(this.#batch));)
      any = this.#addBatch(length, fields, mark) || any;
    return any;
  }

  #addBatch(length: number, fields: number, mark: number): boolean {
    const { size, titleLength, abstractLength, averages } = this.#table;
    const titleSlope = lengthSlope(averages.title);
    const abstractSlope = lengthSlope(averages.abstract);
    const batch = this.#batch;
    const ids = this.#ids;
    const states = this.#states;
    let count = this.#count;
    let any = false;
    for (let at = 0; at < length; at += 3) {
      const id = batch[at] ?? 0;
      const place = batch[at + 1] ?? 0;
      const times = batch[at + 2] ?? 0;
      const before = states[id] ?? 0;
      if (((1 << place) & fields) === 0 || id >= size) continue;
      // Without a branch, which the processor could not foresee.
      ids[count] = id;
      count += (before & SEEN) ^ 1;
      any = true;
      let weight = times * (WEIGHT_AT[place] ?? 0);
      // A record in another language has had this occurrence counted under its stem.
      if (before & STEMMED && mark !== STEMMED && place !== CREATORS) weight = 0;
      else if (place === ABSTRACT) weight /= lengthNorm(abstractLength[id] ?? 0, abstractSlope);
      else if (place === TITLE) weight /= lengthNorm(titleLength[id] ?? 0, titleSlope);
      else if (place === TEXT) {
        this.#inText[id] = (this.#inText[id] ?? 0) + times;
        weight = 0;
      }
      states[id] = stateAfter(before, mark | (MARK_AT[place] ?? 0), weight);
    }
    this.#count = count;
    return any;
  }

  #scored(term: Term): Postings {
    const ids = this.#ids.slice(0, this.#count);
    const [states, inText] = [this.#states, this.#inText];
    const weight = rarity(ids.length, this.#table.count);
    const [scores, inHeading] = [new Float32Array(ids.length), new Uint8Array(ids.length)];
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      const mark = states[id] ?? 0;
      let frequency = (mark >> MARK_BITS) / ONCE;
      if (mark & IN_TEXT) {
        const times = inText[id] ?? 0;
        frequency += (WEIGHTS.text * times) / (times + 2);
        inText[id] = 0;
      }
      const asTyped = mark & TYPED ? AS_TYPED * (frequency < 0.5 ? frequency * 2 : 1) : 0;
      inHeading[at] = mark & HEADING ? 1 : 0;
      scores[at] = weight * (saturated(frequency) + asTyped);
      states[id] = 0;
    }
    this.#count = 0;
    return { ids, scores, inHeading, rarity: weight, term };
  }
}
