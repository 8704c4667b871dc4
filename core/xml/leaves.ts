// fast-xml-parser goes over a document a character at a time, three times, and makes several objects for
// each element. Most of a record is elements of plain text, which need none of that. So those are lifted
// out first, and the library checks and parses what is left.

/** Stands for a run of lifted elements. XML forbids the character. */
export const MARK = '\uffff';

/** An element with no markup or reference in it, and the white space after it. */
export interface Leaf {
  tag: string;
  language: string | undefined;
  text: string;
  space: string;
}

/** CDATA, comments and processing instructions are matched only to be passed over. */
const LEAF =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<([A-Za-z][\w:-]{0,40})(?: xml:lang="([\w-]{1,40})")?>([^<&\r]*)<\/\1>([ \t\n]*)/g;

const LIKE_A_MARK = /\uffff|&#(?:x0*ffff|0*65535);/i;

/**
 * The document with a mark in place of each run of leaves, and those runs in order. Undefined if it
 * has something that would pass for a mark.
 */
export function liftLeaves(document: string): { rest: string; runs: Leaf[][] } | undefined {
  const runs: Leaf[][] = [];
  const kept: string[] = [];
  let end = 0;
  for (const match of document.matchAll(LEAF)) {
    const { 0: whole, 1: tag, 2: language, 3: text = '', 4: space = '', index } = match;
    if (tag === undefined) continue;
    if (index > end || runs.length === 0) {
      kept.push(document.slice(end, index));
      runs.push([]);
    }
    runs[runs.length - 1]?.push({ tag, language, text, space });
    end = index + whole.length;
  }
  kept.push(document.slice(end));
  return LIKE_A_MARK.test(kept.join('')) ? undefined : { rest: kept.join(MARK), runs };
}
