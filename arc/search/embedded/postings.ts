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

const [TITLE = 0, CREATORS = 0, ABSTRACT = 0, TEXT = 0] = (
  ['title', 'creators', 'abstract', 'text'] as const
).map((field) => TEXT_FIELDS.indexOf(field));
const WEIGHT_AT = Float64Array.from(TEXT_FIELDS, (field) => WEIGHTS[field]);
const ALL_FIELDS = 2 ** TEXT_FIELDS.length - 1;
/** A name is not inflected: Manning is no form of Mann. And a phrase must be one person's name. */
const BUT_CREATORS = ALL_FIELDS & ~bitOf('creators');

const [SEEN, TYPED, STEMMED, HEADING, IN_TEXT] = [1, 2, 4, 8, 16];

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
  #frequency = new Float32Array();
  #inText = new Float32Array();
  #marks = new Uint8Array();
  #ids = new Int32Array();
  #count = 0;
  /** Small enough to stay in the processor's cache. */
  readonly #batch = new Int32Array(1500);

  constructor(table: FacetTable) {
    this.#table = table;
  }

  read(leaf: Leaf, sources: Sources): Postings {
    const { size } = this.#table;
    this.#frequency = grown(this.#frequency, size);
    this.#inText = grown(this.#inText, size);
    this.#marks = grown(this.#marks, size);
    this.#ids = grown(this.#ids, size);
    try {
      if (leaf.kind === 'identifier') return this.#scored(this.#identifier(leaf, sources));
      return this.#scored(
        leaf.kind === 'word' ? this.#word(leaf, sources) : this.#phrase(leaf, sources),
      );
    } catch (error) {
      for (const array of [this.#frequency, this.#inText, this.#marks]) array.fill(0);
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
      if (this.#marks[id] === 0) this.#ids[this.#count++] = id;
      this.#marks[id] = (this.#marks[id] ?? 0) | SEEN | TYPED | HEADING;
      this.#frequency[id] = (this.#frequency[id] ?? 0) + best;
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
    const { work, titleLength, abstractLength, averages } = this.#table;
    const titleSlope = lengthSlope(averages.title);
    const abstractSlope = lengthSlope(averages.abstract);
    const batch = this.#batch;
    const ids = this.#ids;
    const frequency = this.#frequency;
    const marks = this.#marks;
    let count = this.#count;
    let any = false;
    for (let at = 0; at < length; at += 3) {
      const id = batch[at] ?? 0;
      const place = batch[at + 1] ?? 0;
      const times = batch[at + 2] ?? 0;
      const before = marks[id] ?? 0;
      if (((1 << place) & fields) === 0 || (before === 0 && !work[id])) continue;
      if (before === 0) ids[count++] = id;
      const where = place === TITLE || place === CREATORS ? HEADING : place === TEXT ? IN_TEXT : 0;
      marks[id] = before | SEEN | mark | where;
      any = true;
      // A record in another language has had this occurrence counted under its stem.
      if (before & STEMMED && mark !== STEMMED && place !== CREATORS) continue;
      let weight = times * (WEIGHT_AT[place] ?? 0);
      if (place === ABSTRACT) weight /= lengthNorm(abstractLength[id] ?? 0, abstractSlope);
      else if (place === TITLE) weight /= lengthNorm(titleLength[id] ?? 0, titleSlope);
      if (place === TEXT) this.#inText[id] = (this.#inText[id] ?? 0) + times;
      else frequency[id] = (frequency[id] ?? 0) + weight;
    }
    this.#count = count;
    return any;
  }

  #scored(term: Term): Postings {
    const ids = this.#ids.slice(0, this.#count);
    const [frequencies, inText, marks] = [this.#frequency, this.#inText, this.#marks];
    const weight = rarity(ids.length, this.#table.count);
    const [scores, inHeading] = [new Float32Array(ids.length), new Uint8Array(ids.length)];
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      const mark = marks[id] ?? 0;
      let frequency = frequencies[id] ?? 0;
      if (mark & IN_TEXT) {
        const times = inText[id] ?? 0;
        frequency += (WEIGHTS.text * times) / (times + 2);
        inText[id] = 0;
      }
      const asTyped = mark & TYPED ? AS_TYPED * (frequency < 0.5 ? frequency * 2 : 1) : 0;
      inHeading[at] = mark & HEADING ? 1 : 0;
      scores[at] = weight * (saturated(frequency) + asTyped);
      frequencies[id] = 0;
      marks[id] = 0;
    }
    this.#count = 0;
    return { ids, scores, inHeading, rarity: weight, term };
  }
}
