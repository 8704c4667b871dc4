import { readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { NOTE_FILES } from '../../arc/backups/notes.ts';
import { Community } from '../../e2e/support/community.ts';
import { contentsOf, testFolder } from '../../e2e/support/operator.ts';
import { dataFile } from '../../e2e/support/papers.ts';
import { kepler, KeplerProcess } from '../../e2e/support/server.ts';
import { ScriptedTab } from '../../e2e/support/scripted-tab.ts';
import { lockRole } from '../data-folder/folder-locks.ts';

/** A folder whose one paper is only in its catalogue's log. */
async function crashedServer() {
  const server = await KeplerProcess.start();
  onTestFinished(() => server.dispose());
  const ada = await (await ScriptedTab.create(server.url)).connect();
  const paper = await ada.publish('Somnium', [dataFile('moon.dat')]);
  await expect.poll(() => ada.copyState(paper.id)).toBe('held');
  await server.stop('SIGKILL');
  expect(statSync(join(server.data, 'catalogue.sqlite-wal')).size).toBeGreaterThan(0);
  return server;
}

/** All but the backup's note. A folder's change time tells of a file that was made and removed. */
function tracesIn(data: string) {
  const all = readdirSync(data, { recursive: true, encoding: 'utf8' });
  const names = all.filter((name) => name !== NOTE_FILES.command);
  const stats = names.map((name) => statSync(join(data, name), { throwIfNoEntry: false }));
  return [
    { ...contentsOf(data), [NOTE_FILES.command]: '' },
    names,
    stats.map((each) => each?.mtimeMs),
  ];
}

async function expectWholeBackup(data: string, inUse = false) {
  const [before, backup, restored] = [tracesIn(data), testFolder(), testFolder()];
  // Only now, since a process loses its lock on a file by reading it.
  if (inUse) onTestFinished(lockRole(data, 'arc'));
  expect(await kepler(['backup', backup, '--data', data])).toMatchObject({ code: 0, stderr: '' });
  const { stdout } = await kepler(['doctor', '--data', data, '--search', 'embedded']);
  expect(stdout).toMatch(/catalogue.sqlite is sound.*matches its hash \(1 in all\)/s);
  expect(tracesIn(data)).toEqual(before);
  expect(readdirSync(backup).filter((name) => name.startsWith('kepler-read'))).toEqual([]);

  await kepler(['restore', backup, '--data', restored]);
  expect(await (await Community.start({ data: restored })).availability('Somnium')).toBe('cached');
}

test('backup and doctor write nothing but a note to a stopped server, crashed or not', async () => {
  const server = await crashedServer();
  await expectWholeBackup(server.data);
  await server.start();
  await server.stop();
  await expectWholeBackup(server.data);
});

test('backup and doctor read a folder in use where SQLite cannot open the databases', async () => {
  const { data } = await crashedServer();
  // As on a full or read-only disk, SQLite cannot make the index of the log.
  for (const name of ['catalogue.sqlite-shm', 'registry.sqlite-shm']) {
    rmSync(join(data, name));
    symlinkSync(join(data, 'nowhere/shm'), join(data, name));
  }
  const { stderr } = await kepler(['relay', '--port', '0', '--data', data]);
  expect(stderr).toMatch(/^error: Cannot use .*registry.sqlite \(unable to open/);
  await expectWholeBackup(data, true);
});
