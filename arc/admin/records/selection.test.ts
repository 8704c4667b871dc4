import { expect, test } from 'vitest';
import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { administered } from '../../../e2e/support/administered.ts';
import { Administrator } from '../../../e2e/support/administrator.ts';
import { dataFile, edited, entryOf, paper } from '../../../e2e/support/papers.ts';
import { deposit, formOn, reviewer } from '../../../e2e/support/reviewing.ts';
import { backup } from '../../../cli/backup/backup.ts';
import { restore } from '../../../cli/backup/restore.ts';
import { testFolder } from '../../../e2e/support/operator.ts';
import { digestOf } from '../../catalogue/digest.ts';

const boxesIn = (html: string) =>
  [...html.matchAll(/name="chosen"\s+value="([^"]+)"/g)].map(([, value]) => value);

test('a selection is decided record by record, and the outcome says what became of each', async () => {
  const { community, admin } = await administered();
  const { moderation, community: rules } = community.arc;
  const about = (title: string, subject = 'Optics') => paper({ title, subjects: [subject] });
  const down = about('Down');
  const [downKey] = deposit(community, [down]);
  moderation.takeDown(downKey, 'Disputed');
  rules.setReview(true);
  const [fine, changed, refused] = ['Fine', 'Changed', 'Refused'].map((title) => about(title));
  const keys = deposit(community, [fine, changed, refused, edited(down, {}, 'Down again')]);
  deposit(community, [about('Foreign', 'Botany')]);
  deposit(community, [about('Spam')], 'spammer');
  const chosen = boxesIn((await admin.open('/review')).html);
  const grace = await reviewer(community, 'Grace', ['Optics']);
  expect(boxesIn((await grace.open('/review')).html)).toHaveLength(5);

  deposit(community, [edited(changed, {}, 'Changed since')]);
  await admin.post(`/records/${keys[2]}/reject`, { digest: digestOf(refused), rejection: 'Thin' });
  moderation.block('spammer', 'Spam');
  expect((await grace.post('/review/approve')).text).toContain('Select at least one record');
  expect((await grace.post('/review/reject', { chosen })).mistake('rejection')).toBeTruthy();
  const { text } = await grace.post('/review/approve', { chosen, _page: 'one' });
  for (const said of [
    'Decided on 2 of 6 selected records.',
    'changed or withdrawn it meanwhile: 1 record Changed since',
    'decided meanwhile: 1 record Refused',
    'is blocked: 1 record Spam',
    'that you review: 1 record',
    'still taken down: 1 record Down again',
    'Approved and listed: 1 record Fine',
  ])
    expect(text.replace(/record(?=[A-Z])/g, 'record ')).toContain(said);
  expect(text).not.toContain('Foreign');
  expect(await community.titles()).toEqual(['Fine']);
  const again = await grace.post('/review/approve', { chosen, _page: 'one' });
  expect(again.text).toContain('Decided on 2 of 6');

  const rest = boxesIn((await grace.open('/review')).html);
  await grace.post('/review/reject', { chosen: rest, rejection: 'Out of scope' });
  const rejected = boxesIn((await admin.open('/review?show=rejected')).html);
  await admin.post('/review/approve?show=rejected', { chosen: rejected });
  expect((await community.titles()).toSorted()).toEqual(['Changed since', 'Fine', 'Refused']);
  expect(await grace.text(`/records/${keys[1]}`)).toMatch(
    /Earlier decisions The operator, just now: Approved “Changed since”\. ?Grace, just now: Rejected “Changed since”\. Reason: Out of scope/,
  );
});

test('trust skips review and nothing else, outlasts a restore, and ends with a new key', async () => {
  const { community, admin } = await administered();
  const rekey = (publicKey: string, keySerial: number) =>
    community.arc.sourceKeys.adopt({ id: 'ada', publicKey, keySerial });
  const moderationOf = (item: ReturnType<typeof paper>, source?: string) =>
    community.arc.submissions.find(deposit(community, [item], source)[0])!.status?.kind;
  const files = [entryOf(dataFile('a.bin'))];
  const [taken] = deposit(community, [paper('Taken', { files })]);
  community.arc.moderation.takeDown(taken, 'Not hers');
  community.arc.community.setReview(true);
  rekey('first', 0);
  const refused = paper('Refused');
  const [key] = deposit(community, [refused, paper('Waiting'), paper('Same file', { files })]);
  community.arc.moderation.decide(key, digestOf(refused), 'No');
  const saved = `${testFolder()}/backup`;
  await backup(saved, community.data);

  const page = '/archivelets/ada';
  expect(await admin.text(page)).toContain('listed at once, unseen: 2 records');
  const trust = await formOn(admin, page, `${page}/trust`);
  expect((await (await reviewer(community, 'Grace')).post(`${page}/trust`)).status).toBe(403);
  expect((await trust()).text).toContain(
    'No longer waiting: 1 record. Still waiting for review: 1 record.',
  );
  await community.stop();
  await restore(saved, { data: community.data, replace: true });
  await community.start();
  await expect.poll(() => community.titles()).toEqual(['Waiting']);
  expect([moderationOf(paper('New')), moderationOf(paper('Other'), 'bob')]).toEqual([
    undefined,
    'review',
  ]);
  expect([moderationOf(refused), moderationOf(edited(refused, {}, 'Refused.'))]).toEqual([
    'rejected',
    'review',
  ]);
  community.arc.community.setProfile({ ...DEFAULT_PROFILE, fields: { abstract: 'required' } });
  expect(moderationOf(paper('Bare'))).toBe('invalid');

  const full = () => paper({ title: 'Full', abstract: 'Words' });
  const operator = await Administrator.signIn(community);
  rekey('second', 1);
  expect(moderationOf(full())).toBe('review');
  expect(await operator.text(page)).toContain('trusted until it got a new key');
  const stale = await operator.post(`${page}/trust`, { publicKey: 'first' });
  expect(stale.text).toContain('new key since you opened');
  await operator.post(`${page}/trust`, { publicKey: 'second' });
  expect(moderationOf(full())).toBeUndefined();
  await operator.post(`${page}/distrust`);
  expect(moderationOf(full())).toBe('review');
});
