import { expect, test } from 'vitest';
import { readResponse } from '../../core/oai/response.ts';
import { Community } from '../../e2e/support/community.ts';
import { edited, paper, withdrawn } from '../../e2e/support/papers.ts';
import { textAt } from '../../e2e/support/portal.ts';

test('a withdrawal reaches the set that listed the record, whatever a waiting edit called it', async () => {
  const community = await Community.start();
  const listed = async (set: string) =>
    readResponse(
      await textAt(`${community.url}/oai?verb=ListRecords&metadataPrefix=oai_dc&set=${set}`),
    ).records;
  const tab = await community.archivelet();
  const item = paper({ title: 'Tides', type: 'thesis' });
  await tab.put(item);
  await expect.poll(() => listed('thesis')).toMatchObject([{ deleted: false }]);

  community.arc.community.setReview(true);
  const edit = edited(item, { metadata: { ...item.content.metadata, type: 'article' } });
  await tab.put(edit);
  await expect.poll(async () => (await tab.receipt(item.id))?.hold).toBeTruthy();
  expect(await listed('thesis')).toMatchObject([{ deleted: false }]);
  await tab.put(withdrawn(edit));
  await expect.poll(() => listed('local')).toMatchObject([{ deleted: true }]);
  expect(await listed('thesis')).toMatchObject([{ deleted: true }]);
});
