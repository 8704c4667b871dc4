// Corrections come only from records that readers can see: from those that the query's other words
// find, and else from asking the index for each word that is one slip away.
import { distance } from 'fastest-levenshtein';
import { phraseIn, type WordIndex } from './word-index.ts';

const ALPHABETS = [
  'abcdefghijklmnopqrstuvwxyz',
  'абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє',
  'αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώ',
];
const LONGEST = 30;
/** Past so many records, how common a word is makes no difference to choosing it. */
const COMMON = 1000;

export function isCorrectable(word: string): boolean {
  return word.length >= 4 && word.length <= LONGEST && /^\p{Ll}+$/u.test(word);
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}

/** Two neighbours that have changed places are one slip. */
function slipsBetween(typed: string, word: string, most: number): number {
  if (Math.abs(typed.length - word.length) > most) return Infinity;
  const edits = distance(typed, word);
  if (edits < 2 || edits > most + 1) return edits;
  return Math.min(edits, ...swapsOf(typed).map((swapped) => 1 + distance(swapped, word)));
}

function oneSlipFrom(word: string): Set<string> {
  const letters = (ALPHABETS.find((alphabet) => alphabet.includes(word.charAt(0))) ?? '').split('');
  const words = new Set(swapsOf(word));
  for (let at = 0; at <= word.length; at++) {
    const [before, from, after] = [word.slice(0, at), word.slice(at), word.slice(at + 1)];
    words.add(before + after);
    for (const letter of letters) words.add(before + letter + from).add(before + letter + after);
  }
  words.delete(word);
  return words;
}

/** The nearest of the candidates, and of equally near ones the first. */
function nearest(typed: string, candidates: Iterable<string>, most: number): string | undefined {
  let best: string | undefined;
  for (const word of candidates) {
    const slips =
      word === typed || !/^\p{Ll}{3,}$/u.test(word) ? Infinity : slipsBetween(typed, word, most);
    if (slips <= most) [best, most] = [word, slips - 1];
    if (most === 0) break;
  }
  return best;
}

/** Where the other words agree, more slips are believed than of a word that stands alone. */
export function sureCorrection(typed: string, sure: Iterable<string>): string | undefined {
  return nearest(typed, sure, typed.length < 5 ? 1 : typed.length < 8 ? 2 : 3);
}

export function possibleCorrection(typed: string, possible: Iterable<string>): string | undefined {
  return typed.length < 5 ? undefined : nearest(typed, possible, typed.length < 8 ? 1 : 2);
}

/**
 * The word of the index that is one slip away and likeliest: in the titles of the records `among`,
 * else anywhere in those, else the commonest. Only one that they have is sure. Their ids rise.
 */
export function correctionsIn(
  index: WordIndex,
  typed: string,
  among: Int32Array,
): { sure?: string; possible?: string } {
  const context = new Uint8Array((among.at(-1) ?? 0) + 1);
  for (const id of among) context[id] = 1;
  const within = (ids: number[]): number => ids.filter((id) => context[id]).length;
  const found = [...oneSlipFrom(typed)].flatMap((word) => {
    const match = phraseIn([word]);
    const all = word.length > 2 ? index.matching(match, COMMON).length : 0;
    if (all === 0) return [];
    const inTitles = among[0] ? within(index.matching(phraseIn([word], ['title']))) : 0;
    const anywhere = inTitles || (among[0] ? within(index.matching(match)) : 0);
    return { word, all, inTitles, anywhere };
  });
  const [best] = found.toSorted(
    (a, b) => b.inTitles - a.inTitles || b.anywhere - a.anywhere || b.all - a.all,
  );
  if (best?.anywhere) return { sure: best.word };
  return typed.length < 5 ? {} : { possible: best?.word };
}
