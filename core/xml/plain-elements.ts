// fast-xml-parser goes over a document a character at a time, three times, and makes several objects for
// each element. Most of a record is elements of plain text, which need none of that. So those are lifted
// out first, and the library checks and parses what is left.

/** Stands for a run of lifted elements. XML forbids the character. */
export const MARK = '\uffff';

/** An element with no markup or reference in it, and the white space after it. */
export interface PlainElement {
  /** Undefined for a long plain text in an element that has other attributes. */
  tag: string | undefined;
  language: string | undefined;
  text: string;
  space: string;
}

/** CDATA, comments and processing instructions, in which nothing is markup. Each matches once it has begun. */
export const PASSED_OVER = String.raw`<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)`;
const ELEMENT = String.raw`<([A-Za-z][\w:-]{0,40})(?: xml:lang="([\w-]{1,40})")?>([^<&\r]*)<\/\1>([ \t\n]*)`;
const LONG_TEXT = String.raw`>([^<>&\r]{100}[^<>&\r]*)(?=<)`;
const LIFTED = new RegExp(`${PASSED_OVER}|${ELEMENT}|${LONG_TEXT}`, 'g');

const LIKE_A_MARK = /\uffff|&#(?:x0*ffff|0*65535);/i;

/**
 * The document with a mark in place of each run of plain elements, and those runs in order. Undefined if it
 * has something that would pass for a mark.
 */
export function liftPlainElements(
  document: string,
): { rest: string; runs: PlainElement[][] } | undefined {
  const runs: PlainElement[][] = [];
  const kept: string[] = [];
  let end = 0;
  for (const match of document.matchAll(LIFTED)) {
    const { 0: whole, 1: tag, 2: language, 3: inner, 4: space = '', 5: long } = match;
    const text = inner ?? long;
    if (text === undefined) continue;
    const index = tag ? match.index : match.index + '>'.length;
    if (index > end || runs.length === 0) {
      kept.push(document.slice(end, index));
      runs.push([]);
    }
    runs[runs.length - 1]?.push({ tag, language, text, space });
    end = match.index + whole.length;
  }
  kept.push(document.slice(end));
  return LIKE_A_MARK.test(kept.join('')) ? undefined : { rest: kept.join(MARK), runs };
}
