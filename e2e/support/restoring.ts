import { join } from 'node:path';
import { expect } from 'vitest';
import type { Community } from './community.ts';
import { testFolder } from './operator.ts';
import { kepler } from './server.ts';

/** Makes a backup, and returns the function that restores it in place and starts the server again. */
export async function backedUp(community: Community) {
  const folder = join(testFolder(), 'backup');
  expect((await kepler(['backup', folder, '--data', community.data])).code).toBe(0);
  return async () => {
    await community.stop();
    expect((await kepler(['restore', folder, '--data', community.data, '--replace'])).code).toBe(0);
    await community.start();
  };
}
