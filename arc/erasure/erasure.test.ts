import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { aliasOf, ERASED_REASON } from '../../core/storage/erasure.ts';
import { administered } from '../../e2e/support/administered.ts';
import { Administrator } from '../../e2e/support/administrator.ts';
import type { Community } from '../../e2e/support/community.ts';
import { noDatacite } from '../../e2e/support/datacite.ts';
import { Folder, titled } from '../../e2e/support/folder.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import { dataFile, edited, entryOf, paper, pdfFile, withdrawn } from '../../e2e/support/papers.ts';
import { statusOf, textAt } from '../../e2e/support/portal.ts';
import { registering } from '../../e2e/support/registering.ts';
import { remainsOf } from '../../e2e/support/remains.ts';
import { ScriptedTab } from '../../e2e/support/scripted-tab.ts';
import { kepler } from '../../e2e/support/server.ts';
import { lacks, startMeilisearch } from '../../e2e/support/tools.ts';
import { createIdentity } from '../../core/identity.ts';
import { recordKey } from '../catalogue/keys.ts';

const OF_RECORD = {
  title: 'Qzatitlewombk',
  abstract: 'Qzbabstractyuk',
  author: 'Qzcauthorplimk',
  bytes: 'Qzdbytesfrodk',
  text: 'Qzepdftextgluk',
  reason: 'Qzfreasonvexk',
  fileName: 'Qzgfilenamewik',
  edit: 'Qzhwaitingjork',
  report: 'Qzkreportbimk',
  correction: 'Qzlcorrectedxuk',
  skipped: 'Qzmskippedyolk',
  orcid: '0000-0002-1825-0097',
};
const OF_PERSON = { name: 'Qzipersonzubk', email: 'qzjmailboxhurk' };
const [RECORD, PERSON] = [Object.values(OF_RECORD), Object.values(OF_PERSON)];
const SURE = { sure: 'true' };

const finished = (community: Community) =>
  expect.poll(() => community.arc.erasures.dueSteps(), { timeout: 60_000 }).toEqual([]);

async function confirmed(tab: ScriptedTab, { id, lineage }) {
  const isThere = async () => {
    const receipt = await tab.receipt(id);
    return receipt?.copies.every(({ state }) => state === 'held') && receipt.revision;
  };
  await expect.poll(isThere).toBe(lineage.revision);
  return tab.receipt(id);
}

/** A marked author with a marked paper that has been through review, and a bystander. */
async function marked(...given: Parameters<typeof administered>) {
  const { community, admin } = await administered(...given);
  const contact = { name: `Ada ${OF_PERSON.name}`, email: `${OF_PERSON.email}@example.org` };
  await admin.post('/invitations', { label: contact.email, days: '7' });
  const tab = await new ScriptedTab(community.url, await createIdentity(contact)).connect();
  const other = await community.archivelet('Emmy Noether');
  await confirmed(other, await other.publish('Invariants', [dataFile('kept.dat')]));
  const data = { ...dataFile(`${OF_RECORD.fileName}.dat`), buffer: Buffer.from(OF_RECORD.bytes) };
  const files = [await pdfFile('paper.pdf', [`On the ${OF_RECORD.text}`]), data];
  for (const file of files) tab.files.set(entryOf(file).sha256, file.buffer);
  const creators = [{ name: `${OF_RECORD.author}, Ada`, orcid: OF_RECORD.orcid, affiliation: '' }];
  const { title, abstract } = OF_RECORD;
  const first = paper({ title, abstract, creators }, { files: files.map(entryOf) });
  await tab.put(first);
  await confirmed(tab, first);
  await expect.poll(() => community.titles(OF_RECORD.text), { timeout: 20_000 }).toEqual([title]);
  const key = recordKey(tab.identity.id, first.id);
  const { reports, moderation, harvestLog, subscriptions } = community.arc;
  subscriptions.ask(tab.identity.id, contact.email, 'en');
  subscriptions.confirm(subscriptions.find(tab.identity.id)!);
  reports.add(key, { reason: 'other', text: OF_RECORD.report, contact: '' });
  const values = new Map([['publisher' as const, OF_RECORD.correction]]);
  moderation.correct(key, { target: 'listed', values, maker: '', note: OF_RECORD.correction });
  const skips = [{ identifier: first.id, reason: OF_RECORD.skipped }];
  harvestLog.noteArchivelet(tab.identity.id, { skipped: 1, skips });
  community.arc.community.setReview(true);
  const item = edited(first, {}, OF_RECORD.edit);
  await tab.put(item);
  await confirmed(tab, item);
  const { digest } = community.arc.submissions.find(key)!.latest;
  await admin.post(`/records/${key}/reject`, { digest, rejection: OF_RECORD.reason });
  community.arc.community.setReview(false);
  return { community, admin, tab, other, item, key, files, data };
}

async function backUp(community: Community) {
  const backup = join(testFolder(), 'backup');
  expect(await kepler(['backup', backup, '--data', community.data])).toMatchObject({ code: 0 });
  return backup;
}

async function restore(community: Community, backup: string) {
  await community.stop();
  const outcome = await kepler(['restore', backup, '--data', community.data, '--replace']);
  expect(outcome).toMatchObject({ code: 0, stderr: '' });
  return outcome.stdout;
}

async function expectTombstone(community: Community, key: string) {
  expect(await statusOf(`${community.url}/records/${key}`)).toBe(410);
  const query = `verb=GetRecord&metadataPrefix=oai_dc&identifier=urn:x-kepler:${key}`;
  expect(await textAt(`${community.url}/oai?${query}`)).toContain('status="deleted"');
}

function plant(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

test('no byte of an erased record is left, and neither its tab nor a restore brings one back', async () => {
  const { community, tab, other, item, key, data } = await marked();
  const backup = await backUp(community);
  await restore(community, backup);
  await community.start();
  await Promise.all([tab.connect(), other.connect()]);
  const { sha256 } = entryOf(data);
  plant(join(community.data, 'cache/set-aside/2999-01-01', `${sha256}.damaged`), OF_RECORD.bytes);
  plant(join(community.data, 'incoming/gone-1234', sha256), OF_RECORD.bytes);
  plant(join(community.data, 'replaced/a note.txt'), 'Not a folder');
  const session = await Administrator.signIn(community);
  const found = remainsOf(community.data, RECORD);
  for (const marker of RECORD) expect(found.join()).toContain(marker);

  expect(await session.text(`/records/${key}/erase`)).toContain('Earlier backups');
  expect((await session.post(`/records/${key}/erase`)).status).toBe(422);
  expect(await community.titles()).toContain(OF_RECORD.title);
  expect((await session.post(`/records/${key}/erase`, SURE)).text).toContain('Erased the record');
  await finished(community);
  expect(remainsOf(community.data, RECORD)).toEqual([]);
  expect((await session.post(`/records/${key}/erase`, SURE)).text).toContain('erased already');
  expect(await session.text('/log')).toContain('has since been erased');
  expect(community.arc.cache.bytes).toBe(1000);

  const check = async (offered: typeof item) => {
    await tab.put(offered);
    expect(await confirmed(tab, offered)).toMatchObject({
      hold: { kind: 'erased' },
      listed: false,
    });
    const again = await other.publish(OF_RECORD.title, [data]);
    expect((await confirmed(other, again)).hold).toEqual({ kind: 'erased-file' });
    await expect.poll(() => statusOf(`${tab.baseUrl}?verb=Identify`)).toBe(403);
    await other.put(withdrawn(again));
    await expect.poll(() => statusOf(`${other.baseUrl}?verb=Identify`)).toBe(200);
    expect(await textAt(other.fileUrl(data))).toContain('erased this file');
    await expectTombstone(community, key);
    expect(await community.titles()).toEqual(['Invariants']);
    await finished(community);
    expect(remainsOf(community.data, RECORD)).toEqual([]);
  };
  await community.restart();
  await Promise.all([tab.connect(), other.connect()]);
  await check(edited(item, {}));
  expect(await restore(community, backup)).toContain('records erased for good: 1');
  expect(remainsOf(community.data, RECORD)).toEqual([]);
  await community.start();
  await Promise.all([tab.connect(), other.connect()]);
  await check(edited(item, {}));
  // The second restore set aside a catalogue that had finished the erasure, so that one stays.
  const kept = readdirSync(join(community.data, 'replaced')).toSorted().slice(0, -1);
  expect(
    kept.map((name) => existsSync(join(community.data, 'replaced', name, 'catalogue.sqlite'))),
  ).toEqual([false, true]);
  await community.arc.health.check();
  expect(community.arc.health.problems).toEqual([]);
}, 120_000);

test('an erased archivelet leaves no name, address or id, also after a crash and a restore', async () => {
  const { community, admin, tab, key } = await marked();
  const { id } = tab.identity;
  await admin.post(`/archivelets/${id}/key`);
  const backup = await backUp(community);
  const later = await tab.publish(`Later ${OF_RECORD.title}`);
  await confirmed(tab, later);
  await admin.post(`/archivelets/${id}/block`, { [`reason-${id}`]: OF_RECORD.reason });
  expect(remainsOf(community.data, PERSON).join()).toMatch(/journal.*registry|registry.*journal/);

  // As a crash would leave it: committed, and nothing more done.
  community.arc.eraser.beginArchivelet(id, false, [tab.identity.email]);
  await community.restart();
  const check = async (markers: string[]) => {
    await finished(community);
    await expect(tab.connect()).rejects.toMatchObject({ code: 'blocked', message: ERASED_REASON });
    for (const each of [key, recordKey(id, later.id)]) await expectTombstone(community, each);
    const set = `${community.url}/oai?verb=ListIdentifiers&metadataPrefix=oai_dc&set=source:${id}`;
    expect((await textAt(set)).match(/status="deleted"/g)).toHaveLength(2);
    expect(await statusOf(`${community.url}/archivelets/${aliasOf(id)}`)).toBe(404);
    expect((await community.archivelets()).map(({ name }) => name)).toEqual(['Emmy Noether']);
    expect(await community.titles()).toEqual(['Invariants']);
    expect(remainsOf(community.data, markers)).toEqual([]);
  };
  await check([...RECORD, ...PERSON]);
  await restore(community, backup);
  await community.start();
  await check([...RECORD, ...PERSON]);
  await community.arc.health.check();
  expect(community.arc.health.problems).toEqual([]);
}, 120_000);

test('the administrator chooses whether other records lose the same file', async () => {
  const { community, admin } = await administered();
  const [ada, emmy] = [await community.archivelet(), await community.archivelet('Emmy Noether')];
  const file = dataFile('shared.dat');
  const [theirs, first, second] = [
    await emmy.publish('Hers', [file]),
    await ada.publish('First', [file]),
    await ada.publish('Second', [file]),
  ];
  for (const item of [first, second]) await confirmed(ada, item);
  await confirmed(emmy, theirs);
  const pathOf = ({ id }) => `/records/${recordKey(ada.identity.id, id)}/erase`;
  const url = `${community.url}/records/${recordKey(emmy.identity.id, theirs.id)}/${file.name}`;
  expect(await admin.text(pathOf(first))).toMatch(/same file.*Hers/);
  const closed = paper('Embargoed', { embargo: '2099-01-02', files: [entryOf(file)] });
  await emmy.put(closed);
  await expect.poll(() => admin.text(pathOf(first))).toMatch(/same file.*Embargoed/);
  await emmy.put(withdrawn(closed));
  await expect.poll(() => community.titles()).not.toContain('Embargoed');
  expect((await admin.post(pathOf(first), SURE)).text).toContain('Choose what happens');

  await admin.post(pathOf(first), { ...SURE, shared: 'spare' });
  await finished(community);
  expect([await statusOf(url), await ada.copyState(second.id)]).toEqual([200, 'held']);

  await admin.post(pathOf(second), { ...SURE, shared: 'erase' });
  await finished(community);
  expect([await statusOf(url), await community.titles()]).toEqual([404, ['Hers']]);
  expect(await emmy.receipt(theirs.id)).toMatchObject({
    listed: true,
    copies: [],
    hold: { kind: 'erased-file' },
  });
  expect(community.arc.blobs.sizeOf(entryOf(file).sha256)).toBeUndefined();
  const mended = edited(theirs, { files: [] });
  await emmy.put(mended);
  expect((await confirmed(emmy, mended)).hold).toBeNull();
});

test('a harvested record is erased with its copy at a second address, and no harvest brings it back', async () => {
  const { community, admin } = await administered();
  const sources = [await repositoryServer(['Kept']), await repositoryServer()];
  const put = (description: string) => {
    for (const source of sources)
      source.put(OF_RECORD.fileName, { title: OF_RECORD.title, description });
  };
  const { repositories, records, harvestLog } = community.arc;
  put(OF_RECORD.abstract);
  for (const { url } of sources) await admin.post('/sources', { url });
  const keys = repositories.all().map(({ id }) => recordKey(id, `oai:test:${OF_RECORD.fileName}`));
  await expect.poll(() => keys.every((key) => records.byKey(key))).toBe(true);
  await admin.post(`/records/${keys[0]}/takedown`, { reason: OF_RECORD.reason });
  expect(await admin.text(`/records/${keys[0]}/erase`)).toContain('Copies from other sources');
  await admin.post(`/records/${keys[0]}/erase`, SURE);

  put(OF_RECORD.edit);
  for (const { id } of repositories.all()) {
    await expect.poll(() => community.arc.schedule.isBusy(id)).toBe(false);
    await admin.post(`/sources/${id}/harvest`);
    await expect.poll(() => harvestLog.of(id).filter(({ ended }) => ended)).toHaveLength(2);
    expect(harvestLog.of(id)[0].report.received).toBeGreaterThan(0);
  }
  await finished(community);
  for (const key of keys) await expectTombstone(community, key);
  expect([await community.titles(), remainsOf(community.data, RECORD)]).toEqual([['Kept'], []]);
});

test('kepler publish says why an erased record, and its file in another, are refused', async () => {
  const { community, admin } = await administered();
  const folder = new Folder([community], { 'one/record.json': titled('One'), 'one/a.txt': 'Same' });
  const { pathname } = new URL((await folder.publish()).url('one'));
  await admin.post(`${pathname}/erase`, SURE);
  const { code, stdout } = await folder
    .write({ 'two/record.json': titled('Two'), 'two/b.txt': 'Same' })
    .run();
  expect(stdout).toMatch(/Erased for good by the administrator[^]*has erased one of its files/);
  expect([code, await community.titles()]).toEqual([1, []]);
});

test.skipIf(noDatacite)(
  "an erased archivelet's DOI is blanked and hidden at DataCite",
  async () => {
    const { community, admin, tab, send, settle, held, keyOf } = await registering({
      types: ['article'],
    });
    const item = await send(paper(OF_RECORD.title));
    expect(held(item)).toMatchObject({
      state: 'findable',
      xml: expect.stringContaining(OF_RECORD.title),
    });
    expect(await admin.text(`/archivelets/${tab.identity.id}/erase`)).toContain('DataCite');
    await admin.post(`/archivelets/${tab.identity.id}/erase`, SURE);
    await settle();
    await finished(community);
    expect(held(item)).toMatchObject({
      state: 'registered',
      xml: expect.not.stringContaining(OF_RECORD.title),
    });
    expect(await admin.text('/dois')).not.toContain('could not');
    await expectTombstone(community, keyOf(item));
    expect(remainsOf(community.data, [...RECORD, tab.identity.id])).toEqual([]);
  },
);

describe.skipIf(lacks('meilisearch'))('with Meilisearch', () => {
  async function eraseFrom(folderOf: (community: Community) => string, env = {}) {
    const { community, admin, key } = await marked({ search: 'meilisearch' }, env);
    await community.arc.search.meilisearch!.follow();
    expect(remainsOf(folderOf(community), [OF_RECORD.text])).not.toEqual([]);
    await admin.post(`/records/${key}/erase`, SURE);
    await finished(community);
    await expect
      .poll(() => community.search('invariants'), { timeout: 60_000 })
      .toMatchObject({ engine: 'meilisearch', total: 1 });
    expect(
      [folderOf(community), community.data].flatMap((each) => remainsOf(each, RECORD)),
    ).toEqual([]);
  }

  test('one that Kepler runs keeps nothing', async () => {
    await eraseFrom(({ data }) => join(data, 'meilisearch'), { ...process.env, MEILI_URL: '' });
  }, 120_000);

  test('an outside one keeps nothing', async () => {
    const folder = testFolder();
    const server = await startMeilisearch(folder);
    onTestFinished(() => server.stop());
    await eraseFrom(() => folder, { MEILI_URL: server.url, MEILI_MASTER_KEY: server.key });
  }, 120_000);
});
