import { expect, test } from 'vitest';
import { formatSize } from './size.ts';

test.each([
  [0, '0 B'],
  [1023, '1023 B'],
  [638_800, '623.8 KB'],
  [1024 ** 2 - 1, '1 MB'],
  [4 * 1024 ** 3, '4 GB'],
  [1024 ** 5, '1024 TB'],
])('%i bytes read as %s', (bytes, text) => {
  expect(formatSize(bytes)).toBe(text);
});
