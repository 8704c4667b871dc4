import { expect, test } from 'vitest';
import { judge, revise, reviseBecause, supersede } from './revision.ts';

const first = revise(undefined);
const second = revise(first);
const rival = revise(first);

test.each([
  ['the same revision', second, false, 'same'],
  ['an edit that descends from it', revise(revise(second)), false, 'newer'],
  ['an ancestor', first, false, 'stale'],
  ['an old withdrawal', first, true, 'stale'],
  ['an edit from a stale device', rival, false, 'conflict'],
  ['a new withdrawal from a stale device', rival, true, 'newer'],
])('against the held revision, %s', (_, lineage, withdrawn, verdict) => {
  expect(judge(second, { lineage, withdrawn })).toBe(verdict);
});

test.each([false, true])('what a withdrawal overruled stays a conflict for good', (withdrawn) => {
  const overruling = supersede(rival, second);
  const republished = supersede(revise(rival), overruling);
  for (const held of [overruling, republished]) {
    expect(judge(held, { lineage: second, withdrawn })).toBe('conflict');
    expect(judge(held, { lineage: first, withdrawn })).toBe('stale');
  }
});

test('two devices that end one embargo make one revision', () => {
  expect(reviseBecause(first, 'embargo')).toEqual(reviseBecause(first, 'embargo'));
  expect(reviseBecause(first, 'embargo').revision).not.toBe(
    reviseBecause(second, 'embargo').revision,
  );
});
