import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { contentsOf } from '../support/contents.ts';
import { removeFolder } from '../support/server.ts';
import { expectHealthy, expectKept, expectNoLeftovers, expectServed } from './checks.ts';
import { Shelf } from './shelf.ts';
import { Site } from './site.ts';
import type { Trial } from './trial.ts';

const ROUNDS = 5;

type Check = (restored: Site) => Promise<void>;

async function expectRestores(trial: Trial, backup: string, check: Check): Promise<void> {
  const data = trial.path('restored');
  await trial.run(['restore', backup, '--data', data]);
  const site = await Site.start(trial, data);
  await check(site);
  await site.stop();
  removeFolder(data);
}

/**
 * `backUp` makes a backup, and gives the check of a server that is restored from it. The first backup
 * is never disturbed, and the others share files with it. No later kill may change a byte of any.
 */
async function rounds(
  trial: Trial,
  backUp: (site: Site, shelf: Shelf, target: string) => Promise<Check>,
): Promise<void> {
  while (trial.goesOn) {
    const [site, shelf, disk] = [await Site.start(trial), new Shelf(trial), trial.path('backups')];
    const first = join(disk, 'first');
    shelf.change();
    shelf.confirm(await trial.run(shelf.publishing(site)));
    trial.measure((await trial.run(['backup', first, '--data', site.data])).steps);
    const made = new Map([[first, contentsOf(first)]]);
    for (let round = 0; round < ROUNDS && trial.goesOn; round++) {
      const target = join(disk, `round-${round}`);
      shelf.change();
      await expectRestores(trial, target, await backUp(site, shelf, target));
      expectNoLeftovers(trial, target);
      for (const [path, contents] of made) expect(contentsOf(path), path).toEqual(contents);
      made.set(target, contentsOf(target));
    }
    await trial.run(['restore', first, '--data', trial.path('restored')]);
    await expectServed(site, shelf, shelf.papers);
    await site.stop();
    await expectHealthy(trial, site.data);
  }
}

export function killBackup(trial: Trial): Promise<void> {
  return rounds(trial, async (site, shelf, target) => {
    shelf.confirm(await trial.run(shelf.publishing(site)));
    // A backup that restores is taken for whole, and must then pass the check of a whole one.
    const afterKill = async (isFirst: boolean) => {
      if (!isFirst && existsSync(join(target, 'UNFINISHED'))) return false;
      const restore = trial.start(['restore', target, '--data', trial.path('restored')]);
      const { code, stderr } = await restore.ended;
      if (code !== 0) expect(stderr).toMatch(/never finished|is not a folder that/);
      return code === 0;
    };
    await trial.disturb(['backup', target, '--data', site.data], { resumes: false, afterKill });
    return (restored) => expectServed(restored, shelf, shelf.papers);
  });
}

/** An author publishes meanwhile, so the backup has any part of those changes. */
export function killServerInBackup(trial: Trial): Promise<void> {
  return rounds(trial, async (site, shelf, target) => {
    const [server, { safe }] = [site.command, shelf];
    const publish = trial.start(shelf.publishing(site));
    // Its first steps are over once the server hears from it.
    await new Promise<void>((heard) => server.after(1, heard)).then(() => server.release());
    const backup = trial.start(['backup', target, '--data', site.data]);
    backup.after(trial.moment()!, () => server.kill().then(() => backup.release()));
    const { code, stderr } = await backup.ended;
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    await publish.kill();
    if (server.child.killed) {
      trial.countKill();
      await server.ended;
      await site.start();
    } else trial.misses++;
    shelf.confirm(await trial.run(shelf.publishing(site)));
    return (restored) => expectKept(restored, shelf, safe);
  });
}
