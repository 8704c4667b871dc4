import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseXml } from './tree.ts';

test('text is decoded once and otherwise left as it is', () => {
  const root = parseXml(
    '<a b="&#233;&amp;lt;"> 2101.00010 &amp;lt;&#x1F600;<![CDATA[&amp;<]]></a>',
  );
  expect(root.attributes.b).toBe('é&lt;');
  expect(root.text).toBe(' 2101.00010 &lt;😀&amp;<');
});

test('long plain text comes through in elements and CDATA alike, and in its order', () => {
  const long = (word: string) => `${word} $& "é" `.repeat(20).replaceAll('&', '1');
  const root = parseXml(
    `<a><b>${long('x')}</b><![CDATA[>${long('y')}<]]><!-->${long('z')}<--></a>`,
  );
  expect(root.text).toBe(`${long('x')}>${long('y')}<`);
});

test('prefixes resolve to namespaces that were declared further up', () => {
  const root = parseXml('<a xmlns="urn:a" xmlns:p="urn:p"><p:b/><b/></a>');
  expect(root.children).toMatchObject([
    { name: 'b', namespace: 'urn:p' },
    { name: 'b', namespace: 'urn:a' },
  ]);
});

test('a document with very many escapes is read whole', () => {
  expect(parseXml(`<a>${'&amp;&#233;'.repeat(200_000)}</a>`).text).toHaveLength(400_000);
});

test('truncated input and DTD entities are refused', () => {
  expect(() => parseXml('<a><b>one</b><b>tw')).toThrow('Not well-formed');
  expect(() => parseXml('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>')).toThrow('entities');
  const hidden = '<!-- <![CDATA[ --><!DOCTYPE a SYSTEM ">" [<!ENTITY e "x">]><a>&e;</a>';
  expect(() => parseXml(hidden)).toThrow('entities');
  expect(() => parseXml('<!DOCTYPE '.repeat(500_000))).toThrow('Not well-formed');
  expect(parseXml('<a><![CDATA[<!DOCTYPE a [ ]]></a>').text).toBe('<!DOCTYPE a [ ');
});

const PIECES =
  `<b>x</b>|<p:c xml:lang="en">é > ]]</p:c>|<b></b>|<b>&lt;</b>|<b>x\r\ny</b>|<b>x</B>|<e/>|text| \n
|<d xmlns:p="urn:p">|</d>|<e f="<b>x</b>"/>|&#xFFFF;|<![CDATA[|]]>|<!--|-->|<?pi |?>|${'long '.repeat(30)}`.split(
    '|',
  );

test('a document reads the same with and without its plain elements lifted out', () => {
  const read = (text: string) => {
    try {
      return JSON.stringify(parseXml(text), (key, value) => (key === 'scope' ? undefined : value));
    } catch {
      return 'refused';
    }
  };
  let wellFormed = 0;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }), (pieces) => {
      const text = `<a>${pieces.join('')}</a>`;
      // A stray mark has the whole document go to the library.
      const whole = read(`<!--\uffff-->${text}`);
      expect(read(text)).toBe(whole);
      wellFormed += Number(whole !== 'refused');
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(wellFormed).toBeGreaterThan(500);
});

test('an error names its line, also after lifted elements', () => {
  expect(() => parseXml('<a>\n<b>one\ntwo</b>\n<b>x</c></a>')).toThrow('at line 4');
  expect(parseXml('<a>alone</a>').text).toBe('alone');
});

test('a huge text is read if it is plain, and else refused before it can fill the memory', () => {
  const huge = 'x'.repeat(6_000_000);
  expect(parseXml(`<a><b c="d">${huge}</b></a>`).text).toHaveLength(huge.length);
  expect(() => parseXml(`<a><b>&amp;${huge}</b></a>`)).toThrow('over five million characters');
});
