import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acceptLoss } from '../../cli/data-folder/parts/accept-loss.ts';
import { Community } from '../../e2e/support/community.ts';
import { edited, paper, withdrawn } from '../../e2e/support/papers.ts';
import { statusOf } from '../../e2e/support/portal.ts';
import { replyWith, ScriptedTab } from '../../e2e/support/scripted-tab.ts';

const listings = (tab: ScriptedTab) =>
  tab.requests.flatMap((r) => (r.kind === 'oai' && r.query.includes('ListRecords') ? r.query : []));

test('Arc follows publishing, editing and withdrawing, and asks only for what is new', async () => {
  const community = await Community.start();
  const tab = await community.archivelet();
  const first = await tab.publish('First');
  await expect.poll(() => community.titles()).toEqual(['First']);
  const { url } = (await community.hit('First'))!;

  const second = edited(first, {}, 'Second');
  await tab.put(second);
  await expect.poll(() => community.hit('Second')).toMatchObject({ url, availability: 'link' });
  expect(await community.titles('First')).toEqual([]);
  expect(listings(tab).at(-1)).toContain('from=');

  await tab.put(withdrawn(second));
  await expect.poll(() => community.titles()).toEqual([]);
  expect(await statusOf(url)).toBe(410);
});

test('several pages are harvested, and an archivelet with nothing new costs no harvest', async () => {
  const community = await Community.start();
  const tab = await ScriptedTab.create(community.url);
  await tab.put(...Array.from({ length: 1001 }, (_, n) => paper(`Paper ${n}`)));
  await tab.connect();
  await expect.poll(async () => (await community.search()).total).toBe(1001);
  await community.restart();
  tab.requests.length = 0;
  await tab.connect();
  // Arc takes presence in order, so once it has harvested a later arrival it has passed over ours.
  await (await community.archivelet('Bob')).publish('Later');
  await expect.poll(() => community.titles('Later')).toEqual(['Later']);
  expect(listings(tab)).toEqual([]);
});

test('an emptied or stale device removes nothing and rolls nothing back', async () => {
  const community = await Community.start();
  const tab = await community.archivelet();
  const [kept, changed, gone] = [paper('Kept'), paper('Old'), paper('Gone')];
  await tab.put(kept, edited(changed, {}, 'New'), withdrawn(gone));
  await expect.poll(() => community.titles()).toEqual(['Kept', 'New']);

  const stale = await new ScriptedTab(community.url, tab.identity).connect();
  await stale.put(edited(changed, {}, 'Rival'), edited(gone, {}, 'Revived'), paper('Added'));
  await expect.poll(() => community.titles()).toEqual(['Added', 'Kept', 'New']);
  await stale.put(withdrawn(changed));
  await expect.poll(() => community.titles()).toEqual(['Added', 'Kept']);
});

test("no source can touch or fetch another's record", async () => {
  const community = await Community.start();
  const [ada, mallory] = [await community.archivelet(), await community.archivelet('Mallory')];
  const item = await ada.publish('Mine');
  await expect.poll(() => community.titles()).toEqual(['Mine']);
  expect(await mallory.client.ask({ kind: 'items', ids: [item.id] })).toEqual([]);
  await mallory.put(withdrawn(item), paper('Hers'));
  await expect.poll(() => community.titles()).toEqual(['Hers', 'Mine']);
});

test('one invalid record is logged, and costs the others nothing', async () => {
  const community = await Community.start();
  const bad = paper({ title: 'Bad', url: 'javascript:alert(1)' });
  await (await community.archivelet()).put(bad, paper('Good'));
  await expect.poll(() => community.titles()).toEqual(['Good']);
  expect(community.logged).toContainEqual(
    expect.objectContaining({ identifier: bad.id, reason: expect.stringContaining('url') }),
  );
});

test('a harvest that gets a cut-off page is tried again', async () => {
  const community = await Community.start();
  const tab = await ScriptedTab.create(community.url);
  await tab.publish('Whole');
  tab.answer = async (request) =>
    listings(tab).length === 1
      ? replyWith(Buffer.from('<OAI-PMH><List'))
      : tab.honestAnswer(request);
  await tab.connect();
  await expect.poll(() => community.titles()).toEqual(['Whole']);
});

test("nothing is missed after the relay's clock is set back", async () => {
  const community = await Community.start();
  community.skew = 1e8;
  const tab = await community.archivelet();
  await tab.publish('Before');
  await expect.poll(() => community.titles()).toEqual(['Before']);
  community.skew = 0;
  await (await new ScriptedTab(community.url, tab.identity).connect()).publish('After');
  await expect.poll(() => community.titles()).toEqual(['After', 'Before']);
});

test('a catalogue that is harvested anew gives records their old addresses', async () => {
  const community = await Community.start();
  const tab = await community.archivelet();
  await tab.publish('Stable');
  await expect.poll(() => community.titles()).toEqual(['Stable']);
  const hit = await community.hit('Stable');
  await community.stop();
  rmSync(join(community.data, 'catalogue.sqlite'));
  acceptLoss('catalogue', community.data);
  await community.start();
  await tab.connect();
  await expect.poll(() => community.hit('Stable')).toEqual(hit);
});
