import { expect, test } from 'vitest';
import { xml } from '../../../core/xml/markup.ts';
import { richText } from './rich-text.ts';

const set = (text, part?) => xml`${richText(text, [], part)}`.text;
const outline = (text, part?) => set(text, part).replace(/<math.*?<\/math>/gs, '⟨math⟩');

test.each([
  ['An $L^p$ bound', 'An ⟨math⟩ bound'],
  ['$2$-groups and $3 + x$', '⟨math⟩-groups and ⟨math⟩'],
  [String.raw`Both \(a\) and \[b\] and $$c$$`, 'Both ⟨math⟩ and ⟨math⟩ and ⟨math⟩'],
  ['For $5 we get $n$ runs', 'For $5 we get ⟨math⟩ runs'],
])('TeX in "%s" becomes MathML', (text, expected) => {
  expect(outline(text)).toBe(expected);
});

test.each([
  'It costs $5 and $10',
  'From $5-$10, or US$3 to US$4',
  'Pay 5$ or 10$ now',
  'Pay $5 here or 10$ there',
  '价格从$5涨到10$',
  String.raw`An escaped \$x\$`,
  String.raw`A faulty $\frac{1$`,
  String.raw`$\href{https://example.org}{x}$`,
  String.raw`$\includegraphics{a.png}$`,
  String.raw`$\ref{top}$`,
  String.raw`$\def\a#1{\a{#1#1#1#1}}\a{x}$`,
  String.raw`$\begin{alignedat}{999999999}a\end{alignedat}$`,
  `$${'x+'.repeat(600)}x$`,
])('"%s" stays text', (text) => {
  expect(set(text)).toBe(text);
});

test('a formula brings no markup or style of its own', () => {
  const markup = set(String.raw`$\text{<img src=x onerror="a">} \boxed{x} \operatorname{<b>}$`);
  expect(markup).toMatch(/^<math>.*&lt;img/);
  expect(markup).not.toMatch(/<(?!\/?m[a-z]+[ >])| style=/);
});

test('only so many formulas are set, and a snippet cuts none in two', () => {
  expect(set('$x$ '.repeat(500)).match(/<math/g)).toHaveLength(100);
  expect(outline('so $a + b$ and $c + d$ hold', { start: 6, end: 18 })).toBe('⟨math⟩ and ⟨math⟩');
});
