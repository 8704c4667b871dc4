import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { administered } from '../../../e2e/support/administered.ts';
import { Administrator, offerSecret } from '../../../e2e/support/administrator.ts';
import { repositoryServer } from '../../../e2e/support/harvester.ts';
import { edited, paper } from '../../../e2e/support/papers.ts';
import { statusOf } from '../../../e2e/support/portal.ts';
import { kepler } from '../../../e2e/support/server.ts';
import { formOn, hire, secretOn } from '../../../e2e/support/staffed.ts';
import { recordKey } from '../../catalogue/keys.ts';

test('a limited reviewer gets only records whose accepted and pending revisions are both theirs', async () => {
  const { community, admin } = await administered();
  const { sources, ingest, moderation, submissions, community: rules } = community.arc;
  sources.note({ id: 'ada', name: 'Ada', lastSeen: 0 });
  const keyOf = ({ id }) => recordKey('ada', id);
  const work = (title: string, subject: string, type = 'thesis') =>
    paper({ title, subjects: ['Other', subject], type });
  const [listed, leaving, coming, foreign, down, foreignDown] = [
    work('Own-listed', 'optics'),
    work('Not-leaving', 'Optics'),
    work('Not-coming', 'Botany'),
    work('Not-listed', 'Botany'),
    work('Own-down', 'Optics'),
    work('Not-down', 'Botany'),
  ];
  ingest.accept('ada', [listed, leaving, coming, foreign, down, foreignDown]);
  for (const item of [down, foreignDown]) moderation.takeDown(keyOf(item), 'A reason');
  rules.setReview(true);
  const under = (item, subject: string) =>
    edited(item, { metadata: { ...item.content.metadata, subjects: [subject] } });
  const waiting = work('Own-waiting', 'Optics');
  ingest.accept('ada', [
    waiting,
    work('Not-report', 'Optics', 'report'),
    under(leaving, 'Botany'),
    under(coming, 'Optics'),
    edited(down, {}, 'Own-down again'),
  ]);
  expect(submissions.count('review')).toBe(5);
  const { session, path } = await hire(community, admin, {
    name: 'Wu',
    subjects: 'Optics',
    types: 'thesis',
  });
  const titles = async (page: string) => (await session.text(page)).match(/(Own|Not)-\w+/g);

  expect(await titles('')).toEqual(['Own-waiting', 'Own-down']);
  expect(await session.text('/review')).toMatch(/Review 2.*Waiting \(2\)/);
  expect(await titles('/records')).toEqual(['Own-listed']);
  expect(await session.text('/records')).toContain(' 1 record ');
  expect(await titles('/takedowns')).toEqual(['Own-down']);
  expect((await session.open('/review')).html).not.toMatch(/\/admin\/(archivelets|staff|log)/);
  const approve = (item) =>
    session.post(`/records/${keyOf(item)}/approve`, {
      digest: submissions.find(keyOf(item))!.latest.digest,
    });
  for (const item of [leaving, coming]) {
    expect(await titles(`/records?q=${keyOf(item)}`)).toBeNull();
    expect((await approve(item)).status).toBe(403);
  }
  expect((await approve(waiting)).text).toContain('Approved “Own-waiting”.');
  const { text } = await approve(down);
  expect(text).toContain('stays taken down');
  expect(text).not.toContain('Approved');
  expect(await admin.text('/log')).toMatch(/Approved “Own-waiting”\. ?Wu/);
  const chinese = { headers: { cookie: `${admin.cookie}; language=zh` } };
  expect((await admin.open('/log', chinese)).text).toMatch(/已批准.Own-waiting.。 ?Wu.*运维者/);
  // The id of an action shows nobody else its sentence.
  const done = community.arc.adminLog.add(() => 'Not-theirs');
  expect(await session.text(`/review?done=${done}&again`)).not.toContain('Not-theirs');

  // Nor does the id of their own show what others have done since, but to a record of theirs.
  const { adminLog, staff } = community.arc;
  const wu = staff.find(path.slice('/staff/'.length));
  const sinceOwnAction = (about: string, said: string) => {
    const own = adminLog.add(() => 'Done', about, wu);
    adminLog.add(() => said, about || '/admin/staff');
    return titles(`/takedowns?done=${own}&again`);
  };
  for (const about of ['', '/admin/review', `/admin/records/${keyOf(leaving)}`])
    expect(await sinceOwnAction(about, 'Not-theirs')).toEqual(['Own-down']);
  expect(await sinceOwnAction(`/admin/records/${keyOf(listed)}`, 'Own-news')).toContain('Own-news');

  // The total leaves out a record that is on its way to someone else, on whichever page it would be.
  rules.setReview(false);
  const optics = Array.from({ length: 30 }, (_, n) => work(`Lens ${n}`, 'Optics'));
  ingest.accept('ada', optics);
  rules.setReview(true);
  ingest.accept('ada', [under(optics[0], 'Botany'), under(optics[29], 'Botany')]);
  const values = new Map([['subjects', ['Optics']]] as const);
  const misfiled = work('Lens of the eye', 'Botany');
  ingest.accept('ada', [misfiled]);
  moderation.correct(keyOf(misfiled), { target: 'waiting', values, maker: '', note: '' });
  for (const page of [1, 2])
    expect(await session.text(`/records?q=Lens&page=${page}`)).toContain(' 28 records ');
  expect(await session.text('/records?q=Lens+29')).toContain('No record');
});

test('a limited reviewer cannot undo someone else’s takedown through a copy that is theirs', async () => {
  const { community, admin } = await administered();
  const { records, moderation } = community.arc;
  const outside = await repositoryServer();
  for (const subject of ['Botany', 'Optics']) {
    outside.put('A', { title: 'A', subject });
    await kepler(['harvest', `${outside.url}?${subject}`, '--data', community.data]);
  }
  const [original, copy] = records.listed([1, 2]).map(({ key }) => key);
  moderation.takeDown(original, 'No');
  const { session } = await hire(community, admin, { name: 'Wu', subjects: 'Optics' });
  expect(await session.text(`/records/${copy}`)).toContain('Undo takedown');
  expect((await session.post(`/records/${copy}/restore`)).status).toBe(403);
  expect(records.listed([1, 2])).toEqual([]);
});

test('a new role, a new link and a removal hold at once, and after a restore', async () => {
  const { community, admin } = await administered();
  const person = (name: string) =>
    hire(community, admin, { name, role: 'administrator', email: `${name}@example.org` });
  const [demoted, renewed, removed] = [
    await person('Mira'),
    await person('Noor'),
    await person('Omar'),
  ];
  const statusFor = async ({ session }, path = '/staff') => (await session.open(path)).status;
  const tokenOn = ({ html }) => /<code>([\w-]{43})</.exec(html)![1];
  const scrape = (token: string) =>
    statusOf(`${community.url}/admin/metrics`, { headers: { authorization: `Bearer ${token}` } });
  const oldToken = tokenOn(await admin.post('/staff/metrics/token'));
  async function resume(parts?: 'relay') {
    await community.start(parts);
    // The first request may take a connection that the last server has closed.
    await expect.poll(() => statusOf(`${community.url}/healthz`)).toBe(200);
  }
  const catalogue = join(community.data, 'catalogue.sqlite');
  await community.stop();
  const backup = readFileSync(catalogue);
  await resume();

  for (const [path, fields] of [['/remove'], ['', { name: 'Mira', role: 'reviewer' }]] as const) {
    const { text } = await demoted.session.post(demoted.path + path, fields);
    expect(text).toContain('cannot take away your own access');
  }
  expect((await admin.post('/staff', { name: ' ＭIRA' })).mistake('name')).toContain('already');
  await admin.post(demoted.path, { name: 'Mira', role: 'reviewer', subjects: 'Marker' });
  const elsewhere = { session: await Administrator.signIn(community, renewed.secret) };
  const secret = secretOn(await renewed.session.post(`${renewed.path}/link`));
  await admin.post(`${removed.path}/remove`);
  const path = '/staff/metrics/token';
  const stale = formOn(await admin.open('/staff'), '/staff/metrics/revoke');
  const token = tokenOn(await admin.post(path, formOn(await admin.open('/staff'), path)));
  expect((await admin.post('/staff/metrics/revoke', stale)).status).toBe(422);
  expect(await statusFor(renewed)).toBe(200);

  async function expectToHold() {
    expect([await statusFor(demoted), await statusFor(demoted, '/review')]).toEqual([403, 200]);
    expect([await statusFor(elsewhere), await statusFor(removed)]).toEqual([401, 401]);
    const entries = [renewed.secret, removed.secret, secret].map((s) => offerSecret(community, s));
    expect((await Promise.all(entries)).map(({ status }) => status)).toEqual([401, 401, 303]);
    expect([await scrape(oldToken), await scrape(token)]).toEqual([401, 200]);
  }
  await expectToHold();
  await community.stop();
  const journal = readFileSync(join(community.data, 'journal/arc.jsonl'), 'utf8');
  expect(journal).not.toMatch(/Mira|Marker|@/);
  for (const kept of [journal, readFileSync(catalogue, 'latin1')])
    expect([secret, token, demoted.secret].filter((each) => kept.includes(each))).toEqual([]);
  writeFileSync(catalogue, backup);
  await resume();
  await expectToHold();
  expect(await admin.text('/staff')).toMatch(/Mira ?Reviewer \(a subject lost in a restore\)/);

  await community.stop();
  await resume('relay');
  const atRelay = (given: string) =>
    statusOf(`${community.url}/relay/metrics`, { headers: { authorization: `Bearer ${given}` } });
  expect([await atRelay(oldToken), await atRelay(token)]).toEqual([401, 200]);
});
