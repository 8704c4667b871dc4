import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import type { Span } from './matches.ts';
import { formulasIn, mathml } from './mathematics.ts';

/** A part of a text, with its matches marked. Matches that touch become one mark. */
export function marked(
  text: string,
  matches: Span[],
  part: Span = { start: 0, end: text.length },
): Fragment {
  const marks: Span[] = [];
  for (const match of matches) {
    const start = Math.max(match.start, part.start);
    const end = Math.min(match.end, part.end);
    const last = marks.at(-1);
    if (start >= end) continue;
    if (last && text.slice(last.end, start).trim() === '') last.end = Math.max(last.end, end);
    else marks.push({ start, end });
  }
  return [
    marks.map(({ start, end }, place) => [
      text.slice(marks[place - 1]?.end ?? part.start, start),
      html`<mark>${text.slice(start, end)}</mark>`,
    ]),
    text.slice(marks.at(-1)?.end ?? part.start, part.end),
  ];
}

/** The same, with TeX set as MathML. A formula is never cut, and only a whole text has displays. */
export function richText(text: string, matches: Span[] = [], part?: Span): Fragment {
  const { start, end } = part ?? { start: 0, end: text.length };
  const pieces: Fragment[] = [];
  let at = start;
  for (const formula of formulasIn(text)) {
    if (formula.end <= start || formula.start >= end) continue;
    const markup = mathml(formula.tex, formula.display && !part);
    if (!markup) continue;
    pieces.push(marked(text, matches, { start: at, end: formula.start }), markup);
    at = formula.end;
  }
  return [pieces, marked(text, matches, { start: at, end })];
}
