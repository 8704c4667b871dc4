import temml from 'temml';
import { Markup, withoutIllegalCharacters } from '../../../core/xml/markup.ts';

const MAX_LENGTH = 1000;
const MAX_FORMULAS = 100;
const MAX_MARKUP = 30_000;

/**
 * `$$…$$`, `\[…\]`, `\(…\)` or `$…$`. A lone dollar sign opens a formula only before a non-space,
 * and the next closes it only after a non-space and before no digit, so "$5 and $10" is text.
 */
const FORMULA = new RegExp(
  [
    String.raw`\$\$([^$]{1,${MAX_LENGTH}})\$\$`,
    String.raw`\\\[((?:(?!\\\[).){1,${MAX_LENGTH}}?)\\\]`,
    String.raw`\\\(((?:(?!\\\().){1,${MAX_LENGTH}}?)\\\)`,
    String.raw`(?<![\\$])\$(?!\s)((?:[^$\\]|\\.){1,${MAX_LENGTH}})(?<!\s)\$(?!\d)`,
  ].join('|'),
  'gs',
);

/** A price and then words, as in "$5 or 10$", or in a script that sets no spaces. */
const PRICE = /^\d[\d.,]*(\s+\p{L}{2,}\s|\p{sc=Han})[^\\]*$/u;

/** With these a few characters can ask for any amount of work, or put a link in the page. */
const REFUSED =
  /\\([gex]?def|(future)?let|(re)?newcommand|providecommand|(eq)?ref|label)(?![a-z])|align(ed)?at/;

interface Formula {
  start: number;
  end: number;
  tex: string;
  display: boolean;
}

export function formulasIn(text: string): Formula[] {
  const formulas: Formula[] = [];
  for (const { 0: whole, 1: dollars, 2: brackets, 3: round, 4: single, index } of text.matchAll(
    FORMULA,
  )) {
    if (single && PRICE.test(single)) continue;
    const display = dollars ?? brackets;
    const tex = display ?? round ?? single ?? '';
    formulas.push({ start: index, end: index + whole.length, tex, display: display !== undefined });
    if (formulas.length === MAX_FORMULAS) break;
  }
  return formulas;
}

/** Undefined for TeX that is faulty or refused, which then stays text. */
export function mathml(tex: string, displayMode: boolean): Markup | undefined {
  if (REFUSED.test(tex)) return undefined;
  try {
    const markup = temml.renderToString(withoutIllegalCharacters(tex), {
      displayMode,
      throwOnError: true,
      trust: false,
      macros: {},
      maxExpand: 200,
      maxSize: [5, 50],
    });
    // The pages' policy allows no inline style.
    return markup.length > MAX_MARKUP
      ? undefined
      : new Markup(markup.replace(/ style="[^"]*"/g, ''));
  } catch {
    return undefined;
  }
}
