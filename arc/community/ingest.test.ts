import { describe, expect, test } from 'vitest';
import { DEFAULT_PROFILE } from '../../core/community.ts';
import { Community } from '../../e2e/support/community.ts';
import { dataFile, edited, entryOf, paper, withdrawn } from '../../e2e/support/papers.ts';
import { download, statusOf } from '../../e2e/support/portal.ts';
import { digestOf } from '../catalogue/digest.ts';

async function setUp() {
  const community = await Community.start();
  const tab = await community.archivelet();
  const settled = async (item) => {
    await expect
      .poll(() => tab.receipt(item.id))
      .toMatchObject({ revision: item.lineage.revision });
    return tab.receipt(item.id);
  };
  const setProfile = (given) =>
    community.arc.community.setProfile({ ...DEFAULT_PROFILE, ...given });
  return { community, tab, settled, setProfile };
}

describe('the profile', () => {
  test('a client that skips validation gets nothing listed or copied, and is told why', async () => {
    const { community, tab, settled, setProfile } = await setUp();
    setProfile({ fields: { abstract: 'required' }, fileTypes: ['pdf'] });
    const item = await tab.publish('Bare', [dataFile('a.exe')]);
    const earlier = paper('', { files: [entryOf(dataFile('a.exe'))] }).content;
    const smuggler = paper({ title: 'Smuggler', abstract: 'Yes' }, { earlier: [earlier] });
    await tab.put(smuggler);
    expect(await settled(item)).toMatchObject({
      listed: false,
      copies: [],
      hold: {
        kind: 'invalid',
        problems: [
          { path: 'metadata.abstract', kind: 'required' },
          { path: 'files.0.name', kind: 'not-allowed' },
        ],
      },
    });
    expect(await settled(smuggler)).toMatchObject({ listed: false, hold: { kind: 'invalid' } });
    expect(await community.titles()).toEqual([]);
    const listing = await download(
      `${community.url}/oai?verb=ListIdentifiers&metadataPrefix=oai_dc`,
    );
    expect(String(listing)).toContain('noRecordsMatch');
    expect(await tab.client.ask({ kind: 'items', ids: [item.id] })).toEqual([item]);
    expect(await tab.client.ask({ kind: 'all-receipts', after: '' })).toHaveLength(2);

    tab.disconnect();
    setProfile({});
    await expect.poll(() => community.titles()).toEqual(['Bare', 'Smuggler']);
  });

  test('tightening unpublishes nothing, and a held-back edit still takes a file away at once', async () => {
    const { community, tab, settled, setProfile } = await setUp();
    const item = await tab.publish('Early', [dataFile('a')], { embargo: '2999-01-01' });
    await settled(item);
    setProfile({ fields: { abstract: 'required' } });
    const opened = edited(item, { embargo: '' });
    await tab.put(opened);
    await expect.poll(() => community.availability('Early')).toBe('cached');
    const { url } = (await community.hit('Early'))!.files[0];

    const closed = edited(opened, { embargo: '2999-01-01' }, 'Retitled');
    await tab.put(closed);
    expect(await settled(closed)).toMatchObject({ listed: true, hold: { kind: 'invalid' } });
    expect(await community.titles()).toEqual(['Early']);
    expect(await statusOf(url)).toBe(403);
    expect(community.arc.cache.bytes).toBe(0);
    await tab.put(withdrawn(closed));
    await expect.poll(() => community.titles()).toEqual([]);
    expect(community.arc.submissions.count('invalid')).toBe(0);
  });

  test('an edit that is held back for its caching gets nothing copied', async () => {
    const { community, tab, settled, setProfile } = await setUp();
    setProfile({ caching: ['link'] });
    const item = await tab.publish('A', [dataFile('a')], { caching: 'link' });
    await settled(item);
    const copied = edited(item, { caching: 'copy' });
    await tab.put(copied);
    await settled(copied);
    await community.arc.ingest.recheck();
    expect(await settled(copied)).toMatchObject({ hold: { kind: 'invalid' } });
    expect(
      community.arc.claims.isClaimed({ source: tab.identity.id, ...entryOf(dataFile('a')) }),
    ).toBe(false);
  });

  test('own fields go out by every way while the profile shows them, and by none after', async () => {
    const { community, tab, settled, setProfile } = await setUp();
    const field = { id: 'supervisor', label: 'Supervisor', kind: 'text', choices: [] };
    const shown = [{ ...field, need: 'optional' }];
    setProfile({ extraFields: shown });
    const first = paper({ title: 'A', extra: { supervisor: 'Michael <Maestlin>' } });
    const item = edited(first, { earlier: [first.content] });
    await tab.put(item);
    const { path } = await settled(item);
    const list = '?verb=ListRecords&metadataPrefix=kepler';
    const ways = [path, `/api${path}`, `/api${path}-v1`, `/oai${list}`].map(
      (way) => community.url + way,
    );
    const showing = async () => {
      await community.arc.relayRules.send();
      const texts = await Promise.all([...ways, tab.baseUrl + list].map((url) => download(url)));
      return [
        ...texts.map((text) => text.includes('Maestlin')),
        (await community.search('maestlin')).total > 0,
      ];
    };
    expect(await showing()).not.toContain(false);
    for (const extraFields of [[{ ...field, need: 'hidden' }], []]) {
      setProfile({ extraFields });
      expect(await showing()).not.toContain(true);
      setProfile({ extraFields: shown });
      expect(await showing()).not.toContain(false);
    }
    expect((await tab.client.ask({ kind: 'items', ids: [item.id] }))[0].content.metadata).toEqual(
      item.content.metadata,
    );
  });

  test('so does a value that only a curator gave an own field', async () => {
    const { community, tab, settled, setProfile } = await setUp();
    const field = { id: 'grant', label: 'Grant', kind: 'text', need: 'optional' };
    setProfile({ extraFields: [field] });
    const key = (await settled(await tab.publish('A'))).path.split('/').at(-1);
    const values = new Map([['extra.grant', 'Rudolphine']]);
    community.arc.moderation.correct(key, { target: 'listed', values, maker: '', note: '' });
    for (const need of ['optional', 'hidden', 'optional']) {
      setProfile({ extraFields: [{ ...field, need }] });
      expect(await community.titles('rudolphine')).toEqual(need === 'hidden' ? [] : ['A']);
    }
  });

  test('past the limit on records no new one is stored, and edits still are', async () => {
    const { community, tab, settled, setProfile } = await setUp();
    setProfile({ maxRecords: 1 });
    const first = await tab.publish('First');
    await settled(first);
    await tab.put(paper('Second'), edited(first, {}, 'Edited'));
    await expect.poll(() => community.titles()).toEqual(['Edited']);
  });
});

describe('review', () => {
  test('a record waits unseen with its copy made, and is listed while its author is away', async () => {
    const { community, tab, settled } = await setUp();
    const { submissions, moderation, relayRules } = community.arc;
    community.arc.community.setReview(true);
    await relayRules.send();
    const file = dataFile('a');
    const item = await tab.publish('Waiting', [file]);
    await expect.poll(() => tab.copyState(item.id)).toBe('held');
    const { path, hold } = await settled(item);
    expect(hold).toEqual({ kind: 'review' });
    expect(await statusOf(`${community.url}${path}/a`)).toBe(404);
    expect(await statusOf(tab.fileUrl(file))).toBe(403);
    expect(await statusOf(`${tab.baseUrl}?verb=Identify`)).toBe(403);

    const [{ key }] = submissions.page('review', 0, 10);
    moderation.decide(key, digestOf(item), 'Please add an abstract.');
    expect((await settled(item)).hold).toEqual({
      kind: 'rejected',
      reason: 'Please add an abstract.',
    });
    const mended = edited(item, {}, 'Mended');
    await tab.put(mended);
    await settled(mended);
    expect(() => moderation.decide(key, digestOf(item))).toThrow('changed or withdrawn');
    tab.disconnect();
    moderation.decide(key, digestOf(mended));
    expect((await download(`${community.url}${path}/a`)).equals(file.buffer)).toBe(true);
  });

  test('a range gets no bytes from a tab past the hash that the reviewer saw', async () => {
    const { community, tab, settled } = await setUp();
    const { path } = await settled(await tab.publish('A', [dataFile('a')], { caching: 'link' }));
    community.arc.community.setReview(true);
    const partly = () =>
      statusOf(`${community.url}${path}/a`, { headers: { range: 'bytes=0-998' } });
    expect(await partly()).toBe(200);
    tab.files.set(entryOf(dataFile('a')).sha256, dataFile('swapped').buffer);
    expect(await partly()).toBe(503);
  });

  test('an edit waits while the earlier revision stays, and ending review lists it', async () => {
    const { community, tab, settled } = await setUp();
    const item = await tab.publish('Listed');
    await settled(item);
    community.arc.community.setReview(true);
    const linked = edited(item, { caching: 'link' });
    await tab.put(linked);
    expect((await settled(linked)).hold).toBeNull();
    const changed = edited(linked, {}, 'Changed');
    await tab.put(changed);
    expect(await settled(changed)).toMatchObject({ listed: true, hold: { kind: 'review' } });
    expect(await community.titles()).toEqual(['Listed']);
    community.arc.community.setReview(false);
    await expect.poll(() => community.titles()).toEqual(['Changed']);
  });
});
