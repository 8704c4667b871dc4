import type { Term } from '../../search/query.ts';
import { spelledOut, UNSPACED, wordsOf } from '../../catalogue/words.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Match extends Span {
  term: Term;
}

interface Word extends Span {
  bare: string;
  spelled: string | undefined;
}

const WORD = new RegExp(`${UNSPACED.source}|[[\\p{L}\\p{N}\\p{M}]--${UNSPACED.source}]+`, 'gv');

/** The words that the index holds for this text, with their places in it. */
function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    bare: /^[\w\u4e00-\u9fff]+$/.test(word) ? word.toLowerCase() : wordsOf(word).join(''),
    spelled: spelledOut(word)[0],
    start: index,
    end: index + word.length,
  }));
}

function fits({ words, forms = [], beginnings = [] }: Term, place: number, word?: Word): boolean {
  if (!word) return false;
  const { bare, spelled = bare } = word;
  if (bare === words[place] || spelled === words[place]) return true;
  return (
    forms.includes(bare) || beginnings.some((each) => each.length > 2 && bare.startsWith(each))
  );
}

function matchesOf(term: Term, words: Word[]): Match[] {
  const matches: Match[] = [];
  for (const [at, { start }] of words.entries()) {
    if (!term.words.every((_, place) => fits(term, place, words[at + place]))) continue;
    matches.push({ term, start, end: words[at + term.words.length - 1]?.end ?? start });
  }
  return matches;
}

/** A name matches in either order. */
function ordersOf(term: Term, field: Term['field']): Term[] {
  const [first = '', ...rest] = term.words;
  const isName = field === 'creators' && rest.length > 0;
  return isName ? [term, { ...term, words: [...rest, first] }] : [term];
}

/** Where the terms stand in one field of a record, in order of their start. */
export function matchesIn(text: string, field: Term['field'], terms: Term[]): Match[] {
  const own = terms.filter((term) => (term.field ?? field) === field && term.words.length > 0);
  const words = own.length > 0 ? wordsIn(text) : [];
  return own
    .flatMap((term) =>
      ordersOf(term, field).flatMap((order) =>
        matchesOf(order, words).map((match) => ({ ...match, term })),
      ),
    )
    .toSorted((a, b) => a.start - b.start);
}
