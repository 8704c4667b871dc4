import { expect, test } from 'vitest';
import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { personNamed } from '../../../core/metadata/metadata.ts';
import { digestOf } from '../../catalogue/digest.ts';
import { administered } from '../../../e2e/support/administered.ts';
import { dataFile, edited, entryOf, paper, type TestFile } from '../../../e2e/support/papers.ts';
import { recordKey } from '../../catalogue/keys.ts';
import { en } from '../../messages/en.ts';
import { differences } from './description.ts';

async function underReview() {
  const { community, admin } = await administered();
  await admin.post('/admission', { admission: 'open', review: 'true' });
  const tab = await community.archivelet();
  async function offered(...given: Parameters<typeof tab.publish>) {
    const item = await tab.publish(...given);
    await expect.poll(() => tab.receipt(item.id)).toBeDefined();
    const path = `/records/${recordKey(tab.identity.id, item.id)}`;
    return { item, path, digest: digestOf(item) };
  }
  return { community, admin, tab, offered };
}

test('a reviewer decides on the revision that they saw, and sees all that differs', async () => {
  const { community, admin, tab, offered } = await underReview();
  const { item, path, digest } = await offered('On round orbits');
  await admin.post(`${path}/reject`, { digest, rejection: 'Too round' });
  expect(await admin.text('/review?show=rejected')).toContain('On round orbits Too round');
  await admin.post(`${path}/approve`, { digest });
  expect(await community.titles()).toEqual(['On round orbits']);

  const metadata = { ...item.content.metadata, title: 'On oval orbits', extra: { grant: 'G-7' } };
  const earlier = [{ metadata: { ...metadata, abstract: 'Slipped in' }, files: [], embargo: '' }];
  await tab.put(edited(item, { metadata, earlier }));
  await expect.poll(() => admin.text('')).toContain('1 record to review');
  const stale = await admin.post(`${path}/approve`, { digest });
  expect(stale.text).toContain('Its author has changed or withdrawn this record meanwhile');
  expect(stale.html).toContain('On <del>round</del><ins>oval</ins> orbits');
  expect(stale.html).toContain('<dt>grant</dt><dd><ins>G-7</ins>');
  expect(stale.html).toContain('<dt>Version 1: Abstract</dt><dd><ins>Slipped in</ins>');

  const { id } = tab.identity;
  await admin.post(`/archivelets/${id}/block`, { [`reason-${id}`]: 'Spam' });
  const blocked = await admin.post(`${path}/approve`, { digest: stale.value('revision')! });
  expect([blocked.status, await community.titles()]).toEqual([422, []]);
});

test('files come from the cache or the tab, inert and uncounted, and never under embargo', async () => {
  const { community, admin, tab, offered } = await underReview();
  const [copied, linked, secret] = ['a.pdf', 'b.html', 'c.pdf'].map((name) => dataFile(name));
  const get = ({ path }: { path: string }, file: TestFile) =>
    admin.fetch(`${path}/files/${entryOf(file).sha256}/${file.name}`);
  const a = await offered('A', [copied]);
  const b = await offered('B', [linked], { caching: 'link' });
  const c = await offered('C', [secret], { embargo: '2999-01-01' });

  const fromTab = await get(b, linked);
  expect(Buffer.from(await fromTab.arrayBuffer())).toEqual(linked.buffer);
  expect(Object.fromEntries(fromTab.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-security-policy': 'sandbox',
  });
  expect([(await get(c, secret)).status, (await get(a, secret)).status]).toEqual([404, 404]);
  expect((await admin.open(c.path)).html).not.toContain('/files/');

  await expect.poll(() => tab.copyState(a.item.id)).toBe('held');
  await admin.post(`${a.path}/approve`, { digest: a.digest });
  tab.disconnect();
  await expect.poll(() => admin.text(b.path)).toContain('when its author is online');
  expect((await get(b, linked)).status).toBe(503);
  const fromCache = await get(a, copied);
  expect(Buffer.from(await fromCache.arrayBuffer())).toEqual(copied.buffer);
  expect(fromCache.headers.get('content-type')).toBe('application/pdf');
  expect(community.arc.database.all('SELECT * FROM reads')).toEqual([]);
});

test('the changes to a list are marked entry by entry', () => {
  const people = (...rows: string[][]) =>
    paper({ contributors: rows.map(([name, role]) => ({ ...personNamed(name), role })) }).content;
  const before = people(['Roe', 'supervisor'], ['Li', 'translator']);
  expect(differences(en, before, people(['Roe', 'editor']), DEFAULT_PROFILE).text).toContain(
    'Roe · <del>Supervisor</del><ins>Editor</ins>\n<del>Li · Translator</del>',
  );
});

test('held-back records say why, and ending review lists nothing unconfirmed', async () => {
  const { community, admin, offered } = await underReview();
  await offered('Waiting');
  await admin.post('/profile/presets/theses');
  const { path } = await offered('Bare', [dataFile('a.bin')]);
  expect(await admin.text('/review?show=invalid')).toContain('Bare Authors: missing.');
  expect(await admin.text(path)).toMatch(/Degree: missing\..*A file is of a type/);
  expect((await admin.post('/admission', { admission: 'open' })).mistake('release')).toContain(
    '1 record',
  );
  expect(community.arc.community.review).toBe(true);
  await admin.post('/admission', { admission: 'open', release: 'true' });
  await expect.poll(() => community.titles()).toEqual(['Waiting']);
});

test('a record is found by words or by any of its addresses, taken down and brought back', async () => {
  const { community, admin, tab, offered } = await underReview();
  const { path, digest } = await offered('Somnium', [dataFile('moon.pdf')]);
  await admin.post(`${path}/approve`, { digest });
  const { url, files } = (await community.hit('Somnium'))!;
  const key = url.split('/').at(-1)!;
  for (const q of [
    'somnium',
    ` ${url}-v1?x=1#y `,
    files[0].url,
    `urn:x-kepler:${key}`,
    key.toUpperCase(),
  ]) {
    expect((await admin.open(`/records?q=${encodeURIComponent(q)}`)).html).toContain(
      `"/admin${path}"`,
    );
  }
  expect(await admin.text(`/records?source=${tab.identity.id}`)).toContain(
    '1 record from Ada Lovelace',
  );
  expect(await admin.text('/records?source=other')).not.toContain('Somnium');

  expect((await admin.post(`${path}/takedown`, { reason: ' ' })).mistake('reason')).toBe(
    'Give a reason.',
  );
  await admin.post(`${path}/takedown`, { reason: 'Not theirs' });
  expect(await community.titles()).toEqual([]);
  expect(await admin.text('/takedowns')).toContain('Somnium Not theirs');
  await admin.post(`${path}/restore`);
  expect(await community.titles()).toEqual(['Somnium']);
  expect(await admin.text('/log')).toMatch(
    /Undid the takedown.*Took down “Somnium”. Reason: Not theirs/,
  );
});
