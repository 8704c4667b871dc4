import fc from 'fast-check';
import { expect, test } from 'vitest';
import { xml } from '../../../core/xml/markup.ts';
import { termsOf } from '../../search/terms.ts';
import { matchesIn } from './matches.ts';
import { marked } from './rich-text.ts';
import { snippetOf } from './snippet.ts';

const plain = (markup) => xml`${markup}`.text.replaceAll('<mark>', '[').replaceAll('</mark>', ']');
const sought = (query, typos = false) => ({ terms: termsOf(query), typos });
const highlight = (query, text, typos = false) =>
  plain(marked(text, matchesIn(text, 'title', sought(query, typos))));
const filler = 'Nothing of note is said in this sentence. '.repeat(30);

test.each([
  ['godel', 'On Gödel’s proof', 'On [Gödel]’s proof'],
  ['gödel', 'On GODEL', 'On [GODEL]'],
  ['cafe', 'A cafe\u0301 talk', 'A [cafe\u0301] talk'],
  ['strasse field', 'Die Straße, a ﬁeld', 'Die [Straße], a [ﬁeld]'],
  ['orb', 'Orbits absorb', '[Orbits] absorb'],
  ['orb ', 'Orbits of an orb', 'Orbits of an [orb]'],
  ['"red giant"', 'A giant red star, a red giant', 'A giant red star, a [red giant]'],
  ['神经网络', '基于BERT神经网络的经济', '基于BERT[神经网络]的经济'],
  ['bert', '基于BERT的模型', '基于[BERT]的模型'],
  ['author:kepler orbits', 'Kepler on orbits', 'Kepler on [orbits]'],
  ['amp mark', 'R&D <mark>', 'R&amp;D &lt;[mark]&gt;'],
])('%s is marked in "%s"', (query, text, expected) => {
  expect(highlight(query, text)).toBe(expected);
});

test('a typo is marked only where the engine forgave it', () => {
  expect(highlight('eliptical', 'Elliptical orbits', true)).toBe('[Elliptical] orbits');
  expect(highlight('obrits ', 'Elliptical orbits', true)).toBe('Elliptical [orbits]');
  expect(highlight('eliptical', 'Elliptical orbits')).toBe('Elliptical orbits');
  expect(highlight('"eliptical"', 'Elliptical orbits', true)).toBe('Elliptical orbits');
  expect(highlight('model ', 'A modal model', true)).toBe('A modal [model]');
  expect(highlight('star ', 'A stir', true)).toBe('A stir');
});

test('a snippet is the stretch with the most terms, and marks no "the"', () => {
  const abstract = `A comet. ${filler}Here the comet has a tail. ${filler}`;
  const text = plain(snippetOf(abstract, () => '', sought('the comet tail'), []).markup);
  expect(text).toMatch(/^…\s\w.* Here the \[comet\] has a \[tail\]\. .*\s…$/);
  expect(text.length).toBeLessThan(270);
});

test.each([
  ['poincare', 'Poincaré'],
  ['"ring of dust"', 'ring of\ndust'],
  ['引力波', '引力波'],
])('%s is shown from deep in the full text when the abstract lacks it', (query, written) => {
  const fullText = `${filler.repeat(100)}${written} ${filler}`;
  const { markup, fromFullText } = snippetOf('An abstract.', () => fullText, sought(query), []);
  expect([fromFullText, plain(markup)]).toEqual([true, expect.stringContaining(`[${written}]`)]);
});

test('marking changes no text, whatever is searched for', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab é<&"$ 网络ß'.split('')), maxLength: 40 });
  fc.assert(
    fc.property(text, text, (query, title) => {
      expect(highlight(query, title, true).replace(/[[\]]/g, '')).toBe(xml`${title}`.text);
    }),
    { seed: 1609 },
  );
});
