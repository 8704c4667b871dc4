import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, formatDay, parseTime, systemClock } from '../core/time.ts';
import { Administrator } from '../e2e/support/administrator.ts';
import { Community } from '../e2e/support/community.ts';
import { repositoryServer } from '../e2e/support/harvester.ts';
import { communityWithPaper, contentsOf } from '../e2e/support/operator.ts';
import { sha256Of } from '../e2e/support/papers.ts';
import { download, statusOf, textAt } from '../e2e/support/portal.ts';
import { kepler } from '../e2e/support/server.ts';
import { ScriptedTab } from '../e2e/support/scripted-tab.ts';

const YEAR = 365 * DAY;

/** The day by which the relay lets a tab end embargoes. */
async function embargoDay({ url }) {
  const tab = await ScriptedTab.create(url);
  const { today } = await tab.client.login(await tab.challenge(), tab.identity, {
    contactChanged: false,
    device: 'd',
  });
  tab.disconnect();
  return today;
}

const list = ({ url }, more = '') =>
  textAt(`${url}/oai?verb=ListRecords&metadataPrefix=oai_dc${more}`);
const timesIn = (page) =>
  [...page.matchAll(/<(?:responseDate|datestamp)>(.*?)</g)].map(([, time]) => time);
const soon = () => systemClock() + DAY;

describe('a clock that is a year ahead', () => {
  test('while the server runs ends no embargo, stamps nothing, and is reported', async () => {
    const { community, ada } = await communityWithPaper();
    const admin = await Administrator.signIn(community);
    community.jump = YEAR;
    await ada.publish('Somnium');
    await expect.poll(() => list(community)).toContain('Somnium');
    expect(timesIn(await list(community)).filter((time) => parseTime(time)! > soon())).toEqual([]);
    expect((await embargoDay(community)) <= formatDay(soon())).toBe(true);
    expect(await admin.text('')).toContain('Is the server’s clock right?');
    expect(JSON.stringify(community.logged)).toContain('The clock says');
    community.jump = 0;
    expect(await admin.text('')).not.toContain('clock right');
  });

  test('at a start does no lasting harm to datestamps, harvesters or the schedule', async () => {
    const { community, ada } = await communityWithPaper();
    const source = await repositoryServer(['A']);
    await kepler(['harvest', source.url, '--data', community.data]);
    await community.stop();
    community.jump = YEAR;
    await community.start();
    expect((await embargoDay(community)) <= formatDay(soon())).toBe(true);
    await ada.connect();
    await ada.publish('Somnium');
    await expect.poll(() => list(community)).toContain('Somnium');
    await expect.poll(() => community.arc.repositories.all()[0].due).toBeGreaterThan(soon() + DAY);
    const [wrongTime] = timesIn(await list(community));

    await community.stop();
    community.jump = 0;
    source.put('B');
    await community.start();
    await ada.connect();
    await ada.publish('Harmonices');
    await expect
      .poll(() => community.titles())
      .toEqual(['A', 'B', 'Harmonices', 'Rudolphine tables', 'Somnium']);
    expect(timesIn(await list(community)).filter((time) => parseTime(time)! > soon())).toEqual([]);
    expect(await list(community, `&from=${wrongTime}`)).toContain('Harmonices');
  });

  test('at a start voids no invitation, once it is set right', async () => {
    const community = await Community.start({ admission: 'invitation' });
    const { token } = community.arc.community.invite('Ada', 7 * DAY);
    await community.stop();
    community.jump = YEAR;
    await community.start();
    community.jump = 0;
    const tab = await ScriptedTab.create(community.url);
    await tab.connect({ invitation: token });
    expect(await community.archivelets()).toMatchObject([{ name: 'Ada Lovelace' }]);
  });
});

describe('bytes that Arc cannot account for', () => {
  async function withStray() {
    const community = await Community.start();
    await community.stop();
    const hash = sha256Of(Buffer.from('stray'));
    const path = join(community.data, 'cache', hash.slice(0, 2), hash);
    mkdirSync(dirname(path));
    writeFileSync(path, 'stray');
    await community.start();
    await expect.poll(() => existsSync(path)).toBe(false);
    const isKept = () => Object.values(contentsOf(join(community.data, 'cache'))).includes(hash);
    return { community, isKept };
  }

  test("are set aside for 30 days, and after a long gap until the administrator's word", async () => {
    const { community, isKept } = await withStray();
    const tidy = () => community.arc.setAside.deleteExpired(community.arc.timekeeper.trusted());
    for (const days of [6, 12, 18, 24, 29, 60]) {
      await community.stop();
      community.jump = days * DAY;
      await community.start();
      tidy();
      expect(isKept(), `after ${days} days`).toBe(true);
    }
    const before = await embargoDay(community);
    const admin = await Administrator.signIn(community);
    const time = (await admin.open('')).value('time')!;
    expect(await admin.post('/clock', { time: String(Number(time) - 2 * DAY) })).toMatchObject({
      status: 422,
    });
    expect((await admin.post('/clock', { time })).text).toContain('Confirmed the clock');
    expect(parseTime(await embargoDay(community))! - parseTime(before)!).toBeGreaterThan(29 * DAY);
    await community.restart();
    await expect.poll(isKept).toBe(false);
  });

  test('count again when the catalogue that names them is back', async () => {
    const { community, file, cached } = await communityWithPaper();
    const { url } = (await community.hit('Rudolphine tables'))!.files[0];
    await community.stop();
    const catalogue = join(community.data, 'catalogue.sqlite');
    const saved = readFileSync(catalogue);
    rmSync(catalogue);
    await kepler(['accept-loss', 'catalogue', '--data', community.data]);
    await community.start();
    await expect.poll(() => existsSync(join(community.data, cached))).toBe(false);
    await community.stop();
    writeFileSync(catalogue, saved);
    await community.start();
    expect(await download(url)).toEqual(file.buffer);
  });
});

test.each([
  ['the whole cache', () => 'cache'],
  ['one file', (cached) => cached],
])('%s can go for a while, and is served again once it is back', async (_, part) => {
  const { community, ada, file, cached } = await communityWithPaper();
  const { url } = (await community.hit('Rudolphine tables'))!.files[0];
  ada.disconnect();
  const [here, away] = [join(community.data, part(cached)), join(community.data, 'away')];
  renameSync(here, away);
  expect(await statusOf(url)).toBe(503);
  await community.arc.cache.sweep(new AbortController().signal);
  expect(await (await Administrator.signIn(community)).text('')).toMatch(
    /cache\/ has gone|1 cached file missing/,
  );
  renameSync(away, here);
  await community.restart();
  await expect.poll(() => community.availability('Rudolphine tables')).toBe('cached');
  expect(await download(url)).toEqual(file.buffer);
});
