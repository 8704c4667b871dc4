import { isIsbn, tidyIsbn } from '../../../core/identifiers.ts';
import { arxivIdIn, doiIn } from '../../../core/text/find-identifiers.ts';
import type { TextField } from '../fields.ts';
import { identifierWord, wordsOf } from '../../catalogue/words.ts';

export type Field = TextField | 'year';

export type Token =
  | { kind: '(' | ')' | 'AND' | 'OR' | 'NOT' }
  | { kind: 'field'; field: Field }
  | { kind: 'text' | 'quote'; text: string }
  | { kind: 'identifier'; words: string[] };

const FIELDS: Record<string, Field> = {
  title: 'title',
  author: 'creators',
  subject: 'subjects',
  abstract: 'abstract',
  year: 'year',
};

const TOKEN = new RegExp(
  [
    // Identifiers come first, since a DOI may hold brackets.
    String.raw`(?:(?:doi|arxiv|isbn)[:：]? ?)?(?<identifier>(?:https?://)?(?:[\w.]*doi\.org/)?10\.\d{4,9}(?:/|%2f)[^\s"“”]+|(?:https?://)?(?:www\.)?arxiv\.org/[^\s"“”)]+|(?:\d{4}\.\d{4,5}|[a-z.-]{2,20}/\d{7})(?:v\d+)?(?!\w)|\d[\d-]{8,15}[\dx](?!\w))`,
    String.raw`(?<field>${Object.keys(FIELDS).join('|')})[:：] ?(?=\S)`,
    String.raw`(?<=^|[\s(（])(?<minus>-)(?=[\p{L}\p{N}"“(（])`,
    String.raw`["“”„](?<quote>[^"“”]*)["“”]?`,
    String.raw`(?<bracket>[()（）])`,
    String.raw`[^\s"“”„()（）]+`,
  ].join('|'),
  'giu',
);

function identifierWords(text: string): string[] {
  const isbn = tidyIsbn(text);
  if (isIsbn(isbn)) return wordsOf(isbn.replaceAll('-', ''));
  return [doiIn(text), arxivIdIn(text) || arxivIdIn(`arXiv:${text}`)]
    .filter(Boolean)
    .map(identifierWord);
}

/** A closing bracket that the identifier did not open is the query's. */
function closingBrackets(text: string): Token[] {
  const surplus = text.split(')').length - text.split('(').length;
  return Array.from({ length: Math.max(0, surplus) }, () => ({ kind: ')' }));
}

function tokensIn({ 0: text, groups = {} }: RegExpExecArray): Token[] {
  const { identifier, field, minus, quote, bracket } = groups;
  // One may also stand in quotes, or inside a publisher's address.
  const named = identifier ?? [quote?.trim() ?? text].find((each) => /^\S*\d\S*$/.test(each));
  const words = named ? identifierWords(named) : [];
  if (words.length > 0 && identifier)
    return [{ kind: 'identifier', words }, ...closingBrackets(text)];
  if (words.length > 0) return [{ kind: 'identifier', words }];
  if (field) return [{ kind: 'field', field: FIELDS[field.toLowerCase()] ?? 'title' }];
  if (minus) return [{ kind: 'NOT' }];
  if (quote !== undefined) return [{ kind: 'quote', text: quote }];
  if (bracket) return [{ kind: '(（'.includes(bracket) ? '(' : ')' }];
  // In small letters these are words of a sentence.
  return [
    text === 'AND' || text === 'OR' || text === 'NOT' ? { kind: text } : { kind: 'text', text },
  ];
}

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].flatMap(tokensIn);
}
