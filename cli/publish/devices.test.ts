import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changeContact } from '../../core/archivelet/memberships.ts';
import { isReviewed } from '../../core/archivelet/moderation.ts';
import { withdraw } from '../../core/archivelet/publishing.ts';
import { Administrator } from '../../e2e/support/administrator.ts';
import { Community } from '../../e2e/support/community.ts';
import { ADA, filesAt, Folder, recordAt, titled } from '../../e2e/support/folder.ts';
import { tabAndFolder, textFile } from '../../e2e/support/tab-and-folder.ts';

const TIDES = { 'tides/record.json': titled('Tides'), 'tides/tides.txt': 'first' };

test("a folder with a tab's key doubles nothing, fetches nothing and rolls nothing back", async () => {
  const community = await Community.start();
  const { tab, visit, folder } = await tabAndFolder(community);
  const [tides, orbits] = await visit(async () => [
    await tab.publish({ title: 'Tides', files: [textFile('tides.txt', 'first')] }),
    await tab.publish({ title: 'Orbits', files: [textFile('orbits.txt', 'orbits')] }),
    await tab.publish({ title: 'Comets', files: [textFile('comets.txt', 'comets')] }),
  ]);
  const first = await folder.write({ ...TIDES, 'renamed.txt': 'orbits' }).publish();
  expect(first).toMatchObject({
    code: 0,
    changes: { tides: 'unchanged', 'renamed.txt': 'unchanged' },
  });
  expect(await community.titles()).toEqual(['Comets', 'Orbits', 'Tides']);
  const url = first.url('tides');

  await visit(async () => {
    const files = [textFile('tides.txt', 'from the tab')];
    await tab.publish({ title: 'Ebb', files, newVersion: true }, tides);
    await withdraw(tab.store, [orbits]);
  });
  folder.write({ 'tides/record.json': titled('Tides', {}, { volume: '7' }), 'renamed.txt': 'new' });
  const second = await folder.publish();
  expect(second.code).toBe(0);
  expect(second.said('renamed.txt')).toContain('withdrawn on another device');
  expect(await community.titles()).toEqual(['Comets', 'Ebb']);
  expect(await recordAt(url)).toMatchObject({ version: 2, metadata: { volume: '7' } });
  expect(await filesAt(url)).toEqual({ 'tides.txt': 'from the tab' });
  expect(existsSync(folder.path('.kepler/files'))).toBe(false);

  folder.write({ 'tides/record.json': titled('Flood') });
  for (const { code, said } of [await folder.publish(), await folder.publish()]) {
    expect([code, said('tides')]).toEqual([
      1,
      expect.stringMatching(/metadata.title clashes.*"Ebb"/),
    ]);
  }
  expect((await folder.write({ 'tides/record.json': titled('Ebb') }).publish()).code).toBe(0);
  await folder.write({ 'tides/record.json': titled('Flood') }).publish();
  expect(await community.titles()).toEqual(['Comets', 'Flood']);
});

test('an offline edit that lost to the tab is named as a clash', async () => {
  const community = await Community.start();
  const { tab, visit, folder } = await tabAndFolder(community);
  folder.flags.push(...ADA);
  const { id } = (await folder.write(TIDES).publish()).entry('tides');
  await visit(async () => {
    await changeContact(tab.store, { name: 'Ada King', email: 'ada@example.org' });
    await tab.publish({ title: 'Ebb' }, id);
    await expect.poll(() => community.archivelets()).toMatchObject([{ name: 'Ada King' }]);
  });
  await community.stop();
  await folder.write({ 'tides/record.json': titled('Flood', {}, { volume: '7' }) }).publish();
  await community.start();
  const { code, said, url } = await folder.publish();
  expect([code, said('tides')]).toEqual([1, expect.stringContaining('metadata.title clashes')]);
  expect((await recordAt(url('tides'))).metadata).toMatchObject({ title: 'Ebb', volume: '7' });
  expect((await folder.write({ 'tides/record.json': titled('Ebb') }).publish()).code).toBe(0);
  expect(await community.archivelets()).toMatchObject([{ name: 'Ada King' }]);
});

test('--watch gives way to a tab, and serves again once that has gone', async () => {
  const community = await Community.start();
  const { connect, folder } = await tabAndFolder(community);
  folder.write({ ...TIDES, 'tides/record.json': titled('Tides', { caching: 'link' }) });
  const watching = folder.start('--watch');
  await expect.poll(() => watching.output).toContain('Safe to close');
  const links = connect();
  await expect.poll(() => watching.output).toContain('on standby');
  links.close();
  const { url } = (await community.hit('Tides'))!;
  await expect.poll(() => filesAt(url)).toEqual({ 'tides.txt': 'first' });
});

test('a community that is down holds up no other, and later gets every version', async () => {
  const [home, away] = [await Community.start(), await Community.start()];
  await away.stop();
  const local = titled('Local', { communities: [home.url] });
  const folder = new Folder([away, home], { ...TIDES, 'local/record.json': local });
  expect((await folder.publish()).communities).toMatchObject([
    { community: home.url, safe: true },
    { community: away.url, safe: false },
  ]);
  expect((await folder.write({ 'tides/tides.txt': 'second' }).publish()).code).toBe(1);
  expect(await home.titles()).toEqual(['Local', 'Tides']);

  await away.start();
  expect((await folder.publish()).code).toBe(0);
  expect(await away.titles()).toEqual(['Tides']);
  const { url } = (await away.hit('Tides'))!;
  expect(await filesAt(`${url}-v1`)).toEqual({ 'tides.txt': 'first' });
  expect(readdirSync(folder.path('.kepler/files'))).toHaveLength(1);

  folder.flags = ['--to', home.url];
  await folder.write({ 'tides/record.json': titled('Ebb') }).publish();
  expect(await away.titles()).toEqual(['Ebb']);
});

test('--watch joins a community that was down when it began', async () => {
  const [home, away] = [await Community.start(), await Community.start()];
  await away.stop();
  const watching = new Folder([home, away], TIDES).start('--watch');
  await expect.poll(() => watching.output).toContain('cannot be reached');
  await away.start();
  await expect.poll(() => away.availability('Tides')).toBe('cached');
});

test("a new address is believed on the old one's word or the user's, never on its own", async () => {
  const community = await Community.start();
  const folder = new Folder([community], TIDES);
  const { pathname } = new URL((await folder.publish()).url('tides'));
  const { url } = await Community.create().then(async (spare) => (await spare.dispose(), spare));
  await community.stop();
  community.settings = { port: Number(new URL(url).port) };
  await community.start();

  folder.flags = ['--to', url];
  const doubted = await folder.publish();
  expect(doubted.code).toBe(1);
  expect(doubted.communities.at(-1)!.reason).toContain(`--moved-from ${community.url}`);
  const moved = await folder.publish('--moved-from', community.url);
  expect([moved.code, moved.url('tides')]).toEqual([0, url + pathname]);

  await community.stop();
  const publicUrl = url.replace('127.0.0.1', 'localhost');
  community.settings.publicUrl = publicUrl;
  await community.start();
  const followed = await folder.publish();
  expect([followed.code, followed.url('tides')]).toEqual([0, publicUrl + pathname]);
});

test('it needs an invitation where a tab does, and awaiting review is safe', async () => {
  const community = await Community.start();
  const admin = await Administrator.signIn(community);
  await admin.post('/admission', { admission: 'invitation', review: 'on' });
  const folder = new Folder([community], TIDES, []);
  expect((await folder.run()).stderr).toContain('--name');
  expect(existsSync(folder.path('.kepler'))).toBe(false);
  const refused = await folder.run(...ADA);
  expect([refused.code, refused.stdout]).toEqual([1, expect.stringContaining('--invitation LINK')]);

  const { html } = await admin.post('/invitations', { label: 'Ada', lasting: 'week' });
  const [link] = /http[^"<\s]+#invitation=[\w-]+/.exec(html)!;
  const { code, stdout } = await folder.run('--invitation', link);
  expect([code, stdout]).toEqual([0, expect.stringContaining('(Awaiting review)')]);
  expect(await community.titles()).toEqual([]);
});

test('what a tab withdrew before the folder first ran stays withdrawn', async () => {
  const community = await Community.start();
  const { tab, visit, folder } = await tabAndFolder(community);
  const ids = await visit(async () => [
    await tab.publish({ title: 'Tides', files: [textFile('tides.txt', 'first')] }),
    await tab.publish({ title: 'Orbits', files: [textFile('orbits.txt', 'orbits')] }),
    await tab.publish({ title: 'Comets' }),
  ]);
  await visit(() => withdraw(tab.store, ids));
  const others = { 'renamed.txt': 'orbits', 'comets/record.json': titled('Comets') };
  const run = await folder
    .write({ ...TIDES, ...others, 'new/record.json': titled('New') })
    .publish();
  expect(await community.titles()).toEqual(['New']);
  for (const entry of ['tides', 'renamed.txt', 'comets'])
    expect(run.said(entry)).toContain('withdrawn on another device');
});

test('a tighter profile keeps no record from an embargo, and a trusted author hears of no review', async () => {
  const community = await Community.start();
  const { tab, visit } = await tabAndFolder(community);
  const id = await visit(() => tab.publish({ title: 'Tides', files: [textFile('a.txt', 'a')] }));
  const { arc } = community;
  arc.community.setProfile({ ...arc.community.profile, fields: { abstract: 'required' } });
  arc.community.setReview(true);
  await arc.relayRules.send();
  await visit(async () => {
    await expect.poll(() => isReviewed(tab.store)).toBe(true);
    await expect(tab.publish({ title: 'Ebb' }, id)).rejects.toThrow('metadata.abstract');
    await tab.publish({ embargo: '2999-01-31' }, id);
  });
  expect(tab.store.receipts.get(id)).toMatchObject({ hold: null, copies: [] });

  const { id: source, publicKey } = tab.store.identity!;
  arc.trust.set(source, publicKey);
  await visit(() => expect.poll(() => isReviewed(tab.store)).toBe(false));
});
