import { cpSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, testFolder } from '../../e2e/support/operator.ts';
import { fillFolder } from './fill-folder.ts';

function fill(folder: string, names: string[], meanwhile = async () => {}) {
  return fillFolder(folder, async (work) => {
    for (const name of names) writeFileSync(join(work, name), name);
    await meanwhile();
  });
}

/** A target as a kill leaves it, with `moved` already in their places. */
async function killed(moved: string[]) {
  const [folder, copy] = [testFolder(), testFolder()];
  await fill(folder, ['a', 'b'], async () => cpSync(folder, copy, { recursive: true }));
  if (moved.length > 0) writeFileSync(join(copy, 'UNFINISHED/locks/moving.json'), '["a","b"]');
  for (const name of moved) renameSync(join(copy, 'UNFINISHED', name), join(copy, name));
  return copy;
}

test.for([[[]], [['a']], [['a', 'b']]])(
  'a rerun replaces all that a killed backup or export has left, with %j in place',
  async ([moved]) => {
    const folder = await killed(moved);
    await fill(folder, ['b', 'c']);
    expect(readdirSync(folder)).toEqual(['b', 'c']);
  },
);

test('a rerun takes neither a person’s files nor the folder of a run that is going on', async () => {
  const [added, own, busy] = [await killed(['a']), testFolder(), testFolder()];
  writeFileSync(join(added, 'notes.txt'), 'mine');
  mkdirSync(join(own, 'UNFINISHED'));
  writeFileSync(join(own, 'UNFINISHED/novel.txt'), 'mine');
  for (const folder of [added, own]) {
    const before = contentsOf(folder);
    await expect(fill(folder, ['c'])).rejects.toThrow('is not empty');
    expect(contentsOf(folder)).toEqual(before);
  }
  await fill(busy, ['a'], () => expect(fill(busy, ['c'])).rejects.toThrow('Another backup'));
  expect(readdirSync(busy)).toEqual(['a']);
});
