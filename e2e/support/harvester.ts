import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { openHoldings } from '../../arc/catalogue/holdings.ts';
import { type HarvestOrder, harvestOutside } from '../../arc/harvest/outside-harvest.ts';
import { PageReader } from '../../arc/harvest/page-reader.ts';
import type { WebOptions } from '../../arc/harvest/web.ts';
import { systemClock } from '../../core/time.ts';
import { OutsideRepository } from './outside-repository.ts';
import { removeFolder, scratchFolder } from './server.ts';

/** A repository for the length of one Vitest test, with a record for each name. */
export async function outsideRepository(names: string[] = []) {
  const repository = await OutsideRepository.start();
  onTestFinished(() => repository.stop());
  for (const name of names) repository.put(name);
  return repository;
}

/** The harvester on a catalogue of its own. It notes each wait instead of sitting it out. */
export function harvester(web: WebOptions = {}, dataDir = scratchFolder()) {
  const time = { skew: 0 };
  const clock = () => systemClock() + time.skew;
  const holdings = openHoldings(dataDir, clock);
  const pages = new PageReader(resolve(import.meta.dirname, '../../dist'));
  const waits: number[] = [];
  const wait = async (seconds: number) => void waits.push(seconds);
  const parts = { ...holdings, dataDir, clock, pages, web, wait, adminEmail: 'arc@example.org' };
  onTestFinished(async () => {
    await pages.close();
    holdings.database.close();
    removeFolder(dataDir);
  });
  const metadata = () =>
    holdings.catalogue
      .select('ORDER BY id')
      .flatMap(({ item }) => (item.withdrawn ? [] : item.content.metadata));
  return {
    ...holdings,
    time,
    waits,
    metadata,
    titles: () =>
      metadata()
        .map(({ title }) => title)
        .toSorted(),
    harvest: ({ url }: { url: string }, order: Partial<HarvestOrder> = {}) =>
      harvestOutside(parts, { url, ...order }, new AbortController().signal),
  };
}
