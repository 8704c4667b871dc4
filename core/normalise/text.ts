import { decodeHTMLStrict } from 'entities/decode';

const ATTRIBUTES = String.raw`(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?`;
const BLOCK = new RegExp(`</?(?:jats:)?(?:p|br|div|li|h\\d|sec|title)${ATTRIBUTES}>`, 'gi');
const INLINE = new RegExp(
  '</?(?:(?:jats|mml):[\\w-]+|a|b|i|u|em|strong|span|font|su[bp]|inf|scp?|italic|bold|[ou]l)' +
    `${ATTRIBUTES}>`,
  'gi',
);

/** Any control character, and any space but the plain one. */
const UNTIDY = /[^ -~\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u2030-\u205e\u3001-\ufefe\uff00-\uffff]/;

/** Text without HTML or JATS. Only known tags go, so `a <b and c> d` stays as it is. */
export function withoutMarkup(text: string): string {
  const bare = text.includes('<') ? text.replace(BLOCK, '\n\n').replace(INLINE, '') : text;
  return bare.includes('&') ? decodeHTMLStrict(bare) : bare;
}

/** One line, with single spaces and no control characters. */
export function oneLine(text: string): string {
  return text.includes('  ') || UNTIDY.test(text)
    ? text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
    : text.trim();
}

/** Joins wrapped lines, and keeps the blank lines between paragraphs. */
export function paragraphs(text: string): string {
  return text
    .split(/\n[^\S\n]*\n/)
    .map(oneLine)
    .filter(Boolean)
    .join('\n\n');
}
