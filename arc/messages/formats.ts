import { type Person, personNamed } from '../../core/metadata/metadata.ts';
import { partsOf } from '../../core/names/name.ts';
import { type Clock, DAY, formatDay, formatTime, type Seconds } from '../../core/time.ts';
import { type Markup, xml as html } from '../../core/xml/markup.ts';
import type { Messages } from './en.ts';

/** A year, month or day in words, no more exact than it was given. */
export function dateInWords({ dateLocale }: Messages, date: string): string {
  const [, month, day] = date.split('-');
  if (!month) return date;
  return new Date(date).toLocaleDateString(dateLocale, {
    timeZone: 'UTC',
    year: 'numeric',
    month: 'long',
    day: day ? 'numeric' : undefined,
  });
}

/** The day only, since times would show an author's working hours. */
export function dayElement(t: Messages, time: Seconds): Markup {
  const day = formatDay(time);
  return html`<time datetime="${day}">${dateInWords(t, day)}</time>`;
}

export function figure(count: number): string {
  return count.toLocaleString('en');
}

export function languageName({ tag }: Messages, language: string): string {
  const [code = ''] = language.split('-');
  const names = /^[a-z]{2,3}$/.test(code) && new Intl.DisplayNames(tag, { type: 'language' });
  return (names && names.of(code)) || language;
}

/** Chinese, Japanese and Korean names put the family name first, and are never cut to initials. */
function isWrittenWhole(name: string): boolean {
  return /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]+$/u.test(name);
}

/** "Noether, Emmy" as it is spoken: "Emmy Noether". */
export function spokenName(named: Person | string): string {
  const person = typeof named === 'string' ? personNamed(named) : named;
  const parts = person.name.includes(',') ? partsOf(person) : { literal: person.name };
  if ('literal' in parts) return person.name;
  const { family, given, suffix = '' } = parts;
  if (isWrittenWhole(family + given + suffix)) return family + given + suffix;
  return [given, family, suffix].filter(Boolean).join(' ');
}

/** Cut to a length, for places that can neither wrap nor scroll. */
export function shortened(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > length ? `${line.slice(0, length - 1).trimEnd()}…` : line;
}

export function quoted(t: Messages, text: string): string {
  return t.quoted(shortened(text, 200));
}

const UNITS = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** "3 hours ago" or "in 2 days", which is right in every time zone. */
export function when({ t, clock }: { t: Messages; clock: Clock }, time: Seconds): Markup {
  const distance = time - clock();
  const [unit, length = 1] = UNITS.find(([, each]) => Math.abs(distance) >= each) ?? [];
  const near = distance > 0 ? t.soon : t.justNow;
  const words = unit
    ? new Intl.RelativeTimeFormat(t.tag).format(Math.round(distance / length), unit)
    : near;
  const exact = formatTime(time);
  return html`<time datetime="${exact}" title="${exact}">${words}</time>`;
}
