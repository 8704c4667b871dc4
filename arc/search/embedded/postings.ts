// The records that one leaf of a query matches, and how much each of them scores for it.
import type { FacetTable } from '../facets/table.ts';
import { englishForms } from '../language/english.ts';
import { stemsOf } from '../language/stems.ts';
import type { Term } from '../query.ts';
import type { Identifier, Leaf, Phrase, Word } from '../syntax/tree.ts';
import { spelledOut } from '../../catalogue/words.ts';
import { nameFit } from './author-names.ts';
import { MASKS } from './fts5/counts.ts';
import type { OccurrenceReader } from './occurrences.ts';
import { maskOf, type Scores, STEMMED, LeafScorer, TYPED } from './leaf-scorer.ts';

export interface Postings extends Scores {
  /** What to mark in a hit. */
  term: Term;
}

const CREATORS = maskOf('creators');
const ONE_CREATOR = CREATORS & -CREATORS;
const ALL_FIELDS = MASKS.reduce((all, mask) => all | mask);
/** A name is not inflected: Manning is no form of Mann. And a phrase must be one person's name. */
const BUT_CREATORS = ALL_FIELDS & ~CREATORS;

/** What one search reads. */
export interface Sources {
  occurrences: OccurrenceReader;
  /** The records whose authors have all these words between them, each with its authors' names. */
  authorsWith(words: string[]): Iterable<[id: number, names: string[]]>;
}

export class PostingsReader {
  readonly #table: FacetTable;
  readonly #scorer: LeafScorer;

  constructor(table: FacetTable) {
    this.#table = table;
    this.#scorer = new LeafScorer(table);
  }

  read(leaf: Leaf, sources: Sources): Postings {
    this.#scorer.begin();
    const term = this.#count(leaf, sources);
    return { ...this.#scorer.end(), term };
  }

  #count(leaf: Leaf, sources: Sources): Term {
    if (leaf.kind === 'identifier') return this.#identifier(leaf, sources);
    return leaf.kind === 'word' ? this.#word(leaf, sources) : this.#phrase(leaf, sources);
  }

  #word({ word, typed, field, prefix, joined }: Word, { occurrences }: Sources): Term {
    const fields = field ? maskOf(field) : ALL_FIELDS;
    const term: Required<Omit<Term, 'field'>> = { words: [word], forms: [], beginnings: [] };
    const inflected = prefix ? 0 : fields & BUT_CREATORS;
    const stems = inflected ? stemsOf(typed, occurrences.languages) : [];
    const asTyped = [word, ...spelledOut(typed), ...(joined ? [joined] : [])];
    const forms = new Set([...asTyped, ...(inflected ? englishForms(word) : [])]);
    const found = occurrences.ofWords([...stems.map(({ token }) => token), ...forms]);
    for (const { stem, token } of stems)
      if (this.#scorer.add(found.get(token), inflected, STEMMED)) term.beginnings.push(stem);
    for (const form of forms) {
      const isTyped = asTyped.includes(form);
      if (this.#scorer.add(found.get(form), isTyped ? fields : inflected, isTyped ? TYPED : 0))
        term.forms.push(form);
    }
    const [, name, number] = /^([a-z]{2,})(\d+)$/.exec(word) ?? [];
    // Others write COVID19 as COVID-19.
    if (name && number && !field)
      this.#scorer.add(occurrences.ofPhrase([name, number]), BUT_CREATORS, TYPED);
    let begins = false;
    for (const longer of prefix ? occurrences.ofBeginning(word) : [])
      begins = this.#scorer.add(longer, fields, 0) || begins;
    if (begins) term.beginnings.push(word);
    return { ...term, field };
  }

  #phrase(leaf: Phrase, sources: Sources): Term {
    const { words, field } = leaf;
    if (field !== 'creators')
      this.#scorer.add(
        sources.occurrences.ofPhrase(words),
        field ? maskOf(field) : BUT_CREATORS,
        TYPED,
      );
    if ((field ?? 'creators') === 'creators') this.#name(leaf, sources);
    return { words, field };
  }

  /** The index knows only that a record's authors have these words. One of them must have them all. */
  #name(leaf: Phrase, sources: Sources): void {
    const whole = leaf.words.filter((word) => !/^[a-z]$/.test(word));
    const words = [...new Set(whole.length > 0 ? whole : leaf.words)];
    const [fitOf, fits] = [nameFit(leaf), new Map<string, number>()];
    const found: number[] = [];
    for (const [id, names] of sources.authorsWith(words)) {
      let best = 0;
      for (const name of names) {
        if (!fits.has(name)) fits.set(name, fitOf(name));
        best = Math.max(best, fits.get(name) ?? 0);
      }
      if (this.#table.work[id]) found.push(id, best * ONE_CREATOR);
    }
    this.#scorer.addBatch(Int32Array.from(found), found.length, CREATORS, TYPED);
  }

  #identifier({ words }: Identifier, { occurrences }: Sources): Term {
    for (const found of occurrences.ofWords(words).values())
      this.#scorer.add(found, maskOf('details'), TYPED);
    return { words: [], field: 'details' };
  }
}
