import { hash } from 'node:crypto';

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const EACH_UNSPACED = new RegExp(UNSPACED, 'gu');

/** Letters that people type as plain ones, though Unicode does not take them apart. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', å: 'aa' };

/**
 * Text as both engines index it. Chinese and Japanese characters are set apart and matched as
 * phrases, so a word is found inside a sentence wherever a dictionary would have cut it.
 */
export function indexable(text: string): string {
  // Plain letters, dashes and quotation marks need nothing.
  if (!/[^ -~\n\u2013\u2014\u2018-\u201d]/.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/[ßæœøłđıÆŒØŁĐ]/g, (letter) => PLAIN[letter.toLowerCase()] ?? letter)
    .replace(EACH_UNSPACED, ' $& ');
}

/** In lower case and without accents. Only letters and digits get through. */
export function wordsOf(text: string): string[] {
  if (!/[^ -~]/.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const bare = indexable(text)
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .normalize();
  return bare.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
}

/** In small letters and with their accents, as a stemmer wants them. */
export function typedWordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .normalize('NFKC')
      .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []
  );
}

/** The words with letters that people spell out where they cannot type them: Küsten as kuesten. */
export function spelledOut(text: string): string[] {
  if (!/[\u0308\u030aäöüåÄÖÜÅ]/.test(text)) return [];
  return typedWordsOf(text).flatMap((word) => {
    const spelled = word.replace(/[äöüå]/g, (letter) => SPELLED_OUT[letter] ?? letter);
    return spelled === word ? [] : wordsOf(spelled);
  });
}

/** A DOI or an arXiv id as one word, which no engine cuts up or finds a near miss for. */
export function identifierWord(identifier: string): string {
  return `id${hash('sha1', identifier.toLowerCase().replace(/(?<=^[^/]+\d)v\d+$/, '')).slice(0, 16)}`;
}

/** Equal for titles that differ only in case, accents, spaces and punctuation. 0 for none. */
export function titleNumber(title: string): number {
  const letters = wordsOf(title).join('');
  return letters ? Number.parseInt(hash('sha1', letters).slice(0, 12), 16) : 0;
}
