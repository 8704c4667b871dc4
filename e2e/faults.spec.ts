// KEPLER_KILLS=1000 makes this the long run, and KEPLER_SEED gives other moments.
import { test } from '@playwright/test';
import { killBackup, killServerInBackup } from './faults/backing-up.ts';
import { killHarvest } from './faults/harvesting.ts';
import { killExportImport, killOaiImport } from './faults/importing.ts';
import { killPublish, killServerInPublish } from './faults/publishing.ts';
import { killRestore } from './faults/restoring.ts';
import { killAroundTab } from './faults/tab.ts';
import { Trial } from './faults/trial.ts';
import { lacks } from './support/tools.ts';

const KILLS = Number(process.env['KEPLER_KILLS'] ?? 0);
const SEED = process.env['KEPLER_SEED'] ?? '1618';

/** Each with its percentage of a long run, and its kills in a short one. */
const VICTIMS: [string, (trial: Trial) => Promise<void>, number, number][] = [
  ['the server, the browser or Meilisearch under a tab', killAroundTab, 5, 4],
  ['kepler publish', killPublish, 17, 2],
  ['the server under kepler publish', killServerInPublish, 5, 1],
  ['kepler import of an export', killExportImport, 19, 2],
  ['kepler import over OAI-PMH', killOaiImport, 16, 2],
  ['kepler harvest', killHarvest, 12, 2],
  ['kepler backup', killBackup, 12, 1],
  ['the server under kepler backup', killServerInBackup, 2, 1],
  ['kepler restore', killRestore, 12, 1],
];

let trial: Trial | undefined;

// Unlike a finally block, this also runs after a timeout or Ctrl-C.
test.afterEach(async () => {
  if (KILLS && trial) console.log(`  ${trial.summary}`);
  await trial?.dispose();
  trial = undefined;
});

for (const [victim, kill, percent, few] of VICTIMS) {
  const kills = Math.max(few, Math.round((KILLS * percent) / 100));
  test(`kills of ${victim} lose nothing that was safe, and bring back nothing withdrawn`, async () => {
    const lacking = kill === killAroundTab && (lacks('chromium') || lacks('meilisearch'));
    test.skip(lacking !== false, lacking || '');
    test.setTimeout(180_000 + kills * 60_000);
    await kill((trial = new Trial(kills, `${SEED} ${victim}`)));
  });
}
