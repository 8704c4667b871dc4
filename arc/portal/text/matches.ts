import { distance } from 'fastest-levenshtein';
import type { Term } from '../../search/terms.ts';
import { UNSPACED, wordsOf } from '../../search/words.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Match extends Span {
  term: Term;
}

/** What a search looked for, and whether its engine forgave typos. */
export interface Sought {
  terms: Term[];
  typos: boolean;
}

interface Word extends Span {
  bare: string;
}

const WORD = new RegExp(`${UNSPACED.source}|[[\\p{L}\\p{N}\\p{M}]--${UNSPACED.source}]+`, 'gv');

/** The words that the index holds for this text, with their places in it. */
function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    bare: /^[\w\u4e00-\u9fff]+$/.test(word) ? word.toLowerCase() : wordsOf(word).join(''),
    start: index,
    end: index + word.length,
  }));
}

function letters(word: string): string {
  return word.split('').toSorted().join('');
}

/** As Meilisearch counts: one typo from five letters, two from nine, and a swap is one. */
function isNear(typed: string, word: string): boolean {
  const allowed = typed.length < 5 ? 0 : typed.length < 9 ? 1 : 2;
  if (allowed === 0 || Math.abs(typed.length - word.length) > allowed) return false;
  const edits = distance(typed, word);
  return edits <= allowed || (edits === allowed + 1 && letters(typed) === letters(word));
}

function matchesOf(term: Term, words: Word[], typos: boolean): Match[] {
  const growing = term.match === 'prefix';
  const where = (fits: (typed: string, word: string) => boolean): Match[] => {
    const matches: Match[] = [];
    for (const [at, { start }] of words.entries()) {
      if (!term.words.every((typed, next) => fits(typed, words[at + next]?.bare ?? ''))) continue;
      matches.push({ term, start, end: words[at + term.words.length - 1]?.end ?? start });
    }
    return matches;
  };
  const exact = where((typed, word) => (growing ? word.startsWith(typed) : word === typed));
  if (exact.length > 0 || !typos || term.match === 'exact') return exact;
  return where(
    (typed, word) => isNear(typed, word) || (growing && isNear(typed, word.slice(0, typed.length))),
  );
}

/** Where the terms stand in one field of a record, in order of their start. */
export function matchesIn(text: string, field: Term['field'], { terms, typos }: Sought): Match[] {
  const own = terms.filter((term) => (term.field ?? field) === field);
  const words = own.length > 0 ? wordsIn(text) : [];
  return own.flatMap((term) => matchesOf(term, words, typos)).toSorted((a, b) => a.start - b.start);
}
