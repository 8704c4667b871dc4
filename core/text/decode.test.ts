import { expect, test } from 'vitest';
import { decodeText } from './decode.ts';

const entry = (author: string, title: string) =>
  `@article{k1,\n  author = {${author}},\n  title = {${title}},\n  year = {2020}\n}\n`;
const latin1 = (text: string) => Buffer.from(text, 'latin1');
const MIXED = entry('Šimek, Zoë and 张三', 'The sea’s œuvre');

test('UTF-8 and UTF-16 are read with a byte order mark and without', () => {
  for (const text of [MIXED, `\uFEFF${MIXED}`]) {
    expect(decodeText(Buffer.from(text))).toBe(MIXED);
    expect(decodeText(Buffer.from(text, 'utf16le'))).toBe(MIXED);
    expect(decodeText(Buffer.from(text, 'utf16le').swap16())).toBe(MIXED);
  }
  expect(decodeText(new Uint8Array())).toBe('');
});

test('Windows-1252 keeps the characters that Latin-1 lacks, even if it is declared as that', () => {
  const bytes = latin1(entry('\x8aimek, Zo\xeb', 'The sea\x92s \x9cuvre for 5 \x80'));
  for (const declared of [undefined, 'ISO-8859-1', 'no-such-charset']) {
    expect(decodeText(bytes, declared)).toBe(entry('Šimek, Zoë', 'The sea’s œuvre for 5 €'));
  }
});

test('a few Chinese words in GB18030 are read', () => {
  const bytes = latin1(entry('\xd5\xc5\xc8\xfd', '\xb3\xb1\xcf\xab\xd1\xd0\xbe\xbf'));
  expect(decodeText(bytes)).toBe(entry('张三', '潮汐研究'));
});

test('one accent at the end of a large file is read', () => {
  const text = entry('Doe, Jane', 'Tides').repeat(5000) + entry('Müller, J.', 'Tides');
  for (const bytes of [Buffer.from(text), latin1(text)]) {
    expect(decodeText(bytes).slice(-100)).toBe(text.slice(-100));
  }
});

test('a bad byte in what is declared as UTF-8 costs one character', () => {
  expect(decodeText(Buffer.concat([Buffer.from('Zoë'), latin1('\x92')]), 'UTF-8')).toBe(
    'Zoë\uFFFD',
  );
});
