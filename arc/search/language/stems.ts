// Word forms in languages other than English. Their records are indexed with their stems as well.
import { stemmer as ar } from '@orama/stemmers/arabic';
import { stemmer as bg } from '@orama/stemmers/bulgarian';
import { stemmer as da } from '@orama/stemmers/danish';
import { stemmer as nl } from '@orama/stemmers/dutch';
import { stemmer as fi } from '@orama/stemmers/finnish';
import { stemmer as fr } from '@orama/stemmers/french';
import { stemmer as de } from '@orama/stemmers/german';
import { stemmer as el } from '@orama/stemmers/greek';
import { stemmer as hu } from '@orama/stemmers/hungarian';
import { stemmer as id } from '@orama/stemmers/indonesian';
import { stemmer as it } from '@orama/stemmers/italian';
import { stemmer as lt } from '@orama/stemmers/lithuanian';
import { stemmer as no } from '@orama/stemmers/norwegian';
import { stemmer as pt } from '@orama/stemmers/portuguese';
import { stemmer as ro } from '@orama/stemmers/romanian';
import { stemmer as ru } from '@orama/stemmers/russian';
import { stemmer as es } from '@orama/stemmers/spanish';
import { stemmer as sv } from '@orama/stemmers/swedish';
import { stemmer as tr } from '@orama/stemmers/turkish';
import { stemmer as uk } from '@orama/stemmers/ukrainian';
import { LRUCache } from 'lru-cache';
import { typedWordsOf, wordsOf } from '../../catalogue/words.ts';

type Stemmer = (word: string) => string;

const BY_SCRIPT: [RegExp, Record<string, Stemmer>][] = [
  [/\p{sc=Cyrillic}/u, { ru, uk, bg }],
  [/\p{sc=Greek}/u, { el }],
  [/\p{sc=Arabic}/u, { ar }],
  [/\p{sc=Latin}/u, { da, de, es, fi, fr, hu, id, it, lt, nl, no, pt, ro, sv, tr }],
];
const SAME_STEMMER: Record<string, string> = { nb: 'no', nn: 'no' };
const LANGUAGES = new Set(BY_SCRIPT.flatMap(([, stemmers]) => Object.keys(stemmers)));
const SHORTEST = 3;

const known = new LRUCache<string, string>({ max: 50_000 });

export interface Stem {
  stem: string;
  /** As it is indexed. It names the language, so that no stemmer conflates another's words. */
  token: string;
}

function stemmersFor(word: string): Record<string, Stemmer> {
  const isWord = word.length >= SHORTEST && !/\d/.test(word);
  return (isWord && BY_SCRIPT.find(([script]) => script.test(word))?.[1]) || {};
}

function beginningOf(language: string): string {
  return `0${language}0`;
}

/** The languages of which an index has stems. `present` keeps the beginnings that any of its words has. */
export function languagesIn(present: (beginnings: string[]) => string[]): string[] {
  const found = present([...LANGUAGES].map(beginningOf));
  return [...LANGUAGES].filter((language) => found.includes(beginningOf(language)));
}

function stemOf(word: string, language: string, stemmer: Stemmer): Stem {
  const stem = wordsOf(stemmer(word)).join('');
  return { stem, token: beginningOf(language) + stem };
}

/** What each of these languages would make of a word in small letters, with its accents. */
export function stemsOf(word: string, languages: string[]): Stem[] {
  const stemmers = stemmersFor(word);
  return languages.flatMap((each) => (stemmers[each] ? stemOf(word, each, stemmers[each]) : []));
}

/** Those of a record's languages that have a stemmer here. With none given, its script may tell. */
export function stemmedLanguages(tags: string[], title: string): string[] {
  const given = tags.filter(Boolean).map((tag) => tag.split('-', 1)[0] ?? '');
  const byScript = BY_SCRIPT.slice(0, -1)
    .filter(([script]) => given.length === 0 && new RegExp(`${script.source}{4}`, 'u').test(title))
    .flatMap(([, stemmers]) => Object.keys(stemmers).slice(0, 1));
  const all = [...given.map((language) => SAME_STEMMER[language] ?? language), ...byScript];
  return [...new Set(all)].filter((language) => LANGUAGES.has(language));
}

export function stemTokens(text: string, language: string): string {
  const tokens = typedWordsOf(text).map((word) => {
    const key = `${language} ${word}`;
    let token = known.get(key);
    if (token === undefined) {
      const stemmer = stemmersFor(word)[language];
      known.set(key, (token = stemmer ? stemOf(word, language, stemmer).token : ''));
    }
    return token;
  });
  return tokens.join(' ');
}
