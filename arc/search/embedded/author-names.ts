import { facetKey } from '../facets/values.ts';
import type { Phrase } from '../syntax/tree.ts';
import { spelledOut, UNSPACED, wordsOf } from '../../catalogue/words.ts';

/** As so many occurrences: an exact name ranks above the same words turned, and those above a part. */
const FIT = { exact: 15, turned: 3, within: 1, none: 0 };

/** "Li, Lei" as lei li. A Chinese name has its family name first, comma or not. */
function inOrder(name: string): string[] {
  return wordsOf(UNSPACED.test(name) ? name : facetKey('author', name));
}

function hasAll(sought: string[], name: string, words: string[]): boolean {
  const left = words.map((word) => [word, ...spelledOut(name).filter((s) => isSpelling(s, word))]);
  // Whole words first, so that an initial does not use one up.
  return sought
    .toSorted((a, b) => b.length - a.length)
    .every((word) => {
      const fits = (each: string): boolean =>
        word.length === 1 ? each[0] === word : each === word;
      const at = left.findIndex((spellings) => spellings.some(fits));
      return at >= 0 && left.splice(at, 1).length > 0;
    });
}

function isSpelling(spelled: string, word: string): boolean {
  const squeezed = (text: string): string => text.replace(/(?<=[aou])e|(?<=a)a/g, '');
  return squeezed(spelled) === squeezed(word);
}

/** Gives how well one author's name fits a phrase: 0 unless it has every word, in any order. */
export function nameFit({ typed }: Phrase): (name: string) => number {
  const sought = inOrder(typed);
  const [whole, isUnspaced] = [sought.join(' '), UNSPACED.test(typed)];
  return (name) => {
    // Most names are other authors' of the same record, and are told apart without being taken apart.
    const plain = /^[ -~]*$/.test(name) && name.toLowerCase();
    if (plain && !sought.every((word) => plain.includes(word))) return FIT.none;
    const words = inOrder(name);
    if (words.join(' ') === whole) return FIT.exact;
    if (isUnspaced) return words.join(' ').includes(whole) ? FIT.within : FIT.none;
    if (!hasAll(sought, name, words)) return FIT.none;
    return words.length === sought.length ? FIT.turned : FIT.within;
  };
}
