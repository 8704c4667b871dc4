import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { setCaching } from '../../core/archivelet/caching.ts';
import { createIdentity } from '../../core/identity.ts';
import { CHUNK_BYTES } from '../../core/tunnel/events.ts';
import { Administrator } from '../../e2e/support/administrator.ts';
import { dataFile } from '../../e2e/support/papers.ts';
import { download, statusOf } from '../../e2e/support/portal.ts';
import { freePort } from '../../e2e/support/ports.ts';
import { forgetfulRedis, twoNodes } from '../../e2e/support/relay-nodes.ts';
import { remainsOf } from '../../e2e/support/remains.ts';
import { kepler, KeplerProcess, removeFolder, scratchFolder } from '../../e2e/support/server.ts';
import { ScriptedTab } from '../../e2e/support/scripted-tab.ts';
import { SimulatedArchivelet } from '../../e2e/support/simulated-archivelet.ts';
import { lacks } from '../../e2e/support/tools.ts';

describe.skipIf(lacks('redis'))('relay nodes on Redis', () => {
  test('any node reaches any tab, one Arc serves all, and its rules hold on each', async () => {
    const { front, a, b, arc, sendTabsTo, newTab, on, online } = await twoNodes(onTestFinished);
    const tab = await (await newTab()).connect();
    const file = dataFile('a.bin', 5 * CHUNK_BYTES + 1);
    const { id } = await tab.publish('A', [file]);
    await expect.poll(() => tab.copyState(id)).toBe('held');
    for (const node of [a, b]) {
      expect((await download(on(node, tab.fileUrl(file)), node.url)).equals(file.buffer)).toBe(
        true,
      );
    }
    await expect.poll(() => tab.receipt(id)).toMatchObject({ reads: 2 });

    sendTabsTo(b);
    const replaced = new Promise((resolve) => tab.client.socket.once('replaced', resolve));
    const desktop = await new ScriptedTab(front.url, tab.identity).connect();
    await replaced;
    await expect.poll(() => statusOf(on(a, `${tab.baseUrl}?verb=Identify`))).toBe(200);
    desktop.disconnect();
    await expect.poll(() => online(a)).toEqual([]);

    sendTabsTo(a);
    await tab.connect();
    arc.arc.community.setAdmission('invitation');
    arc.arc.moderation.block(tab.identity.id, 'Spam');
    await arc.arc.relayRules.send();
    for (const node of [a, b]) {
      sendTabsTo(node);
      expect(await statusOf(on(node, tab.fileUrl(file)))).toBe(403);
      await expect((await newTab()).connect()).rejects.toMatchObject({ code: 'invitation' });
      await expect(new ScriptedTab(front.url, tab.identity).connect()).rejects.toThrow('Spam');
    }
  });

  test('an erased archivelet leaves Redis and every node, also those that were down', async () => {
    const { redis, a, b, arc, newTab } = await twoNodes(onTestFinished);
    const [erased, kept] = [await newTab('Qzapersonzubk'), await newTab('Kept')];
    for (const tab of [erased, kept]) await tab.connect();
    await erased.publish('A');
    await expect.poll(() => arc.titles()).toEqual(['A']);
    const inRedis = async () => {
      const client = new Redis(redis.url);
      onTestFinished(() => client.disconnect());
      await client.config('SET', 'rdbcompression', 'no');
      const dumps = (await client.keys('*'))
        .filter((key) => !key.includes(':node:'))
        .map((key) => client.dumpBuffer(key));
      return (await Promise.all(dumps)).join().toLowerCase().includes('personzubk');
    };
    const remains = () => [a, b, arc].flatMap(({ data }) => remainsOf(data, ['Qzapersonzubk']));
    expect([await inRedis(), remains().join()]).toEqual([
      true,
      expect.stringContaining('registry'),
    ]);

    await Promise.all([a.stop(), b.stop()]);
    const admin = await Administrator.signIn(arc);
    const answer = await admin.post(`/archivelets/${erased.identity.id}/erase`, { sure: 'true' });
    expect(answer.text).toContain('Tell the relay');
    await b.start();
    await expect.poll(() => arc.arc.erasures.dueSteps(), { timeout: 30_000 }).toEqual([]);
    await a.start();
    expect([await inRedis(), remains()]).toEqual([false, []]);
    await expect(erased.connect()).rejects.toThrow('erased this archivelet');
    expect(await a.archivelets()).toMatchObject([{ name: 'Kept' }]);
  });

  test("a killed node's tabs come back on the other, and those that do not are offline", async () => {
    const { front, a, b, arc, sendTabsTo, newTab, online } = await twoNodes(onTestFinished);
    const [back, away] = [
      (await SimulatedArchivelet.member([front.url], 'Back')).goOnline(),
      await (await newTab('Away')).connect(),
    ];
    onTestFinished(() => back.goOffline());
    await setCaching(back.store, 'link');
    await back.publish({ title: 'Back', files: [dataFile('a')] });
    await expect.poll(() => arc.availability('Back')).toBe('live');
    await away.publish('Away', [dataFile('b')], { caching: 'link' });
    await expect.poll(() => arc.availability('Away')).toBe('live');
    sendTabsTo(b);
    await a.stop('SIGKILL');
    await expect.poll(() => online(b)).toEqual(['Back']);
    await expect.poll(() => arc.availability('Away')).toBe('offline');
    await expect.poll(() => arc.availability('Back')).toBe('live');
    expect(await download((await arc.hit('Back'))!.files[0].url)).toHaveLength(1000);
  });

  test('a restart of Redis loses no registration and no block, and presence mends', async () => {
    const { redis, front, a, b, arc, sendTabsTo, newTab, online } = await twoNodes(onTestFinished);
    const [stays, left, blocked] = [
      await newTab('Stays'),
      await newTab('Left'),
      await newTab('Blocked'),
    ];
    for (const tab of [stays, left, blocked]) await tab.connect();
    arc.arc.moderation.block(blocked.identity.id, 'Spam');
    await arc.arc.relayRules.send();
    await redis.kill();
    left.disconnect();
    await redis.start();
    await expect((await newTab('Early')).connect()).rejects.toMatchObject({ code: 'unavailable' });

    for (const node of [a, b]) {
      await expect
        .poll(() => node.archivelets())
        .toMatchObject([{ name: 'Left', online: false }, { name: 'Stays' }]);
      await expect.poll(() => online(node)).toEqual(['Stays']);
    }
    sendTabsTo(b);
    const stranger = await createIdentity({ name: 'Mallory', email: 'm@example.org' });
    const thief = new ScriptedTab(front.url, { ...stranger, id: left.identity.id });
    await expect(thief.connect()).rejects.toMatchObject({ code: 'taken' });
    await expect(blocked.connect()).rejects.toMatchObject({ code: 'blocked' });
    await stays.publish('Afterwards');
    await expect.poll(() => arc.titles()).toEqual(['Afterwards']);
  });

  test("a lone relay's registry moves into Redis by itself", async () => {
    const [redis, relay] = [
      await forgetfulRedis(onTestFinished),
      await KeplerProcess.start(['relay']),
    ];
    onTestFinished(() => relay.dispose());
    const { identity } = await (await ScriptedTab.create(relay.url)).connect();
    relay.args.push('--redis', redis.url);
    await relay.restart();
    const other = await KeplerProcess.start(relay.args);
    onTestFinished(() => other.dispose());
    expect(await other.archivelets()).toMatchObject([{ id: identity.id }]);
  });
});

test('a Redis that is not there is named, without its password', async () => {
  const data = scratchFolder();
  onTestFinished(() => removeFolder(data));
  const url = `redis://:hunter2@127.0.0.1:${await freePort()}`;
  const { code, stderr } = await kepler(['relay', '--redis', url, '--data', data, '--port', '0']);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: Cannot reach Redis.*\n$/)]);
  expect(stderr).not.toContain('hunter2');
});
