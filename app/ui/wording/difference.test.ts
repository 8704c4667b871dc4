import { expect, test } from 'vitest';
import { differenceOf } from './difference.ts';

test.each([
  ['abcdXefgh', 'abcdYZefgh', '…cd[X]ef…'],
  ['aa', 'aaa', 'aa[]'],
  ['aaa', 'aa', 'aa[a]'],
  ['', 'ab', '[]'],
  ['ba', 'ab', '[ba]'],
])('a clash shows where %j differs from %j, and little else', (own, other, shown) => {
  const { before, changed, after, cut } = differenceOf(own.split(''), other.split(''), 2);
  const [start, end] = cut.map((left) => (left ? '…' : ''));
  expect([start, ...before, '[', ...changed, ']', ...after, end].join('')).toBe(shown);
});
