import type { Line, Page } from './lines.ts';

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]`;
const KEEPS_HYPHEN = /^(self|well|non|high|low|long|short|large|small|real|cross|two|three)$/;

/** Letters and digits alone, for comparing texts whatever their case, accents and spacing. */
export function squash(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Two characters of a script without spaces count as a word. */
export function countWords(text: string): number {
  return text.match(new RegExp(`${UNSPACED}{1,2}|(?:(?!${UNSPACED})\\S)+`, 'gu'))?.length ?? 0;
}

/** Running text, as against a heading, a list of names or an address. */
export function isProse({ text }: Line): boolean {
  const lowerCase = text.match(/(?<!\S)\p{Ll}{2,}/gu)?.length ?? 0;
  const long = countWords(text) >= 6;
  return long && (lowerCase > countWords(text) * 0.55 || /\p{sc=Han}{10}/u.test(text));
}

/** A font with no map to Unicode gives control characters, private-use ones or symbols. */
export function isLegible(text: string): boolean {
  const letters = text.match(/[\p{L}\p{M}]/gu)?.length ?? 0;
  return letters >= 2 && letters > 0.5 * text.replace(/\s/g, '').length && !/\ufffd/.test(text);
}

/** The words of the pages, less those broken across lines. They tell which hyphens are real. */
export function vocabularyOf(pages: Page[]): Set<string> {
  const text = pages.flatMap(({ lines }) => lines.map((line) => line.text)).join('\n');
  const unbroken = text.toLowerCase().replace(/(?<!\p{L})\p{L}+-\n\p{L}+/gu, ' ');
  return new Set([...(unbroken.match(/\p{L}+/gu) ?? []), ...(unbroken.match(/[\p{L}-]+/gu) ?? [])]);
}

function isCompound(head: string, tail: string, vocabulary: Set<string>): boolean {
  if (vocabulary.has(`${head}-${tail}`)) return true;
  if (vocabulary.has(head + tail)) return false;
  const words = [head, tail].every((half) => half.length > 3 && vocabulary.has(half));
  return words || KEEPS_HYPHEN.test(head);
}

export function joinLines(lines: Line[], vocabulary: Set<string>): string {
  return lines
    .map(({ text }) => text)
    .join('\n')
    .replace(
      /(?<!\p{L})(\p{L}+)[-\u00ad\u2010]\n(?=(\p{Ll}+))/gu,
      (_, head: string, tail: string) =>
        isCompound(head.toLowerCase(), tail, vocabulary) ? `${head}-` : head,
    )
    .replace(new RegExp(`(?<=\\S[-–—]|${UNSPACED})\n`, 'gu'), '')
    .replaceAll('\n', ' ');
}
