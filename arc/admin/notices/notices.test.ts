import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blankMetadata } from '../../../core/metadata/metadata.ts';
import { DAY } from '../../../core/time.ts';
import { administered } from '../../../e2e/support/administered.ts';
import { Administrator } from '../../../e2e/support/administrator.ts';
import { linkIn } from '../../../e2e/support/mail-server.ts';
import { mailing, press } from '../../../e2e/support/mailing.ts';
import { testFolder } from '../../../e2e/support/operator.ts';
import { edited, paper } from '../../../e2e/support/papers.ts';
import { textAt } from '../../../e2e/support/portal.ts';
import { authorAndReviewer } from '../../../e2e/support/reviewed.ts';
import { kepler } from '../../../e2e/support/server.ts';
import { formOn, hire } from '../../../e2e/support/staffed.ts';
import { scarceRoom } from './server-tasks.ts';

const HOUR = 3600;

test('a disk is filling when both its share and its room are small', () => {
  const disk = (free: number, size: number) => ({ bavail: free, blocks: size, bsize: 1024 ** 3 });
  expect(scarceRoom([disk(2, 8), disk(50, 1000)])).toBeUndefined();
  expect(scarceRoom([disk(50, 100), disk(4, 100)])).toBe(4 * 1024 ** 3);
  expect(scarceRoom([disk(0, 8)])).toBe(0);
});

test("the contact's digest comes soon after news, at most hourly, reminds, and then falls silent", async () => {
  const { community, admin, smtp, after, submit, decide, digestsAfter } = await mailing({
    adminEmail: 'desk@example.org',
  });
  const subjects = async (seconds?: number) =>
    (await digestsAfter(seconds)).map(({ subject }) => subject!.split('] ')[1]);
  expect(await subjects()).toEqual([]);
  expect(await admin.text('')).toContain('Send a test mail');
  await admin.post('/notices/test');
  expect(await after(0)).toMatchObject([{ recipients: ['desk@example.org'] }]);
  expect(await admin.text('')).toContain('Set up mail Done');

  const tab = await community.archivelet();
  const keys = [await submit(tab, 'One')];
  expect(await subjects()).toEqual(['1 record to review']);
  keys.push(await submit(tab, 'Two'));
  expect([await subjects(), await subjects(HOUR)]).toEqual([[], ['2 records to review']]);
  decide(keys[0]);
  expect(await subjects(DAY)).toEqual([]);
  expect(await subjects(2 * DAY)).toEqual(['Still waiting: 1 record to review']);

  await admin.post('/notices', { frequency: 'daily', language: 'en' });
  keys.push(await submit(tab, 'Three'));
  expect(await subjects(2 * HOUR)).toEqual([]);
  smtp.refuse = () => 550;
  await subjects(DAY);
  smtp.refuse = () => undefined;
  await admin.post('/notices/retry');
  expect(await after(0)).toHaveLength(1);
  for (const key of keys.slice(1)) decide(key);
  expect(await subjects(4 * DAY)).toEqual([]);
});

test('each person gets only what is theirs, in their language, with no way in', async () => {
  const { community, admin, smtp, after, tabOf, submit, decide, digestsAfter } = await mailing({
    adminEmail: 'desk@example.org',
  });
  const tab = await community.archivelet();
  const about = (title: string, subject: string) =>
    submit(tab, title, [], { metadata: { ...blankMetadata(), title, subjects: [subject] } });
  await about('Ferns', 'Botany');
  await about('Tides', 'Physics');
  const stars = await about('Stars', 'Physics');
  decide(stars);
  community.arc.reports.add(stars, { reason: 'spam', text: 'Private words', contact: '' });
  await admin.post('/admission', { admission: 'approval', review: 'true' });
  await (await tabOf('Newcomer', 'new@example.org')).connect().catch(() => undefined);
  const good = { time: community.arc.clock() - 9 * DAY, path: '/b', bytes: 1, addedBytes: 1 };
  const flaws = { lost: 0, rotted: 0, sameDisk: false, withRelay: true };
  community.arc.backups.update('command', { good: { ...good, ...flaws } });
  const chief = await hire(community, admin, {
    name: 'Chief',
    role: 'administrator',
    email: 'chief@example.org',
  });
  const mei = await hire(community, admin, {
    name: '林, 梅',
    email: 'mei@example.org',
    subjects: 'Botany',
    language: 'zh',
  });

  const mails = await digestsAfter();
  const to = (address: string) => mails.find(({ recipients }) => recipients[0] === address)!;
  expect(mails).toHaveLength(2);
  const [all, some] = [to('chief@example.org'), to('mei@example.org')];
  for (const part of [
    '- Ferns',
    '- Tides',
    '- Stars',
    '1 applicant to approve\n- Newcomer',
    '#backups',
  ])
    expect(all.text).toContain(part);
  expect(some.to).toEqual([{ name: '林, 梅', address: 'mei@example.org' }]);
  expect(some.text).toMatch(/审核.*\n- Ferns/);
  expect(some.text).not.toMatch(/Tides|Stars|Newcomer|backups/);
  for (const { text } of mails) {
    for (const secret of [chief.secret, mei.secret, 'secret=', 'Private words'])
      expect(text).not.toContain(secret);
  }
  expect((await mei.session.post('/notices/test')).status).toBe(403);
  expect(await mei.session.text('/notices')).not.toContain('127.0.0.1');

  // A digest that waits out an outage does not reach someone who has left meanwhile.
  await press(linkIn(all, 'stop'));
  expect(formOn(await chief.session.open('/notices'), '/notices').frequency).toEqual(['never']);
  await about('Moss', 'Botany');
  await smtp.stop();
  await digestsAfter(HOUR);
  expect(community.arc.outbox.counts().waiting).toBe(1);
  await admin.post(`${mei.path}/remove`);
  await smtp.start();
  expect([await after(HOUR), community.arc.outbox.counts().waiting]).toEqual([[], 0]);
});

test('with no mail server, a private feed tells the same, opens nothing else, and ends for good', async () => {
  const { community, admin } = await administered();
  community.arc.community.setReview(true);
  const tab = await community.archivelet();
  await tab.publish('Tides <b> & 潮汐');
  await expect.poll(() => community.arc.submissions.count('review')).toBe(1);
  const act = async (session: Administrator, verb = 'make') => {
    const path = `/notices/feed/${verb}`;
    const { text } = await session.post(path, formOn(await session.open('/notices'), path));
    return /http\S+\?token=[\w-]+/.exec(text)?.[0] ?? '';
  };
  const people = [];
  for (const fields of [
    { name: 'A' },
    { name: 'B', subjects: 'Botany' },
    { name: 'C' },
    { name: 'D' },
  ])
    people.push(await hire(community, admin, fields));
  const feeds = await Promise.all(
    [...people.map(({ session }) => session), admin].map((s) => act(s)),
  );
  const read = async (url: string) => (await fetch(url)).text();
  const statuses = () => Promise.all(feeds.map(async (url) => (await fetch(url)).status));
  expect(await read(feeds[0])).toContain('<title>To review: Tides &lt;b&gt; &amp; 潮汐</title>');
  expect(await read(feeds[0])).toBe(await read(feeds[0]));
  expect(await read(feeds[1])).not.toContain('<entry>');

  const token = feeds[4].split('=')[1];
  const headers = { authorization: `Bearer ${token}` };
  const body = new URLSearchParams({ secret: token });
  const tries = [
    fetch(`${community.url}/admin/review?token=${token}`, { headers }),
    fetch(`${community.url}/admin/sign-in`, { method: 'POST', body, redirect: 'manual' }),
    fetch(`${community.url}/admin/notices/feed`),
  ];
  expect((await Promise.all(tries)).map(({ status }) => status)).toEqual([401, 401, 404]);
  expect((await admin.text('/log')) + JSON.stringify(community.logged)).not.toContain(token);
  expect((await admin.post('/notices/feed/make', { known: '' })).status).toBe(422);

  const backup = testFolder();
  await kepler(['backup', backup, '--data', community.data]);
  await act(people[0].session, 'revoke');
  await admin.post(`${people[1].path}/remove`);
  community.arc.staff.renewLink(community.arc.staff.all().find(({ name }) => name === 'C')!);
  expect(await statuses()).toEqual([404, 404, 404, 200, 200]);
  await community.stop();
  await kepler(['restore', backup, '--data', community.data, '--replace']);
  await community.start();
  rmSync(join(community.data, 'admin-secret'));
  expect(await statuses()).toEqual([404, 404, 404, 200, 404]);
});

test('a private feed names a record by its corrected title', async () => {
  const { community, send, keyOf } = await authorAndReviewer({ review: false });
  const item = await send(paper('The case of Jane Roe'));
  const values = new Map([['title', 'The case of a patient']]);
  community.arc.moderation.correct(keyOf(item), { target: 'listed', values, maker: '', note: '' });
  community.arc.community.setReview(true);
  await send(edited(item, { metadata: { ...item.content.metadata, abstract: 'New' } }));
  const admin = await Administrator.signIn(community);
  expect(await admin.text('/review')).not.toContain('Jane Roe');
  const [feed] = /http\S+token=[\w-]+/.exec((await admin.post('/notices/feed/make')).text)!;
  expect((await textAt(feed)).match(/The case of [\w ]+/g)).toEqual(['The case of a patient']);
});
