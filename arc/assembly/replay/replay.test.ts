import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { DAY } from '../../../core/time.ts';
import { aggregatorOf, repositoryServer } from '../../../e2e/support/harvester.ts';
import { dataFile, edited, paper, withdrawn } from '../../../e2e/support/papers.ts';
import { download, statusOf } from '../../../e2e/support/portal.ts';
import { authorAndReviewer } from '../../../e2e/support/reviewed.ts';
import { kepler } from '../../../e2e/support/server.ts';
import { harvestInto } from '../../../e2e/support/stock.ts';
import { recordKey } from '../../catalogue/keys.ts';
import { repositoryId } from '../../catalogue/repositories.ts';

const [first, second, third] = ['first.pdf', 'second.pdf', 'third.pdf'].map((name) =>
  dataFile(name),
);

/** Returns the function that puts the catalogue back as it is now. Every start replays the journal. */
async function snapshot(community, tab) {
  const path = join(community.data, 'catalogue.sqlite');
  await community.stop();
  const saved = readFileSync(path);
  await community.start();
  await tab.connect();
  return async () => {
    await community.stop();
    writeFileSync(path, saved);
    await community.start();
  };
}

/** A published paper with one file, and a snapshot of the catalogue that has it. */
async function savedPaper() {
  const { statusOf: moderationOf, ...site } = await authorAndReviewer({ review: false });
  const item = await site.send(paper('A', { files: site.attach(first) }));
  return { ...site, moderationOf, item, goBack: await snapshot(site.community, site.tab) };
}

test('a stale device opens nothing that a later one closed, until that one or the author says so', async () => {
  const { community, tab, attach, send, urlOf, moderationOf, item, goBack } = await savedPaper();
  const stale = await send(edited(item, { files: attach(first, second) }, 'B'));
  await send(edited(stale, { files: attach(first), embargo: '2999-01-01' }));
  await goBack();
  const files = async () =>
    Promise.all([first, second].map(({ name }) => statusOf(urlOf(item, name))));
  expect(await files()).toEqual([403, 404]);

  await tab.put(stale);
  await tab.connect();
  await expect.poll(() => community.titles()).toEqual(['B']);
  expect([await files(), await moderationOf(item), await statusOf(tab.fileUrl(second))]).toEqual([
    [403, 404],
    'outdated',
    403,
  ]);
  const gone = await send(withdrawn(stale));
  await send(edited({ ...stale, lineage: gone.lineage }, {}));
  expect(await files()).toEqual([200, 200]);
});

test('a waiting revision is not listed in place of its rejected successor', async () => {
  const { community, tab, send, decide } = await authorAndReviewer();
  const item = await send(paper('Waiting'));
  const goBack = await snapshot(community, tab);
  decide(await send(edited(item, {}, 'Rejected')), 'No');
  community.arc.community.setReview(false);
  await goBack();
  await community.arc.ingest.recheck();
  expect(await community.titles()).toEqual([]);
});

test("an edit back to the backup's content goes on waiting", async () => {
  const { community, tab, attach, send, urlOf, moderationOf, item, goBack } = await savedPaper();
  const corrected = await send(edited(item, { files: attach(second) }));
  community.arc.community.setReview(true);
  const reverted = await send(edited(corrected, { files: attach(first) }));
  await goBack();
  await tab.connect();
  await send(reverted);
  expect([await moderationOf(item), await statusOf(urlOf(item, first.name))]).toEqual([
    'review',
    404,
  ]);
});

test.each([
  { fate: 'replaced', saved: [first, second], accepted: [first], waiting: [third], status: 200 },
  { fate: 'removed', saved: [first], accepted: [first, second], waiting: [second], status: 404 },
])(
  'a $fate file is not mistaken for the other kind where the backup has other files',
  async (given) => {
    const { community, tab, attach, send, urlOf } = await authorAndReviewer({ review: false });
    const item = await send(paper('A', { files: attach(...given.saved) }));
    const goBack = await snapshot(community, tab);
    const accepted = await send(edited(item, { files: attach(...given.accepted) }));
    community.arc.community.setReview(true);
    const waiting = edited(accepted, { files: attach(...given.waiting) });
    if (given.fate === 'replaced') await send(waiting);
    await goBack();
    await tab.connect();
    await send(waiting);
    expect(await statusOf(urlOf(item, first.name))).toBe(given.status);
  },
);

test('what a later profile held back waits for the administrator', async () => {
  const {
    community,
    tab,
    send,
    statusOf: moderationOf,
  } = await authorAndReviewer({ review: false });
  const goBack = await snapshot(community, tab);
  community.arc.community.setProfile({ ...DEFAULT_PROFILE, fields: { abstract: 'required' } });
  const item = await send(paper('Bare'));
  await goBack();
  await tab.connect();
  await expect.poll(() => moderationOf(item).catch(() => undefined)).toBe('review');
});

test('what was withdrawn shows again only where the very same was published again', async () => {
  const { community, tab, attach, send, urlOf } = await authorAndReviewer({ review: false });
  const [same, other] = [
    await send(paper('Same', { files: attach(first) })),
    await send(paper('Other')),
  ];
  const goBack = await snapshot(community, tab);
  for (const [item, title] of [[same], [other, 'Mended']]) {
    const { lineage } = await send(withdrawn(item));
    await send(edited({ ...item, lineage }, {}, title));
  }
  await goBack();
  expect(await community.titles()).toEqual(['Same']);
  expect(await download(urlOf(same, first.name))).toEqual(first.buffer);
  await tab.connect();
  await expect.poll(() => community.titles()).toEqual(['Mended', 'Same']);
});

test('a withdrawn record is not cited as it was before a correction', async () => {
  const { community, tab, send, urlOf } = await authorAndReviewer({ review: false });
  const [plain, mended] = [await send(paper('Untouched')), await send(paper('Mistaken'))];
  const goBack = await snapshot(community, tab);
  for (const item of [plain, await send(edited(mended, {}, 'Corrected'))])
    await send({ ...withdrawn(item), cited: true });
  await goBack();
  const pageOf = async (item) => (await fetch(urlOf(item))).text();
  expect(await pageOf(plain)).toContain('Untouched');
  expect(await pageOf(mended)).not.toContain('Mistaken');
});

test('a record that has moved points to its new page again once its author is back', async () => {
  const { community, tab, send, urlOf } = await authorAndReviewer({ review: false });
  const item = await send(paper('Moved'));
  const goBack = await snapshot(community, tab);
  const movedTo = 'https://new.example.org/records/0123456789abcdef';
  await send({ ...withdrawn(item), movedTo });
  const page = async () => (await fetch(urlOf(item))).text();
  expect(await page()).toContain(movedTo);
  await goBack();
  await tab.connect();
  await expect.poll(page).toContain(movedTo);
});

test("sources' deletions, removed sources, revoked links and a leaked secret stay gone", async () => {
  const { community, tab } = await authorAndReviewer({ review: false });
  const [kept, removed] = [await repositoryServer(['A', 'B']), await repositoryServer(['C'])];
  const harvest = ({ url }) => kepler(['harvest', url, '--data', community.data]);
  await Promise.all([kept, removed].map(harvest));
  const { token } = community.arc.community.invite('Dear Bob', DAY);
  const leaked = community.arc.adminSecret.read();
  const goBack = await snapshot(community, tab);
  kept.put('B', null);
  await harvest(kept);
  const { schedule, repositories, adminSecret } = community.arc;
  schedule.remove(repositories.all().find(({ url }) => url === removed.url)!.id);
  community.arc.community.revoke(token);
  const secretFile = join(community.data, 'admin-secret');
  rmSync(secretFile);
  adminSecret.read();
  await community.stop();
  writeFileSync(secretFile, leaked);
  await goBack();
  expect([await community.titles(), community.arc.community.invitations()]).toEqual([['A'], []]);
  expect(community.arc.adminSecret.read()).not.toBe(leaked);
});

test('the takedown of a record that the backup lacks hides the copy that it has', async () => {
  const { community, tab } = await authorAndReviewer({ review: false });
  const direct = await repositoryServer(['Libel']);
  await harvestInto(community, await aggregatorOf(direct.url, 'Libel'));
  const goBack = await snapshot(community, tab);
  expect(await community.titles()).toEqual(['Libel']);
  await harvestInto(community, direct);
  community.arc.moderation.takeDown(recordKey(repositoryId(direct.url), 'oai:test:Libel'), 'Libel');
  await goBack();
  expect(await community.titles()).toEqual([]);
});

test('what a removal hid stays hidden, though the source was added again with one set', async () => {
  const { community, tab } = await authorAndReviewer({ review: false });
  const source = await repositoryServer();
  source.put('Wanted', undefined, { set: 'a' });
  source.put('Unwanted', undefined, { set: 'b' });
  const harvest = (...flags) => kepler(['harvest', source.url, ...flags, '--data', community.data]);
  await harvest();
  const goBack = await snapshot(community, tab);
  expect(await community.titles()).toEqual(['Unwanted', 'Wanted']);
  community.arc.schedule.remove(repositoryId(source.url));
  await expect.poll(() => community.arc.repositories.all()).toEqual([]);
  await harvest('--sets', 'a');
  await goBack();
  expect(await community.titles()).toEqual([]);
  await harvest('--sets', 'a');
  expect(await community.titles()).toEqual(['Wanted']);
});

test('the journals hold no text', async () => {
  const { community, tab, attach, send, decide, keyOf } = await authorAndReviewer();
  const item = await send(
    paper({ title: 'Marker', abstract: 'Marker' }, { files: attach(dataFile('Marker.pdf')) }),
  );
  decide(item, 'Marker');
  decide(item);
  const { moderation, relayRules, community: settings } = community.arc;
  moderation.takeDown(keyOf(item), 'Marker');
  await send(withdrawn(item));
  moderation.block(tab.identity.id, 'Marker');
  const { token } = settings.invite('Marker', DAY);
  settings.setProfile({ ...DEFAULT_PROFILE, name: 'Marker', contact: 'marker@example.org' });
  await relayRules.send();
  for (const [name, event] of [
    ['arc', 'takedown'],
    ['relay', 'blocked'],
  ]) {
    const text = readFileSync(join(community.data, `journal/${name}.jsonl`), 'utf8');
    expect(text).toContain(event);
    expect(text).not.toMatch(new RegExp(`marker|Ada Lovelace|@|${token}`, 'i'));
  }
});
