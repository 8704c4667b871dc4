import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withdrawFrom } from '../../core/archivelet/placement.ts';
import { withdraw } from '../../core/archivelet/publishing.ts';
import { Community } from '../../e2e/support/community.ts';
import { filesAt, Folder, recordAt, titled } from '../../e2e/support/folder.ts';
import { tabAndFolder, textFile } from '../../e2e/support/tab-and-folder.ts';

const [DAY, LATER] = ['2998-01-31', '2999-01-31'];
const CLOSED = { 'names.csv': { access: 'closed' } };
const V1 = [{ folder: 'v1' }];

test('no edit of a folder opens what it has closed, in an earlier version or as a stray copy', async () => {
  const shared = { embargo: DAY, earlier: [{ folder: 'v1', embargo: '' }] };
  const until = (embargo: string, rest = {}) =>
    titled('Thesis', { embargo, heldBy: 'community', ...rest });
  const folder = new Folder([await Community.start()], {
    'shared/record.json': titled('Tieds', shared),
    'shared/thesis.txt': 'shared',
    'shared/v1/thesis.txt': 'shared',
    'namesake/record.json': titled('Namesake', { files: CLOSED, earlier: V1 }),
    'namesake/names.csv': 'names, corrected',
    'namesake/v1/names.csv': 'names',
    'replaced/record.json': titled('Replaced', { files: CLOSED, earlier: V1 }),
    'replaced/names.csv': 'real names',
    'replaced/v1/names.csv': 'real names',
    'thesis/record.json': until(DAY),
    'thesis/thesis.txt': 'secrte',
    'listed/record.json': until(DAY, { earlier: [{ folder: 'v1', embargo: DAY }] }),
    'listed/thesis.txt': 'listed',
    'listed/v1/thesis.txt': 'listed before',
    'removed/record.json': titled('Removed', { files: CLOSED }),
    'removed/paper.txt': 'paper',
    'removed/names.csv': 'secret',
    'stray.csv': 'secret',
    'old names.csv': 'names',
    'overwritten.csv': 'anonymous',
    'typed/record.json': titled('Typed'),
    'typed/tides.dat': '1,2',
  });
  const { url, changes } = await folder.publish();
  const inV1 = (name: string) => filesAt(`${url(name)}-v1`);
  expect(changes).toMatchObject({ 'stray.csv': 'held back', 'old names.csv': 'held back' });
  for (const name of ['shared', 'namesake', 'replaced']) expect(await inV1(name), name).toEqual({});

  rmSync(folder.path('removed'), { recursive: true });
  folder.write({
    'shared/record.json': titled('Tides', shared),
    'namesake/record.json': titled('Namesake', { earlier: V1 }),
    'replaced/record.json': titled('Replaced', { earlier: V1 }),
    'replaced/names.csv': 'initials',
    'thesis/thesis.txt': 'thesis',
    'overwritten.csv': 'secret',
    'typed/record.json': titled('Typed', { files: { 'tides.dat': { type: 'text/csv' } } }),
  });
  const second = await folder.publish();
  expect(second.changes).toMatchObject({ 'stray.csv': 'held back', 'old names.csv': 'held back' });
  expect(second.said('overwritten.csv')).toContain('The record "Removed" has the same file');
  expect(await filesAt(url('overwritten.csv'))).toEqual({ 'overwritten.csv': 'anonymous' });
  for (const name of ['shared', 'namesake', 'replaced']) expect(await inV1(name), name).toEqual({});
  expect((await recordAt(`${url('shared')}-v1`)).title).toBe('Tides');
  expect(await filesAt(url('namesake'))).toEqual({ 'names.csv': 'names, corrected' });
  expect((await recordAt(url('typed'))).files).toMatchObject([{ type: 'text/csv' }]);

  const files = { 'v1/names.csv': { access: 'open' } };
  folder.write({
    'namesake/record.json': titled('Namesake', { files: { ...CLOSED, ...files }, earlier: V1 }),
    'thesis/record.json': until(LATER),
    'listed/record.json': until(LATER, { earlier: [{ folder: 'v1', embargo: DAY }] }),
  });
  const { said } = await folder.publish();
  expect(await inV1('namesake')).toEqual({ 'names.csv': 'names' });
  expect(await recordAt(`${url('thesis')}-v1`)).toMatchObject({ embargo: LATER });
  expect(await recordAt(`${url('listed')}-v1`)).toMatchObject({ embargo: DAY });
  expect(said('listed')).toContain(
    `Version 1 is not closed for as long: thesis.txt opens on ${DAY}`,
  );
});

test('a folder undoes none of a tab’s restrictions, and loses none of its own to a withdrawal', async () => {
  const [home, away] = [await Community.start(), await Community.start()];
  const { tab, visit, folder } = await tabAndFolder(home, away);
  folder.flags.push('--to', home.url, '--to', away.url);
  const entry = (name: string, rest = {}) => ({
    [`${name}/record.json`]: titled(name, rest),
    [`${name}/names.csv`]: name,
  });
  const fromTab = (title: string) => {
    const files = [textFile('names.csv', title)];
    return tab.publish({ title, files, communities: [tab.home, tab.away] });
  };
  const [partly, early] = await visit(async () => [
    await fromTab('partly'),
    await fromTab('early'),
  ]);
  await visit(async () => {
    await withdrawFrom(tab.store, [partly], tab.away);
    await withdraw(tab.store, [early]);
  });
  folder.write({
    ...entry('partly'),
    ...entry('early', { files: CLOSED }),
    ...entry('late'),
    ...entry('marked'),
    ...entry('split'),
    ...entry('tieds', { earlier: V1 }),
    'tieds/v1/names.csv': 'tieds',
  });
  const { url, entry: reported } = await folder.publish();
  const idOf = (name: string) => reported(name).id!;
  expect(await away.titles()).toEqual(['late', 'marked', 'split', 'tieds']);

  await visit(async () => {
    await tab.publish({ embargo: DAY }, idOf('tieds'));
    await withdraw(tab.store, [idOf('late')]);
    await withdrawFrom(tab.store, [idOf('split')], tab.home);
  });
  folder.write({
    ...entry('late', { files: CLOSED }),
    ...entry('marked', { files: CLOSED, withdrawn: true }),
    ...entry('split', { communities: [home.url] }),
    'tieds/record.json': titled('tides', { earlier: V1 }),
  });
  expect((await folder.publish()).changes).toMatchObject({ split: 'withdrawn', tieds: 'edited' });
  expect([await home.titles(), await away.titles()]).toEqual([['partly', 'tides'], ['tides']]);
  expect(await filesAt(`${url('tieds')}-v1`)).toEqual({});

  const names = ['early', 'late', 'marked'];
  await visit(async () => {
    for (const name of names) await tab.publish({}, idOf(name));
  });
  const last = await folder.publish();
  expect(await home.titles()).toEqual([...names, 'partly', 'tides']);
  for (const name of names) expect(await filesAt(last.url(name)), name).toEqual({});
});
