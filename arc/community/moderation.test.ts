import { describe, expect, test } from 'vitest';
import { createIdentity } from '../../core/identity.ts';
import { DAY } from '../../core/time.ts';
import { Community } from '../../e2e/support/community.ts';
import { repositoryServer } from '../../e2e/support/harvester.ts';
import { dataFile, edited, paper, withdrawn } from '../../e2e/support/papers.ts';
import { download, statusOf, textAt } from '../../e2e/support/portal.ts';
import { kepler } from '../../e2e/support/server.ts';
import { ScriptedTab } from '../../e2e/support/scripted-tab.ts';

const file = dataFile('a');

async function published() {
  const community = await Community.start();
  const tab = await community.archivelet();
  const item = await tab.publish('A', [file]);
  await expect.poll(() => community.availability('A')).toBe('cached');
  const hit = (await community.hit('A'))!;
  const key = hit.url.split('/').at(-1)!;
  const isDeleted = async () => {
    const query = `verb=GetRecord&metadataPrefix=oai_dc&identifier=urn:x-kepler:${key}`;
    return String(await download(`${community.url}/oai?${query}`)).includes('status="deleted"');
  };
  return { community, tab, item, key, url: hit.files[0].url, isDeleted };
}

/** Logs in afresh, and gives the code of any refusal. */
async function attempt(tab: ScriptedTab, tokens = {}) {
  tab.disconnect();
  return tab.connect(tokens).then(
    () => 'admitted',
    ({ code }) => code,
  );
}

describe('a takedown', () => {
  test('holds everywhere at once, reaches the author, and can be undone in their absence', async () => {
    const { community, tab, item, key, url, isDeleted } = await published();
    community.arc.moderation.takeDown(key, 'Not yours');
    await community.arc.relayRules.send();
    expect(await community.titles()).toEqual([]);
    expect([await statusOf(url), await statusOf(tab.fileUrl(file))]).toEqual([410, 403]);
    expect(await isDeleted()).toBe(true);
    expect(await tab.receipt(item.id)).toMatchObject({
      hold: { kind: 'taken-down', reason: 'Not yours' },
    });

    await community.restart();
    await community.arc.moderation.undoTakedown(key);
    await community.arc.relayRules.send();
    expect((await download(url)).equals(file.buffer)).toBe(true);
    expect(await isDeleted()).toBe(false);
    expect(await statusOf((await tab.connect()).fileUrl(file))).toBe(200);
  });

  test('is not escaped by publishing again, or by a new record with the same file', async () => {
    const { community, tab, item, key } = await published();
    community.arc.moderation.takeDown(key, 'No');
    await community.arc.relayRules.send();
    const gone = withdrawn(item);
    await tab.put(gone);
    await expect
      .poll(() => tab.receipt(item.id))
      .toMatchObject({ revision: gone.lineage.revision });
    await tab.put(edited({ ...item, lineage: gone.lineage }, {}, 'Again'));
    await tab.publish('Copy', [file]);
    await tab.publish('Unrelated');
    await expect.poll(() => community.titles()).toEqual(['Unrelated']);
    await community.arc.moderation.undoTakedown(key);
    await community.arc.relayRules.send();
    expect(await community.titles()).toEqual(['Again', 'Copy', 'Unrelated']);
  });

  test('of an outside record outlasts its next harvest', async () => {
    const [community, source] = [await Community.start(), await repositoryServer(['A'])];
    const harvest = () => kepler(['harvest', source.url, '--data', community.data]);
    await harvest();
    const key = (await community.hit('A'))!.url.split('/').at(-1)!;
    community.arc.moderation.takeDown(key, '');
    await community.arc.relayRules.send();
    source.put('A', { title: 'Changed' });
    await harvest();
    expect(await community.titles()).toEqual([]);
    await community.arc.moderation.undoTakedown(key);
    await community.arc.relayRules.send();
    expect(await community.titles('changed')).toEqual(['Changed']);
  });

  test('of an outside record holds at a second address of its source, and for no namesake', async () => {
    const [community, source] = [await Community.start(), await repositoryServer(['A', 'B'])];
    const harvest = (url) => kepler(['harvest', url, '--data', community.data]);
    const keysOfA = () =>
      community.arc.records
        .changesAfter(0, -1)
        .filter((r) => r.content?.metadata.title === 'A')
        .map(({ key }) => key);
    await harvest(source.url);
    await harvest(`${source.url}?before`);
    const [key, copy] = keysOfA();
    community.arc.moderation.takeDown(key, 'No');
    await harvest(source.url.replace('127.0.0.1', 'localhost'));
    const namesake = await repositoryServer();
    namesake.put('A', { title: 'Another paper' });
    await harvest(namesake.url);
    expect([keysOfA(), await community.titles('another')]).toEqual([[], ['Another paper']]);
    await community.arc.moderation.undoTakedown(copy);
    expect(keysOfA()).toHaveLength(3);
  });
});

test('a block hides all, holds while Arc is away, tells the author, and can be undone', async () => {
  const { community, tab, url, isDeleted } = await published();
  const { id } = tab.identity;
  community.arc.moderation.block(id, 'Spam');
  await community.arc.relayRules.send();
  expect([await community.titles(), await community.archivelets()]).toEqual([[], []]);
  expect([await statusOf(url), await statusOf(tab.fileUrl(file))]).toEqual([410, 403]);
  expect(await isDeleted()).toBe(true);
  await expect.poll(() => tab.client.socket.connected).toBe(false);

  await community.stop();
  await community.start('relay');
  await expect(tab.connect()).rejects.toMatchObject({ code: 'blocked', message: 'Spam' });
  await community.restart();
  await community.arc.moderation.unblock(id);
  await community.arc.relayRules.send();
  expect(await community.availability('A')).toBe('cached');
  expect(await attempt(tab)).toBe('admitted');
});

test("no page gives a blocked author's name", async () => {
  const { community, tab, key } = await published();
  const { id } = tab.identity;
  community.arc.moderation.block(id, 'Spam');
  const paths = [
    `/search?source=${id}`,
    `/feed?source=${id}`,
    `/search/advanced?source=${id}`,
    `/records/${key}`,
    `/archivelets/${id}/publications.bib`,
  ];
  for (const path of paths)
    expect(await textAt(community.url + path), path).not.toContain('Lovelace');
});

test('the server starts with more blocks than one message holds', async () => {
  const { community, tab } = await published();
  const { database, moderation } = community.arc;
  const reason = '垃圾"😀'.repeat(200);
  database.transaction(() => {
    for (let n = 0; n < 2000; n++) moderation.block(`spammer-${n}`, reason);
    moderation.block(tab.identity.id, reason);
  });
  await community.restart();
  tab.disconnect();
  await expect(tab.connect()).rejects.toMatchObject({ code: 'blocked', message: reason });
});

describe('who may publish', () => {
  test('with a public URL it takes an invitation, which can expire or be revoked', async () => {
    const community = await Community.start();
    const member = await community.archivelet();
    community.settings.publicUrl = community.url;
    await community.restart();
    const { community: settings, relayRules } = community.arc;
    const [good, revoked, brief] = [DAY, DAY, 5].map(
      (lasting) => settings.invite('', lasting).token,
    );
    settings.revoke(revoked);
    await relayRules.send();
    community.skew = 10;

    const tab = await ScriptedTab.create(community.url);
    for (const invitation of [undefined, 'guess', revoked, brief]) {
      expect(await attempt(tab, { invitation })).toBe('invitation');
    }
    expect(await attempt(tab, { invitation: good })).toBe('admitted');
    expect([await attempt(tab), await attempt(member)]).toEqual(['admitted', 'admitted']);
  });

  test('on approval, an applicant is unseen until approved', async () => {
    const community = await Community.start({ admission: 'approval' });
    const tab = await ScriptedTab.create(community.url);
    const { id, email } = tab.identity;
    expect(await attempt(tab)).toBe('waiting');
    expect(await community.archivelets()).toEqual([]);
    expect(await statusOf(`${tab.baseUrl}?verb=Identify`)).toBe(404);
    expect(await community.arc.relay.command('applicants')).toMatchObject([{ id, email }]);
    await community.arc.relay.command('approve', id);
    expect(await attempt(tab)).toBe('admitted');
    expect(await community.arc.relay.command('applicants')).toEqual([]);
  });

  test('a one-time link binds a new key, which gets the records back, and shuts the old one out', async () => {
    const { community, tab, item } = await published();
    const { id } = tab.identity;
    const device = async () =>
      new ScriptedTab(community.url, {
        ...(await createIdentity({ name: 'A', email: 'a@b.c' })),
        id,
      });
    const [mine, thief] = [await device(), await device()];
    const { token: rebind } = await community.arc.relayRules.offerKey(id);
    expect(await attempt(thief, { rebind: 'guess' })).toBe('rebind');
    expect(await attempt(mine, { rebind })).toBe('admitted');
    expect(await mine.client.ask({ kind: 'items', ids: [item.id] })).toEqual([item]);
    expect([await attempt(thief, { rebind }), await attempt(tab)]).toEqual(['rebind', 'taken']);
    expect(await community.archivelets()).toMatchObject([{ name: 'Ada Lovelace', online: true }]);
  });
});

test('a page that was on its way when the block came lists nothing', async () => {
  const { community, tab } = await published();
  community.arc.moderation.block(tab.identity.id, 'Spam');
  await community.arc.relayRules.send();
  community.arc.ingest.accept(tab.identity.id, [paper('Late')]);
  expect(await community.titles()).toEqual([]);
  expect(await statusOf(`${community.url}/archivelets/${tab.identity.id}`)).toBe(404);
  expect(String(await download(`${community.url}/oai?verb=ListSets`))).not.toContain(
    'Ada Lovelace',
  );
});

test('with the relay away a takedown holds in Arc, and the administrator is told', async () => {
  const { community, key, url } = await published();
  community.arc.relay.socket.disconnect();
  community.arc.moderation.takeDown(key, '');
  await expect(community.arc.relayRules.send()).rejects.toThrow('relay is not answering');
  expect(await statusOf(url)).toBe(410);
});
