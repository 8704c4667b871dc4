import { readAs } from '../../../core/pdf/hyphens.ts';
import type { Fragment } from '../../../core/xml/markup.ts';
import type { Term } from '../../search/query.ts';
import { UNSPACED, wordsOf } from '../../catalogue/words.ts';
import { type Match, matchesIn, type Span } from './matches.ts';
import { marked, richText } from './rich-text.ts';

/** About three lines. A Chinese character takes the room of two letters. */
const LENGTH = 250;
/** The share of a snippet that comes before its first match. */
const LEAD = 0.2;
const MAX_WEIGHED = 50;
const MAX_CANDIDATES = 10;
const LONGEST_ENDING = 12;
/** How much of a text is read word by word. */
const OPENING = 10_000;

interface Snippet {
  markup: Fragment;
  fromFullText: boolean;
}

/** A snippet's worth of text that begins a little before a place, cut between words. */
function partAround(text: string, place: number): Span {
  const length = UNSPACED.test(text.slice(place, place + 20)) ? LENGTH / 2 : LENGTH;
  const lead = length * LEAD;
  const early = Math.max(0, place - lead);
  const start = early && early + text.slice(early, place).search(/\s/) + 1;
  const late = start + length;
  if (late >= text.length) return { start, end: text.length };
  return { start, end: late - (/\s\S*$/.exec(text.slice(late - lead, late))?.[0].length ?? 0) };
}

/** The earliest part that holds the most different terms. */
function bestPart(text: string, matches: Match[]): Span {
  const weighed = matches.slice(0, MAX_WEIGHED);
  const termsIn = ({ start, end }: Span): number =>
    new Set(weighed.filter((m) => m.start >= start && m.end <= end).map(({ term }) => term)).size;
  return weighed
    .map(({ start }) => partAround(text, start))
    .reduce((best, part) => (termsIn(part) > termsIn(best) ? part : best), partAround(text, 0));
}

function withEllipses(text: string, { start, end }: Span, markup: Fragment): Fragment {
  return [start > 0 && '…\u00a0', markup, end < text.length && '\u00a0…'];
}

/** Quick, and loose about accents; `matchesIn` has the last word. Terms hold no symbols. */
function patternOf({ words, forms = [], beginnings = [] }: Term): RegExp {
  const loose = (word: string): string => word.replace(/[a-z]/g, '[$&À-ɏḀ-ỿ][\\u0300-\\u036f]?');
  const ways = [words.map(loose).join('[^a-z\\d]{0,4}'), ...[...forms, ...beginnings].map(loose)];
  const boundary = /^[a-z\d]/.test(words[0] ?? '') ? '(?<![a-z\\d])' : '';
  return new RegExp(`${boundary}(?:${ways.join('|')})`, 'gi');
}

/** Reading every word of twenty whole papers would take longer than the search did. */
function placeOf(term: Term, text: string): number | undefined {
  let tried = 0;
  for (const { index, 0: found } of text.matchAll(patternOf(term))) {
    const withEnding = text.slice(index, index + found.length + LONGEST_ENDING);
    if (matchesIn(withEnding, 'text', [term])[0]?.start === 0) return index;
    if (++tried === MAX_CANDIDATES) break;
  }
  return matchesIn(text.slice(0, OPENING), 'text', [term])[0]?.start;
}

/**
 * Shows why a record was found: from its abstract, or from its full text if that alone has one of
 * the terms. `shown` are the matches that the reader can already see.
 */
export function snippetOf(
  abstract: string,
  fullText: () => string,
  sought: Term[],
  shown: Match[],
): Snippet {
  const matches = matchesIn(abstract.slice(0, OPENING), 'abstract', sought);
  const seen = new Set([...shown, ...matches].map(({ term }) => term));
  const unseen = sought.find((term) => !term.field && !seen.has(term));
  const asked = new Set(sought.flatMap(({ words, forms = [] }) => [...words, ...forms]));
  const text = unseen ? readAs(fullText(), (word) => asked.has(wordsOf(word).join(''))) : '';
  const place = unseen && text ? placeOf(unseen, text) : undefined;
  if (place === undefined) {
    const part = bestPart(abstract, matches);
    return {
      markup: withEllipses(abstract, part, richText(abstract, matches, part)),
      fromFullText: false,
    };
  }
  const part = partAround(text, place);
  const passage = text.slice(part.start, part.end);
  const markup = marked(passage, matchesIn(passage, 'text', sought));
  return { markup: withEllipses(text, part, markup), fromFullText: true };
}
