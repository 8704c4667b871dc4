// How forgivingly a query is read: as typed, with a word completed or corrected, or by most words.
import type { FacetTable } from '../facets/table.ts';
import { bestOf } from '../ordering.ts';
import type { Correction, SearchQuery } from '../query.ts';
import { MIN_PREFIX } from '../syntax/leaves.ts';
import type { Leaf, Query, Word } from '../syntax/tree.ts';
import { type ReadDocuments, vocabularyOf } from './documents.ts';
import { Evaluation } from './evaluation.ts';
import type { Postings } from './postings.ts';
import { correctionsIn, isCorrectable, possibleCorrection, sureCorrection } from './spelling.ts';
import { phraseIn, type WordIndex } from './word-index.ts';

/** How many records are read for the right spelling, and how many words get one. */
const NEIGHBOURS = 25;
const MAX_CORRECTED = 3;
/** A word that the index has is taken for a slip only if the right one is this much commoner. */
const COMMONER = 10;
/** For three or four words, so few hits are little. In a small catalogue they are not. */
const LITTLE = 4;
const RECORDS_PER_HIT = 300;
/** By most words: so many hits are kept in any case, and further ones with this share of the best score. */
const ALWAYS_KEPT = 1000;
const LEAST_SHARE = 0.3;

export interface ReadingDeps {
  index: WordIndex;
  table: FacetTable;
  postingsOf: (leaf: Leaf) => Postings;
  documents: ReadDocuments;
  /** Meilisearch's best hits, which it finds in spite of typos. */
  advice: number[];
}

export interface Reading {
  evaluation: Evaluation;
  matches: Int32Array;
  byMostWords: boolean;
  corrections: Correction[];
}

function isWord(leaf: Leaf | undefined): leaf is Word {
  return leaf?.kind === 'word';
}

function replacing(query: Query, change: (word: Word) => Word): Query {
  return { ...query, free: query.free.map((leaf) => (isWord(leaf) ? change(leaf) : leaf)) };
}

/** The last word is taken as a beginning while it is being typed, and where no record has it. */
function completed(query: Query, { text, typing }: SearchQuery, deps: ReadingDeps): Query {
  const last = query.free.at(-1);
  if (!isWord(last) || last.word.length < MIN_PREFIX) return query;
  if (!text.toLowerCase().normalize('NFKC').endsWith(last.typed)) return query;
  const beginning = { ...last, prefix: true };
  const found = (leaf: Leaf): number => deps.postingsOf(leaf).ids.length;
  const wanted = (typing || found(last) === 0) && found(beginning) > found(last);
  return wanted ? replacing(query, (word) => (word === last ? beginning : word)) : query;
}

function correctionOf(leaf: Word, evaluation: Evaluation, deps: ReadingDeps): string | undefined {
  const { index, postingsOf, documents, advice } = deps;
  const { scores, wanted, query } = evaluation;
  const wordsIn = (ids: number[]): Set<string> => vocabularyOf(documents(ids));
  const best = (ids: Int32Array): number[] => bestOf(ids, scores, NEIGHBOURS);
  const own = new Set(postingsOf(leaf).ids);
  const others =
    wanted > 1 && !query.isQuestion
      ? evaluation.having(wanted - 1).filter((id) => !own.has(id))
      : new Int32Array();
  const oneSlip =
    query.isQuestion || (own.size > 0 && !others[0]) ? {} : correctionsIn(index, leaf.word, others);
  const sure = oneSlip.sure ?? sureCorrection(leaf.word, wordsIn(best(others)));
  if (own.size > 0) {
    const enough = own.size * COMMONER;
    return sure && index.matching(phraseIn([sure]), enough).length === enough ? sure : undefined;
  }
  const near = (): Set<string> =>
    wordsIn([...advice.slice(0, NEIGHBOURS), ...best(evaluation.having(1))]);
  if (query.isQuestion) return possibleCorrection(leaf.word, near());
  if (sure) return sure;
  const beginningAlike = (): number[] =>
    index.matching(`${phraseIn([leaf.word.slice(0, 4)], ['title', 'creators'])}*`, 4 * NEIGHBOURS);
  return (
    oneSlip.possible ??
    possibleCorrection(leaf.word, near()) ??
    possibleCorrection(leaf.word, wordsIn(beginningAlike()))
  );
}

/** Words that no record has, or where there are none and nothing is found, the rarest word. */
function suspectsIn(evaluation: Evaluation, { postingsOf }: ReadingDeps): Word[] {
  const { query, wanted } = evaluation;
  const size = (leaf: Leaf): number => postingsOf(leaf).ids.length;
  const words = query.free.filter(isWord).filter(({ word }) => isCorrectable(word));
  const unknown = [
    ...new Map(words.filter((w) => size(w) === 0).map((w) => [w.typed, w])).values(),
  ];
  if (unknown.length > 0 || query.isQuestion) return unknown.slice(0, MAX_CORRECTED);
  if (evaluation.having(wanted).length > 0) return [];
  return words.toSorted((a, b) => size(a) - size(b)).slice(0, 1);
}

function byMostWords(evaluation: Evaluation): Int32Array {
  const { scores } = evaluation;
  const good = evaluation.nearTheBest(LEAST_SHARE);
  if (good.length >= ALWAYS_KEPT) return good;
  const ids = evaluation.having(1);
  const least = scores[bestOf(ids, scores, ALWAYS_KEPT).at(-1) ?? 0] ?? 0;
  return evaluation.nearTheBest(0, least);
}

/** It takes no account of filters, so that each facet's count is what choosing it gives. */
export function readingOf(given: Query, asked: SearchQuery, deps: ReadingDeps): Reading {
  const { match = 'best' } = asked;
  const evaluate = (query: Query): Evaluation => new Evaluation(query, deps.table, deps.postingsOf);
  let evaluation = evaluate(
    match === 'best' || asked.typing ? completed(given, asked, deps) : given,
  );
  const corrections = (match === 'best' ? suspectsIn(evaluation, deps) : []).flatMap((leaf) => {
    const word = correctionOf(leaf, evaluation, deps);
    return word ? [{ typed: leaf.typed, word }] : [];
  });
  if (corrections.length > 0) {
    const corrected = (leaf: Word): Word => {
      const word = corrections.find(({ typed }) => typed === leaf.typed)?.word;
      return word ? { kind: 'word', word, typed: word } : leaf;
    };
    evaluation = evaluate(replacing(evaluation.query, corrected));
  }
  const { wanted } = evaluation;
  const withAll = evaluation.having(wanted);
  const enough = wanted > 2 ? Math.min(LITTLE, deps.table.count / RECORDS_PER_HIT) : 0;
  const findsLittle = match === 'best' && withAll.length <= enough;
  const loosens = wanted > 1 && match !== 'all' && (given.isQuestion || findsLittle);
  const matches = loosens ? byMostWords(evaluation) : withAll;
  return { evaluation, matches, byMostWords: matches.length > withAll.length, corrections };
}
