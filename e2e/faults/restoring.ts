import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { contentsOf } from '../support/contents.ts';
import { removeFolder } from '../support/server.ts';
import { expectHealthy, expectServed, findingsIn } from './checks.ts';
import { Shelf } from './shelf.ts';
import { Site } from './site.ts';
import type { Trial } from './trial.ts';

/** Each round restores over a copy of one data folder, which has gone on since its backup. */
export async function killRestore(trial: Trial): Promise<void> {
  const [site, shelf, backup] = [await Site.start(trial), new Shelf(trial), trial.path('backup')];
  shelf.change();
  shelf.confirm(await trial.run(shelf.publishing(site)));
  await trial.run(['backup', backup, '--data', site.data]);
  const saved = shelf.safe;
  shelf.change();
  shelf.confirm(await trial.run(shelf.publishing(site)));
  // This leaves the databases' logs, which a restore must set aside with them.
  await site.command.kill();
  const papers = new Map([...saved].map(([name, paper]) => [name, shelf.safe.get(name) && paper]));
  const databases = Object.entries(contentsOf(site.data)).flatMap(([path, hash]) =>
    /^\w+\.sqlite(-wal)?$/.test(path) ? [hash] : [],
  );
  const copy = () => {
    const data = trial.path('data');
    cpSync(site.data, data, { recursive: true });
    return { data, args: ['restore', backup, '--data', data, '--replace'] };
  };
  trial.measure((await trial.run(copy().args)).steps);
  while (trial.goesOn) {
    const { data, args } = copy();
    const afterKill = async (isFirst: boolean) => {
      if (!isFirst && existsSync(join(data, 'RESTORING'))) return;
      const findings = await findingsIn(trial, data);
      expect(findings.filter((line) => !line.includes('has not finished'))).toEqual([]);
    };
    await trial.disturb(args, { resumes: false, afterKill });
    const setAside = Object.values(contentsOf(join(data, 'replaced')));
    expect(setAside).toEqual(expect.arrayContaining(databases));
    await expectHealthy(trial, data);
    const restored = await Site.start(trial, data);
    await expectServed(restored, shelf, papers);
    await restored.stop();
    removeFolder(data);
  }
}
