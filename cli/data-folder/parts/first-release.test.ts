import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Community } from '../../../e2e/support/community.ts';
import { contentsOf, testFolder } from '../../../e2e/support/operator.ts';
import { kepler, run } from '../../../e2e/support/server.ts';

/** A data folder as 0.1.0 left it. */
async function oldFolder() {
  const data = testFolder();
  await run('tar', ['xzf', 'e2e/upgrade/releases/0.1.0/data.tar.gz', '-C', data]);
  return data;
}

test.each(['cache', 'catalogue.sqlite', 'registry.sqlite'])(
  'a folder of 0.1.0 that lacks its %s is refused at its first start, and not upgraded',
  async (name) => {
    const data = await oldFolder();
    rmSync(join(data, name), { recursive: true });
    const before = contentsOf(data);
    for (const command of [['serve', '--port', '0'], ['backup', testFolder()], ['doctor']]) {
      const { code, stdout, stderr } = await kepler([...command, '--data', data]);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(`${name} is missing`)]);
    }
    expect(contentsOf(data)).toEqual(before);
  },
);

test('a folder of 0.1.0 is backed up unmigrated, and splits into two that each serve', async () => {
  const [data, backup, restored] = [await oldFolder(), testFolder(), testFolder()];
  const before = contentsOf(data);
  expect(await kepler(['backup', backup, '--data', data])).toMatchObject({ code: 0, stderr: '' });
  expect(contentsOf(data)).toEqual({ ...before, 'last-backup.json': expect.any(String) });
  await kepler(['restore', backup, '--data', restored]);
  const titles = await (await Community.start({ data: restored })).titles();
  expect(titles).not.toEqual([]);

  const relaySecret = 'a-secret-for-the-relay';
  const relay = await Community.create({ relaySecret });
  onTestFinished(() => relay.dispose());
  renameSync(join(data, 'registry.sqlite'), join(relay.data, 'registry.sqlite'));
  await relay.start('relay');
  const arc = await Community.start({ data, relay: relay.url, relaySecret });
  expect(await arc.titles()).toEqual(titles);
  for (const folder of [data, relay.data]) {
    expect(await kepler(['backup', testFolder(), '--data', folder])).toMatchObject({ code: 0 });
  }
});
