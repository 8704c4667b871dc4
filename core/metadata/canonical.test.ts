import { expect, test } from 'vitest';
import { canonical, same } from './canonical.ts';

test('two values are the same exactly where their canonical JSON is', () => {
  const objects = [
    {},
    { a: undefined },
    { a: null },
    { a: 1, b: [2] },
    { b: [2], a: 1 },
    { a: {} },
  ];
  const own = [{ extra: {} }, { extra: { grant: '' } }, { extra: { grant: '1' } }];
  const values = [
    undefined,
    null,
    0,
    '',
    '0',
    [],
    [null],
    [undefined],
    [1, 2],
    [2, 1],
    { 0: null },
  ];
  const all = [...objects, ...own, ...values];
  for (const a of all) {
    const copies = structuredClone(all);
    expect(copies.filter((b) => same(a, b))).toEqual(
      copies.filter((b) => canonical(a) === canonical(b)),
    );
  }
});

test('comparing a draft with its record does not go through the authors that they share', () => {
  const creators = new Proxy([], { get: () => expect.unreachable() });
  expect(same({ creators, title: 'Tides' }, { creators, title: 'Tides' })).toBe(true);
});
