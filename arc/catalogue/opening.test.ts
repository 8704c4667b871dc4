import { realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { backup } from '../../cli/backup/backup.ts';
import { copyPath, updateCopy } from '../../cli/backup/journal-copy.ts';
import { restore } from '../../cli/backup/restore.ts';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import { keyringOf } from '../../core/archivelet/keyring.ts';
import { recover } from '../../core/archivelet/recovery-key.ts';
import { safetyOf } from '../../core/archivelet/safety.ts';
import { DAY, formatDay, systemClock } from '../../core/time.ts';
import { Administrator } from '../../e2e/support/administrator.ts';
import { Community } from '../../e2e/support/community.ts';
import { filesAt, Folder, recordAt, titled } from '../../e2e/support/folder.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import { dataFile, edited, entryOf, held, paper, pdfFile } from '../../e2e/support/papers.ts';
import { download, statusOf, textAt } from '../../e2e/support/portal.ts';
import { authorAndReviewer } from '../../e2e/support/reviewed.ts';
import { SimulatedArchivelet } from '../../e2e/support/simulated-archivelet.ts';
import { openHeldFiles } from '../housekeeping.ts';

const inDays = (days: number) => formatDay(systemClock() + days * DAY);
const [thesis, data] = ['thesis.bin', 'data.bin'].map((name) => dataFile(name));

/** The days go by while the server runs, and its regular work comes round. */
function passDays(community: Community, days: number) {
  community.skew += days * DAY;
  openHeldFiles(community.arc);
}

test('a held file is its reviewer’s and its owner’s alone, and opens with its author gone', async () => {
  const community = await Community.start();
  const pdf = await pdfFile('thesis.pdf', ['Libration of the moons']);
  const { sha256 } = entryOf(pdf);
  const ada = (await SimulatedArchivelet.member([community.url])).goOnline();
  const id = await ada.publish({ title: 'Tides', embargo: inDays(2), files: [held(pdf), data] });
  await expect.poll(() => ada.waiting()).toEqual([]);
  expect(safetyOf(ada.store)).toMatchObject({ safe: true, onlyHere: 1 });
  await expect.poll(() => community.arc.copies.hasText(sha256)).toBe(true);
  const { path } = ada.store.receipts.get(id)!;
  const url = community.url + path;

  const [{ id: source }] = await community.archivelets();
  const relayed = `${community.url}/relay/${source}/files/${sha256}/thesis.pdf`;
  expect([await statusOf(relayed), await statusOf(relayed, { method: 'HEAD' })]).toEqual([
    404, 404,
  ]);
  expect(await statusOf(`${url}/thesis.pdf`)).toBe(403);
  const other = await community.archivelet('Emmy');
  const named = paper('Borrowed', { files: [entryOf(pdf)] });
  await other.put(named);
  await expect.poll(() => other.copyState(named.id)).toBe('missing');
  expect(await statusOf((await community.hit('Borrowed'))!.files[0].url)).toBe(503);
  expect(await other.client.ask({ kind: 'bytes', sha256, start: 0 })).toBeNull();
  expect(await community.titles('libration')).toEqual([]);
  expect(await textAt(`${community.url}/search?q=tides+libration`)).not.toContain('moons');

  ada.goOffline();
  const admin = await Administrator.signIn(community);
  expect(await admin.text(path)).toContain('Held here, and closed to readers');
  const reviewed = await admin.fetch(`${path}/files/${sha256}/thesis.pdf`);
  expect(Buffer.from(await reviewed.arrayBuffer())).toEqual(pdf.buffer);
  expect(await statusOf(reviewed.url, { redirect: 'manual' })).not.toBe(200);
  const laptop = await SimulatedArchivelet.empty(community.url);
  await recover(laptop.store, keyringOf(ada.store));
  laptop.goOnline();
  await expect.poll(async () => (await laptop.store.file(sha256))?.size).toBe(pdf.buffer.length);
  laptop.goOffline();

  community.jump = 30 * DAY;
  passDays(community, 0);
  expect(await community.availability('Tides')).toBe('embargoed');
  community.jump = 0;
  passDays(community, 2);
  expect(await download(`${url}/thesis.pdf`)).toEqual(pdf.buffer);
  expect(await community.titles('libration')).toEqual(['Tides']);
  expect(await textAt(`${community.url}/feed`)).toContain(`${path}/thesis.pdf`);
  const news = `${community.url}/oai?verb=ListRecords&metadataPrefix=oai_dc&from=${inDays(1)}`;
  expect(await textAt(news)).toContain('openAccess');

  expect((await recordAt(url)).closedFiles).toMatchObject([{ availability: 'overdue' }]);
  expect(await textAt(url)).toContain('Embargo over');
  expect(await textAt(url)).not.toContain('Embargoed until');
  const absent = await fetch(`${url}/data.bin`);
  expect(absent.status).toBe(503);
  expect(await absent.text()).toContain('The embargo is over');

  ada.goOnline();
  await expect.poll(() => statusOf(`${url}/data.bin`)).toBe(200);
  expect(await download(`${url}/thesis.pdf`)).toEqual(pdf.buffer);
  ada.goOffline();
});

test('an edit that waits moves the day and removes files at once, and costs no held copy', async () => {
  const { community, tab, attach, send, decide, urlOf } = await authorAndReviewer();
  const until = (days: number, file = thesis) => ({ ...held(file), embargo: inDays(days) });
  const first = await send(paper('Tides', { files: attach(until(1), until(1, data)) }));
  decide(first);
  const second = await send(edited(first, {}, 'Waves'));
  const redacted = { ...dataFile('redacted'), name: thesis.name };
  const third = await send(edited(second, { files: attach(until(1, redacted), until(1, data)) }));
  decide(await send(edited(third, { files: attach(until(3, redacted)) })), 'No');
  tab.disconnect();
  passDays(community, 2);
  expect(await statusOf(urlOf(first, thesis.name))).toBe(403);
  expect(await statusOf(urlOf(first, data.name))).toBe(404);
  passDays(community, 1);
  expect(await download(urlOf(first, thesis.name))).toEqual(thesis.buffer);
  expect(await statusOf(urlOf(first, data.name))).toBe(404);
  expect(community.arc.copies.of(tab.identity.id)).toHaveLength(3);
});

test('a held file is copied without readers, and makes way for no other, also once open', async () => {
  const community = await Community.start({ cacheQuota: 1500 });
  const tab = await community.archivelet();
  const item = await tab.publish('Tides', [held(thesis)], {
    embargo: inDays(1),
    caching: 'popular',
  });
  await expect.poll(() => tab.copyState(item.id)).toBe('held');
  passDays(community, 1);
  const other = await tab.publish('Waves', [data]);
  await expect.poll(() => tab.copyState(other.id)).toBe('quota');
  expect(await community.availability('Tides')).toBe('cached');
});

test('a restore keeps a later day, a later copy and an opening, and forgets what was taken back', async () => {
  vi.spyOn(console, 'log').mockReturnValue();
  const { community, tab, attach, send, urlOf } = await authorAndReviewer({ review: false });
  const files = ['put off', 'handed over', 'taken back'].map((name) => dataFile(name));
  const first = (file) => send(paper(file.name, { embargo: inDays(1), files: attach(file) }));
  const items = [await first(held(files[0])), await first(files[1]), await first(held(files[2]))];
  const folder = join(testFolder(), 'backup');
  await backup(folder, community.data);
  await send(edited(items[0], { embargo: inDays(12) }));
  await send(edited(items[1], { files: attach(held(files[1])) }));
  await send(edited(items[2], { files: attach(files[2]) }));
  tab.disconnect();
  const statuses = () => Promise.all(items.map((item, n) => statusOf(urlOf(item, files[n].name))));
  passDays(community, 5);
  passDays(community, 5);
  expect(await statuses()).toEqual([403, 200, 503]);

  await community.stop();
  await restore(folder, { data: community.data, replace: true });
  await community.start();
  expect(await statuses()).toEqual([403, 200, 503]);
  // The backup is over a week old, so the clock is in doubt for a day.
  passDays(community, 0.5);
  passDays(community, 2);
  expect(await statuses()).toEqual([200, 200, 503]);
});

test.for(['no journal', 'an old copy'])(
  'after restores with %s, a held file waits for its author or an administrator',
  async (left) => {
    vi.spyOn(console, 'log').mockReturnValue();
    const community = await Community.start();
    const authors = [];
    for (const name of ['put off', 'back', 'gone']) {
      const tab = (await SimulatedArchivelet.member([community.url])).goOnline();
      const id = await tab.publish({
        title: name,
        embargo: inDays(1),
        files: [held(dataFile(name))],
      });
      await expect.poll(() => tab.waiting()).toEqual([]);
      authors.push({ tab, id, url: `${community.url}${tab.store.receipts.get(id)!.path}/${name}` });
      tab.goOffline();
    }
    const [putOff, back] = authors;
    const statuses = () => Promise.all(authors.map(({ url }) => statusOf(url)));
    const folder = join(testFolder(), 'backup');
    await backup(folder, community.data);
    if (left === 'an old copy') {
      const [beside, source] = [realpathSync(dirname(folder)), realpathSync(community.data)];
      const journal = join(source, JOURNAL_FILES.arc);
      updateCopy(journal, copyPath(beside, source, 'arc', journal));
    }
    await putOff.tab.publish({ embargo: inDays(12) }, putOff.id);
    await community.stop();
    rmSync(community.data, { recursive: true });
    await restore(folder, { data: community.data });
    await restore(folder, { data: community.data, replace: true });
    await community.start();
    passDays(community, 2);
    expect(await statuses()).toEqual([503, 503, 503]);

    for (const { tab } of [putOff, back]) tab.goOnline();
    await expect.poll(statuses).toEqual([403, 200, 503]);
    const admin = await Administrator.signIn(community);
    const page = await (await admin.fetch('')).text();
    const [, sources] = /name="sources" value="([^" ]+)"/.exec(page)!;
    await admin.post('/held-files', { sources });
    expect(await statuses()).toEqual([403, 200, 200]);
    expect(await admin.text('')).not.toContain('held files open?');
  },
);

test('a profile that requires holding takes no file, and a folder hands one over by heldBy', async () => {
  const [strict, lenient] = [await Community.start(), await Community.start()];
  const admin = await Administrator.signIn(strict);
  const limits = { maxFileBytes: '10', maxFiles: '5', maxRecords: '5' };
  await admin.post('/profile/files', { ...limits, holdsEmbargoed: 'true' });
  const record = (more = {}) => ({
    'tides/record.json': titled('Tides', { embargo: inDays(1), ...more }),
  });
  const folder = new Folder([strict, lenient], { ...record(), 'tides/tides.txt': 'tides' });
  expect((await folder.publish()).entry('tides').communities).toMatchObject([
    { state: 'held back', reason: expect.stringContaining('must hold an embargoed file') },
    { state: 'published' },
  ]);
  expect([strict.arc.cache.bytes, lenient.arc.cache.bytes]).toEqual([0, 0]);

  const done = await folder.write(record({ heldBy: 'community' })).publish();
  expect([done.code, done.said('tides')]).toEqual([
    0,
    expect.stringContaining('community holds it'),
  ]);
  passDays(strict, 1);
  expect(await filesAt(done.url('tides'))).toEqual({ 'tides.txt': 'tides' });
  await folder.write(record()).run();
  expect(lenient.arc.cache.bytes).toBe(0);
});
