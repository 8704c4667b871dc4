import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Administrator } from '../../e2e/support/administrator.ts';
import type { Community } from '../../e2e/support/community.ts';
import { dataFile, edited, held, paper, pdfFile, withdrawn } from '../../e2e/support/papers.ts';
import { statusOf } from '../../e2e/support/portal.ts';
import { remainsOf } from '../../e2e/support/remains.ts';
import { backedUp } from '../../e2e/support/restoring.ts';
import { authorAndReviewer } from '../../e2e/support/reviewed.ts';

async function erase(community: Community, key: string, more = {}) {
  const admin = await Administrator.signIn(community);
  const { text } = await admin.post(`/records/${key}/erase`, { sure: 'true', ...more });
  expect(text).toContain('Erased the record');
  await expect.poll(() => community.arc.erasures.dueSteps()).toEqual([]);
}

test.for(['withdrawn', 'replaced'])(
  'the file of an erased record stays unpublished, also if it was %s after its takedown',
  async (how) => {
    const { community, tab, attach, send, keyOf, urlOf } = await authorAndReviewer({
      review: false,
    });
    const file = dataFile('pirated.bin');
    const first = await send(paper('Pirated', { files: attach(file) }));
    community.arc.moderation.takeDown(keyOf(first), 'Not hers');
    const next =
      how === 'withdrawn' ? withdrawn(first) : edited(first, { files: attach(dataFile('b.bin')) });
    await send(next);
    const again = await send(paper('Again', { files: attach(file) }));
    expect(await statusOf(urlOf(again, file.name))).toBe(404);
    await erase(community, keyOf(first), { shared: 'erase' });
    await expect.poll(async () => (await tab.receipt(first.id)).hold?.kind).toBe('erased');
    expect(await statusOf(urlOf(again, file.name))).toBe(404);
  },
);

test('an erased file leaves no text in a replaced catalogue that has it under another record', async () => {
  const { community, tab, attach, send, keyOf } = await authorAndReviewer({ review: false });
  const marker = 'Qzepdftextgluk';
  const pdf = await pdfFile('paper.pdf', [`On the ${marker}`]);
  await send(paper('First', { files: attach(pdf) }));
  await expect.poll(() => community.titles(marker)).toEqual(['First']);
  const restore = await backedUp(community);
  await restore();
  await tab.connect();
  const second = await send(paper('Second', { files: attach(pdf) }));
  await erase(community, keyOf(second), { shared: 'erase' });
  expect(remainsOf(community.data, [marker])).toEqual([]);
});

test('a restore does not delete a file that an erasure left to a later record', async () => {
  const { community, attach, send, keyOf } = await authorAndReviewer({ review: false });
  const file = { ...dataFile('shared.bin'), buffer: Buffer.from('Qzdbytesfrodk') };
  const first = await send(paper('First', { files: attach(file) }));
  const restore = await backedUp(community);
  await send(paper('Second', { embargo: '2999-01-01', files: attach(held(file)) }));
  await erase(community, keyOf(first), { shared: 'spare' });
  expect(remainsOf(join(community.data, 'cache'), ['Qzdbytesfrodk'])).toHaveLength(1);
  await restore();
  await expect.poll(() => community.arc.erasures.dueSteps()).toEqual([]);
  expect(remainsOf(join(community.data, 'cache'), ['Qzdbytesfrodk'])).toHaveLength(1);
});
