import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { HarvestReport } from '../arc/catalogue/harvest-log.ts';
import { repositoryId } from '../arc/catalogue/repositories.ts';
import { openStores } from '../arc/assembly/open-stores.ts';
import { baseUrlFrom } from '../arc/harvest/identify.ts';
import { HarvestBusy } from '../arc/harvest/harvest-error.ts';
import { type HarvestOrder, harvestRepository } from '../arc/harvest/repository-harvest.ts';
import { PageReader } from '../arc/harvest/page-reader.ts';
import type { RepositoryDeps } from '../arc/harvest/run.ts';
import { systemClock } from '../core/time.ts';
import { UserError } from '../core/user-error.ts';
import { prepareDataFolder } from './data-folder/data-folder.ts';
import { CATALOGUE } from './data-folder/databases.ts';
import { expectParts } from './data-folder/parts/expectation.ts';
import { Progress } from './publish/progress.ts';
import { printable } from './publish/wording.ts';
import type { HarvestSettings } from './settings/settings.ts';

function summary(name: string, report: HarvestReport, seconds: number): string {
  const { added, updated, removed, unchanged, skipped, echoes } = report;
  const counts = Object.entries({ added, updated, removed, unchanged, skipped }).map(
    ([label, count]) => `${count} ${label}`,
  );
  if (echoes > 0) counts.push(`${echoes} of our own`);
  return `${printable(name)}: ${counts.join(', ')}, in ${seconds.toFixed(1)} s.`;
}

async function whenFree(
  deps: RepositoryDeps,
  order: HarvestOrder,
  stop: AbortSignal,
): Promise<HarvestReport> {
  for (let said = false; ; said = true) {
    try {
      return await harvestRepository(deps, order, stop);
    } catch (error) {
      if (!(error instanceof HarvestBusy)) throw error;
      if (!said) console.error(`${error.message} Waiting for that to end.`);
      await setTimeout(500);
    }
  }
}

/** Writes the catalogue only. It needs no signal handling, since any page may be its last. */
export async function harvest(
  text: string,
  settings: HarvestSettings,
  bundleDir: string,
): Promise<void> {
  const url = baseUrlFrom(text);
  const dataDir = prepareDataFolder(settings.data, ['arc']);
  const isNew = !existsSync(join(dataDir, CATALOGUE));
  const stores = openStores(dataDir, systemClock);
  expectParts(dataDir, 'arc');
  const pages = new PageReader(join(bundleDir, '..'), { eager: true });
  const deps = {
    ...stores,
    pages,
    clock: systemClock,
    adminEmail: settings.adminEmail,
  };
  const progress = new Progress();
  const start = performance.now();
  let name = url;
  const order: HarvestOrder = {
    url,
    sets: settings.sets,
    interval: settings.every && settings.every * 3600,
    manual: true,
    full: settings.full,
    onSkip({ identifier, reason }) {
      progress.say(`Skipped ${identifier || 'a record'}: ${reason}`);
    },
    onProgress({ received, expected }, repository) {
      ({ name } = repository);
      // Under cron, anything on stderr is mailed as a fault.
      if (process.stderr.isTTY) progress.show(() => `${received} of ${expected ?? '?'} records`);
    },
  };
  try {
    const report = await whenFree(deps, order, new AbortController().signal).finally(() =>
      progress.close(),
    );
    console.log(summary(name, report, (performance.now() - start) / 1000));
    if (isNew)
      console.error(`${dataDir} is a new data folder. To add to a server's, name it with --data.`);
    if (report.warning) console.error(printable(report.warning));
    if (report.error) {
      if (stores.repositories.find(repositoryId(url))?.removing !== 0)
        throw new UserError('The harvest stopped, because this repository has been removed.');
      throw new UserError(
        `The harvest stopped. ${report.error} What came is kept; run this again to go on.`,
      );
    }
  } catch (error) {
    throw error instanceof UserError ? new UserError(printable(error.message)) : error;
  } finally {
    await pages.close();
    stores.database.close();
  }
}
