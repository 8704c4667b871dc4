// A name as people are compared by it, and as it stands in an address.
import type { Person } from '../../core/metadata/metadata.ts';
import { partsOf } from '../../core/names/name.ts';
import { isInitials, isUncased } from '../../core/names/words.ts';
import { wordsOf } from '../catalogue/words.ts';

/** A longer text is a list or a sentence, and no name. */
const LONGEST_ID = 80;
const SUFFIXES = new Set(['jr', 'sr', 'ii', 'iii', 'iv']);
const WITH_ORCID = /^(?:(.*)-)?((?:\d{4}-){3}\d{3}[\dx])$/i;

/** One way in which records name an author. */
export interface Variant {
  /** All but the middle initials, with the last word first: "bechet frederic". */
  stem: string;
  initials: string;
  orcid: string;
}

export interface Authorship extends Variant {
  /** As it is spoken: "Frédéric Béchet". */
  spelling: string;
}

/** In small letters and without accents. A name in Chinese, Japanese or Korean is one word. */
function nameWords(name: string): string[] {
  const words = wordsOf(name.replace(/['’ʻ`\d]/g, ''));
  return words.length > 1 && words.every(isUncased) ? [words.join('')] : words;
}

/** The words before the last run together, so Xiao-Ming, Xiao Ming and Xiaoming are one name. */
function variantFrom(words: string[], orcid: string): Variant {
  const rest = [...words];
  const suffix = rest.length > 2 && SUFFIXES.has(rest.at(-1) ?? '') ? ` ${rest.pop()}` : '';
  const last = rest.pop() ?? '';
  let [given, initials] = ['', ''];
  for (const word of rest) {
    if (given && word.length === 1 && word !== word.toUpperCase()) initials += word;
    else given += word;
  }
  return { stem: given ? `${last} ${given}${suffix}` : last, initials, orcid };
}

function spellingOf(person: Person): string {
  const parts = partsOf(person);
  if ('literal' in parts) return parts.literal;
  const { family, given, suffix } = parts;
  if (isUncased(family + given)) return family + given;
  // "JR" is two initials, and has to be two words.
  const spaced = given.replace(/(?<!\S)\p{Lu}{2,3}(?!\S)/gu, (word) =>
    isInitials(word, true) ? Array.from(word, (letter) => `${letter}.`).join(' ') : word,
  );
  return [spaced, family, suffix].filter(Boolean).join(' ');
}

/** Undefined for an organisation, and for a text that is too long for a name or has no letters. */
export function authorshipOf(person: Person): Authorship | undefined {
  if (person.nameType) return undefined;
  const spelling = spellingOf(person);
  const words = nameWords(spelling);
  if (words.length === 0 || words.join('-').length > LONGEST_ID) return undefined;
  return Object.assign(variantFrom(words, person.orcid.toUpperCase()), { spelling });
}

/** "frederic-bechet", or with an iD "ada-lovelace-0000-0002-1825-0097". */
export function idOf(spelling: string, orcid: string): string {
  return [...nameWords(spelling), orcid].filter(Boolean).join('-');
}

/** An ID holds all that is needed to find its person, so none is stored and none goes stale. */
export function variantIn(id: string): Variant {
  const [, name = '', orcid = ''] = WITH_ORCID.exec(id) ?? ['', id];
  return variantFrom(nameWords(name), orcid.toUpperCase());
}

/** How the stems begin that a reader may mean, who types a name or its beginning in either order. */
export function stemBeginnings(typed: string): string[] {
  const words = nameWords(typed);
  const turned = words.slice(0, 4).map((_, at) => [...words.slice(at), ...words.slice(0, at)]);
  return [...new Set(turned.map((each) => variantFrom(each, '').stem))];
}
