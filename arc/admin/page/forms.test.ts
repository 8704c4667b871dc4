import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { DEFAULT_PROFILE, writeProfile } from '../../../core/community.ts';
import { DAY } from '../../../core/time.ts';
import { administered } from '../../../e2e/support/administered.ts';
import { repositoryServer } from '../../../e2e/support/harvester.ts';
import { download } from '../../../e2e/support/portal.ts';
import { registering } from '../../../e2e/support/registering.ts';
import { ScriptedTab } from '../../../e2e/support/scripted-tab.ts';
import { formOn, hire } from '../../../e2e/support/staffed.ts';

const PNG = readFileSync('public/icon-192.png');

test('each stale form is refused, says who changed what, and then saves both changes', async () => {
  const { community, admin, tab } = await registering();
  const { session: mei } = await hire(community, admin, { name: 'Mei', role: 'administrator' });
  const { path: person } = await hire(community, admin, { name: 'Wu' });
  const source = (await admin.post('/sources', { url: (await repositoryServer(['a'])).url })).path;
  await expect.poll(() => admin.text(source)).toContain('Up to date');
  await admin.post(`${source}/pause`);
  const archivelet = `/archivelets/${tab.identity.id}`;
  for (const [page, action, theirs, mine, shown] of [
    [
      '/admission',
      '',
      { review: 'true' },
      { admission: 'approval' },
      /Review each record.* ?Off On/,
    ],
    [
      '/profile',
      '',
      { contact: 'a@example.org' },
      { name: 'Tides' },
      /Contact email ?a@example.org/,
    ],
    [
      '/profile/fields',
      '',
      { abstract: 'required' },
      { doi: 'hidden' },
      /Abstract ?Optional Required/,
    ],
    ['/profile/fields/thesis', '', { degree: 'required' }, { date: 'hidden' }, /Degree.* Required/],
    ['/profile/vocabularies', '', { subjects: 'A\nB' }, { licences: 'MIT' }, /Subjects ?A B/],
    ['/profile/files', '', { maxFiles: '3' }, { maxRecords: '9' }, /Files in a record ?100 3/],
    ['/dois', '', { types: 'thesis' }, { onRequest: 'true' }, /Thesis/],
    [person, '', { types: 'thesis' }, { name: 'Wu Di' }, /Types of work ?Thesis/],
    [source, '/settings', { interval: 'week' }, { sets: 'maths' }, /Every day Every week/],
    [
      archivelet,
      '/quota',
      { quota: '2 GB' },
      { quota: '3 GB' },
      /Quota ?2 GB The form has your own/,
    ],
  ] as const) {
    const path = page + action;
    const current = async () => formOn(await admin.open(page), path);
    const old = await current();
    expect(
      (await mei.post(path, { ...formOn(await mei.open(page), path), ...theirs })).status,
    ).toBe(200);
    const saved = (await current())._seen;
    const refused = await admin.post(path, { ...old, ...mine });
    expect([path, refused.status, (await current())._seen]).toEqual([path, 409, saved]);
    const [notice] = /Nothing was saved.*save again/.exec(refused.text)!;
    expect(notice).toContain('Mei, just now:');
    expect(notice).toMatch(shown);
    expect((await admin.post(path, formOn(refused, path))).status).toBe(200);
    const both = Object.entries({ ...theirs, ...mine }).map(([name, value]) => [name, [value]]);
    expect(await current()).toMatchObject(Object.fromEntries(both));
  }
});

test('own fields and a chosen logo come through a stale form, and Undo goes on backwards', async () => {
  const { community, admin } = await administered();
  const path = '/profile/fields';
  const current = async (page = path) => formOn(await admin.open(page), page);
  const profile = () => community.arc.community.profile;
  const fields = () => profile().extraFields.map(({ label, need }) => `${label} ${need}`);
  await admin.post(path, { 'extra-0-label': 'Site', 'extra-1-label': 'Ship' });
  const old = await current();
  await admin.post(path, { ...old, 'extra-0-remove': 'true', 'extra-2-label': 'Grant' });
  const typed = { 'extra-1-need': 'required', 'extra-2-label': 'Depth', 'extra-2-kind': 'date' };
  const refused = await admin.post(path, { ...old, ...typed });
  expect(refused.text).toMatch(/Grant: Name ?Grant.*Site: Name ?Site/);
  await admin.post(path, formOn(refused, path));
  expect(fields()).toEqual(['Ship required', 'Grant optional', 'Depth optional']);
  expect(profile().extraFields.map(({ kind }) => kind)).toEqual(['text', 'text', 'date']);
  const twin = await admin.post(path, { ...(await current()), 'extra-3-label': 'ｓhip ' });
  expect(twin.mistake('extra-3-label')).toContain('has this name');

  const undoForm = async () => formOn(await admin.open(path), '/profile/undo');
  const [first, otherTab] = [await undoForm(), await undoForm()];
  for (let click = 0; click < 2; click++) await admin.post('/profile/undo', first);
  expect((await admin.post('/profile/undo', otherTab)).status).toBe(422);
  expect(fields()).toEqual(['Ship optional', 'Grant optional']);
  await admin.post('/profile/undo', await undoForm());
  expect(fields()).toEqual(['Site optional', 'Ship optional']);
  const last = await admin.post('/profile/undo', await undoForm());
  expect([profile(), last.html.includes('/profile/undo')]).toEqual([DEFAULT_PROFILE, false]);

  const about = await current('/profile');
  await admin.post('/profile', { ...about, name: 'Tides' });
  const stale = await admin.post('/profile', { ...about, logo: new Blob([PNG]) });
  await admin.post('/profile', formOn(stale, '/profile'));
  expect([profile().name, await download(`${community.url}/community-logo`)]).toEqual([
    'Tides',
    PNG,
  ]);

  for (const format of ['png', 'jpeg', 'webp'] as const) {
    const whole = await sharp(PNG).toFormat(format).toBuffer();
    for (const length of [20, whole.length >> 1, whole.length - 5]) {
      const page = await admin.post('/profile', {
        ...(await current('/profile')),
        logo: new Blob([whole.subarray(0, length)]),
      });
      expect(`${format} ${length} ${page.mistake('logo')}`).toContain('cut short');
    }
    await admin.post('/profile', { ...(await current('/profile')), logo: new Blob([whole]) });
    expect(profile().logo).toContain(`image/${format}`);
  }
  const load = (changes) =>
    admin.post('/profile/import', { file: new Blob([writeProfile({ ...profile(), ...changes })]) });
  expect((await load({ logo: profile().logo.slice(0, 200) })).mistake('file')).toContain(
    'cut short',
  );
  await load({ extraFields: ['a', 'b'].map((id) => ({ id, label: 'Site', kind: 'text' })) });
  expect(fields()).toEqual(['Site optional', 'Site (2) optional']);
});

test('a form that is sent again does nothing, and shows the first outcome', async () => {
  const { community, admin } = await administered();
  const tab = await community.archivelet();
  const { adminLog } = community.arc;
  const invitation = {
    ...formOn(await admin.open('/admission'), '/invitations'),
    label: 'Students',
  };
  const clicks = await Promise.all([1, 2, 3].map(() => admin.post('/invitations', invitation)));
  for (const { text } of clicks) expect(text).toContain('Made an invitation link for “Students”.');

  const page = `/archivelets/${tab.identity.id}`;
  const key = formOn(await admin.open(page), `${page}/key`);
  const linkOn = ({ text }) => /#rebind=\S+/.exec(text)?.[0];
  const [one, two] = await Promise.all([1, 2].map(() => admin.post(`${page}/key`, key)));
  const shown = `/shown?done=${adminLog.latestId()}`;
  expect([one.path, linkOn(one)]).toEqual(['/shown', expect.any(String)]);
  expect([linkOn(two), linkOn(await admin.open(shown))]).toEqual([linkOn(one), linkOn(one)]);
  const { session: other } = await hire(community, admin, { name: 'Mei', role: 'administrator' });
  expect((await other.open(shown)).status).toBe(404);
  await other.post(`${page}/key`);
  expect(await admin.text(shown)).toContain('No longer shown');

  const block = {
    ...formOn(await admin.open(page), `${page}/block`),
    [`reason-${tab.identity.id}`]: 'Spam',
  };
  await admin.post(`${page}/block`, block);
  await other.post(`${page}/unblock`);
  expect((await admin.post(`${page}/block`, block)).text).toMatch(
    /not done again.*Since then: ?Mei.*Unblocked/,
  );
  expect(community.arc.decisions.blocks()).toEqual([]);

  await community.restart();
  community.skew = DAY;
  expect((await admin.post('/invitations', invitation)).text).toContain('not done again');
  await admin.post('/invitations', { ...invitation, label: 'Guests' });
  const labels = community.arc.community.invitations().map(({ label }) => label);
  expect(labels).toEqual(['Guests', 'Students']);
});

test('a turned-down applicant is found by name, and is not said to be approved', async () => {
  const { community, admin } = await administered();
  await admin.post('/admission', { admission: 'approval' });
  const tab = await ScriptedTab.create(community.url, '王小明');
  await expect(tab.connect()).rejects.toMatchObject({ code: 'waiting' });
  const { id } = tab.identity;
  await admin.post(`/archivelets/${id}/block`, { [`reason-${id}`]: 'Unknown' });
  for (const q of ['王小明', '小明', '王 小明'])
    expect((await admin.open(`/archivelets?q=${q}`)).html).toContain(`/archivelets/${id}`);
  const { status, text } = await admin.post(`/archivelets/${id}/approve`);
  expect([status, /stays blocked/.test(text), /Approved/.test(text)]).toEqual([422, true, false]);
});

test('new sets bring their records and drop the others, and a new interval moves the next harvest', async () => {
  const { community, admin } = await administered();
  const outside = await repositoryServer();
  for (const set of ['maths', 'optics']) outside.put(set, { title: set }, { set });
  const { path } = await admin.post('/sources', { url: outside.url, sets: 'maths' });
  await expect.poll(() => admin.text(path)).toContain('Up to date');
  await admin.post(`${path}/settings`, { sets: 'optics', interval: 'day' });
  await expect.poll(() => community.titles()).toEqual(['optics']);
  await expect.poll(() => admin.text(path)).toContain('Up to date');
  const { text } = await admin.post(`${path}/settings`, { sets: 'optics', interval: 'week' });
  expect(text).toContain('Next harvest in 7 days');
});

test('the first steps tick themselves off, and harvesters get a contact throughout', async () => {
  const { community, admin } = await administered({ publicUrl: 'https://papers.example.org' });
  const contact = async () =>
    /<adminEmail>(.*?)</.exec(String(await download(`${community.url}/oai?verb=Identify`)))![1];
  const done = async () => (await admin.text('')).match(/ Done\b/g)?.length ?? 0;
  expect([await done(), await contact()]).toEqual([0, 'postmaster@papers.example.org']);
  expect(await admin.text('')).toContain('they get postmaster@papers.example.org');
  await admin.post('/profile', { name: 'Tides', contact: 'a@example.org', accent: '#000000' });
  await admin.post('/admission', { admission: 'invitation' });
  expect([await done(), await contact()]).toEqual([3, 'a@example.org']);
  expect((await admin.post('/checklist/hide')).text).not.toContain('Set up backups');
});

test('an administrator’s address is offered as the contact, and is not public before that', async () => {
  const { community, admin } = await administered();
  const identify = async () => String(await download(`${community.url}/oai?verb=Identify`));
  await admin.post('/staff', { name: 'Ali', role: 'reviewer', email: 'ali@example.org' });
  await admin.post('/staff', { name: 'Mira', role: 'administrator', email: 'mira@example.org' });
  const path = '/checklist/contact';
  const [offer, stale] = [formOn(await admin.open(''), path), formOn(await admin.open(''), path)];
  expect(await identify()).not.toContain('mira@');
  expect((await admin.post(path, offer)).text).toContain('Made mira@example.org the public');
  expect(await identify()).toContain('<adminEmail>mira@example.org<');
  await admin.post('/profile', { name: 'Tides', contact: 'a@example.org', accent: '#000000' });
  expect((await admin.post(path, stale)).status).toBe(422);
  expect(await identify()).toContain('<adminEmail>a@example.org<');
});
