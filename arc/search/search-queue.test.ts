import { expect, test } from 'vitest';
import { SearchQueue, TurnedAway } from './search-queue.ts';

test('a search is not run for one who has left, nor with 200 waiting', async () => {
  const queue = new SearchQueue();
  let release;
  void queue.run(() => new Promise((resolve) => (release = resolve)));
  const askers = Array.from({ length: 201 }, () => ({ hasLeft: false }));
  const asked = askers.map((asker, n) => queue.run(async () => n, asker).catch((error) => error));
  askers[1].hasLeft = true;
  release();
  const answers = await Promise.all(asked);
  expect(answers.flatMap((answer, n) => (answer instanceof TurnedAway ? n : []))).toEqual([1, 200]);
});
