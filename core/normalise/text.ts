import { decodeHTMLStrict } from 'entities/decode';

const ATTRIBUTES = String.raw`(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?`;
const BLOCK = new RegExp(`</?(?:jats:)?(?:p|br|div|li|h\\d|sec|title)${ATTRIBUTES}>`, 'gi');
const INLINE = new RegExp(
  '</?(?:(?:jats|mml):[\\w-]+|a|b|i|u|em|strong|span|font|su[bp]|inf|scp?|italic|bold|[ou]l)' +
    `${ATTRIBUTES}>`,
  'gi',
);

/** Text without HTML or JATS. Only known tags go, so `a <b and c> d` stays as it is. */
export function withoutMarkup(text: string): string {
  const bare = text.includes('<') ? text.replace(BLOCK, '\n\n').replace(INLINE, '') : text;
  return bare.includes('&') ? decodeHTMLStrict(bare) : bare;
}

/** One line, with single spaces and no control characters. */
export function oneLine(text: string): string {
  return /[^\S ]|\p{Cc}| {2}/u.test(text) ? text.replace(/[\s\p{Cc}]+/gu, ' ').trim() : text.trim();
}

/** Joins wrapped lines, and keeps the blank lines between paragraphs. */
export function paragraphs(text: string): string {
  return text
    .split(/\n[^\S\n]*\n/)
    .map(oneLine)
    .filter(Boolean)
    .join('\n\n');
}
