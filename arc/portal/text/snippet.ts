import type { Fragment } from '../../../core/xml/markup.ts';
import type { Term } from '../../search/terms.ts';
import { UNSPACED } from '../../search/words.ts';
import { type Match, matchesIn, type Sought, type Span } from './matches.ts';
import { marked, richText } from './rich-text.ts';

/** About three lines. A Chinese character is twice as wide. */
const LENGTH = 260;
const MAX_WEIGHED = 100;
const MAX_CANDIDATES = 10;
/** How much of a full text is read word by word, for a term that no pattern finds. */
const OPENING = 20_000;

export interface Snippet {
  markup: Fragment;
  fromFullText: boolean;
}

/** The stretch that holds the most different terms, cut between words. */
function bestPart(text: string, matches: Match[]): Span {
  const length = UNSPACED.test(text.slice(0, 40)) ? LENGTH / 2 : LENGTH;
  const lead = Math.floor(length / 5);
  const weighed = matches.slice(0, MAX_WEIGHED);
  let best = { start: 0, terms: -1 };
  for (const start of [0, ...weighed.map((match) => Math.max(0, match.start - lead))]) {
    const inside = weighed.filter(
      (match) => match.start >= start && match.end <= start + length - lead,
    );
    const terms = new Set(inside.map(({ term }) => term)).size;
    if (terms > best.terms) best = { start, terms };
  }
  const start =
    best.start && best.start + text.slice(best.start, best.start + lead / 2).search(/\s/) + 1;
  const end = start + length;
  if (end >= text.length) return { start, end: text.length };
  return { start, end: end - (/\s\S*$/.exec(text.slice(end - lead / 2, end))?.[0].length ?? 0) };
}

function excerpt(text: string, matches: Match[], render: typeof marked): Fragment {
  const part = bestPart(text, matches);
  return [part.start > 0 && '… ', render(text, matches, part), part.end < text.length && ' …'];
}

/** Quick, and loose about accents; `matchesIn` has the last word. Terms hold no symbols. */
function patternOf({ words }: Term): RegExp {
  const loose = words.map((word) => word.replace(/[a-z]/g, '[$&À-ɏḀ-ỿ][\\u0300-\\u036f]?'));
  const boundary = /^[a-z\d]/.test(words[0] ?? '') ? '(?<![a-z\\d])' : '';
  return new RegExp(boundary + loose.join('[^a-z\\d]{0,4}'), 'gi');
}

/** Reading every word of twenty whole papers would take longer than the search did. */
function passageWith(text: string, term: Term, typos: boolean): string | undefined {
  const around = (at: number): string => text.slice(Math.max(0, at - LENGTH), at + 2 * LENGTH);
  let tried = 0;
  for (const { index } of text.matchAll(patternOf(term))) {
    if (matchesIn(around(index), 'text', { terms: [term], typos: false })[0]) return around(index);
    if (++tried === MAX_CANDIDATES) break;
  }
  const [match] = matchesIn(text.slice(0, OPENING), 'text', { terms: [term], typos });
  return match && around(match.start);
}

/**
 * Shows why a record was found: from its abstract, or from its full text if that alone has one of
 * the terms. `shown` are the matches that the reader can already see.
 */
export function snippetOf(
  abstract: string,
  fullText: () => string,
  sought: Sought,
  shown: Match[],
): Snippet {
  const matches = matchesIn(abstract, 'abstract', sought);
  const seen = new Set([...shown, ...matches].map(({ term }) => term));
  const unseen = sought.terms.find((term) => !term.field && !seen.has(term));
  const text = unseen && fullText();
  const passage = text && passageWith(text, unseen, sought.typos)?.replace(/\s+/g, ' ');
  return passage
    ? { markup: excerpt(passage, matchesIn(passage, 'text', sought), marked), fromFullText: true }
    : { markup: abstract && excerpt(abstract, matches, richText), fromFullText: false };
}
