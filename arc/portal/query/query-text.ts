import { LIMITS } from '../../../core/limits.ts';
import { tokensOf } from '../../search/syntax/tokens.ts';

/** The advanced form's text fields, each with the prefix that does the same in the search box. */
const WORD_FIELDS = { titled: 'title', by: 'author', about: 'subject' } as const;

/** `author:"Lei Li"` matches within one author, where `author:Lei author:Li` would take two. */
function namesIn(text: string): string[] {
  return text
    .split(/[;；"“”]|\s(?:and|AND|&)\s/)
    .map((name) => name.trim())
    .filter(Boolean)
    .map((name) => (/^\p{L}+\*$/u.test(name) ? name : `"${name}"`));
}

/** Without brackets, an OR in one box would reach over the other boxes. */
function hasChoice(text: string): boolean {
  return tokensOf(text).some(({ kind }) => kind === 'OR');
}

function piecesOf(prefix: string, text: string): string[] {
  if (prefix === 'author') {
    const choices = text.split(/\sOR\s/).map(namesIn);
    return choices.length > 1
      ? [`(${choices.map((names) => names.join(' ')).join(' OR ')})`]
      : choices.flat();
  }
  return hasChoice(text) ? [`(${text})`] : (text.match(/"[^"]+"|[^\s"]+/g) ?? []);
}

/** The search box and the advanced form's boxes as one query. */
export function textOf(parameters: URLSearchParams): string {
  const given = (name: string): string => (parameters.get(name) ?? '').trim();
  const phrase = given('phrase').replace(/["“”]/g, '');
  const fielded = Object.entries(WORD_FIELDS).flatMap(([name, prefix]) =>
    piecesOf(prefix, given(name)).map((piece) => `${prefix}:${piece}`),
  );
  const more = [phrase && `"${phrase}"`, ...fielded].filter(Boolean);
  const q = parameters.get('q')?.trimStart() ?? '';
  const pieces = [more.length > 0 && hasChoice(q) ? `(${q})` : q, ...more];
  return pieces.filter(Boolean).join(' ').slice(0, LIMITS.line).toWellFormed();
}
