import { isStopWord } from '../language/stop-words.ts';
import { wordsOf } from '../../catalogue/words.ts';
import type { Document } from './documents.ts';
import { likenessToFirst } from './feedback.ts';
import { nearnessScorer } from './nearness.ts';
import type { Reading } from './reading.ts';

/** Each is a share of the best hit's score. */
const FEEDBACK = 1.4;
const QUOTED_TITLE = 1;
/** For a keyword that has a capital and is an author's name, as in "Manning 2020". */
const BY_AUTHOR = 0.2;
/** For a title that has the stop words among the keywords, which the index was not asked for. */
const SMALL_WORDS = 0.2;
const MEILISEARCH = 0.1;
/** Without an author beside it, a shorter title is in many a question by chance. */
const LEAST_TITLE_WORDS = 6;

interface Scored {
  document: Document;
  score: number;
}

function byScore(hits: Scored[]): Scored[] {
  return hits.toSorted((a, b) => b.score - a.score);
}

/** Whether the text holds the record's whole title, as a reference does. */
function isCitedIn(words: string[], { heading, authors }: Document): boolean {
  const title = wordsOf(heading);
  const named = authors.some((name) =>
    name.some((word) => word.length > 2 && words.includes(word)),
  );
  const enough = named ? 2 : LEAST_TITLE_WORDS;
  return title.length >= enough && ` ${words.join(' ')} `.includes(` ${title.join(' ')} `);
}

/**
 * Orders the best hits anew, by what only their text can tell. `advice` is Meilisearch's order. Its
 * say is small, so that it settles near ties and cannot bury a hit.
 */
export function reranked(
  documents: Document[],
  { evaluation, byMostWords }: Reading,
  text: string,
  advice: number[],
): number[] {
  const { scores, leaves, postingsOf, query } = evaluation;
  const nearness = nearnessScorer(leaves.map(postingsOf));
  let hits = byScore(
    documents.map((document) => ({
      document,
      score: (scores[document.id] ?? 0) + nearness(document),
    })),
  );
  const best = hits[0]?.score || 1;
  const likeness = byMostWords
    ? likenessToFirst(
        hits.map(({ document }) => document),
        hits.map(({ score }) => score),
      )
    : [];
  const words = wordsOf(text);
  const small = query.isQuestion ? [] : words.filter((word) => isStopWord(word));
  const named = new Set(wordsOf(text.match(/\p{Lu}[\p{L}\p{M}]{2,}/gu)?.join(' ') ?? ''));
  hits = hits.map(({ document, score }, place) => {
    const advised = advice.indexOf(document.id);
    const isAuthor = !query.isQuestion && document.authors.flat().some((word) => named.has(word));
    const added =
      (isAuthor ? BY_AUTHOR : 0) +
      (small.length > 0 && small.every((word) => document.title.includes(word)) ? SMALL_WORDS : 0) +
      FEEDBACK * (likeness[place] ?? 0) +
      (isCitedIn(words, document) ? QUOTED_TITLE : 0) +
      (advised < 0 ? 0 : MEILISEARCH / Math.log2(advised + 2));
    return { document, score: score / best + added };
  });
  return byScore(hits).map(({ document }) => document.id);
}
