import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { openStores } from '../../arc/assembly/open-stores.ts';
import { type HarvestOrder, harvestRepository } from '../../arc/harvest/repository-harvest.ts';
import { PageReader } from '../../arc/harvest/page-reader.ts';
import type { WebOptions } from '../../arc/harvest/web.ts';
import { PROVENANCE_NAMESPACE } from '../../core/oai/provenance.ts';
import { systemClock } from '../../core/time.ts';
import { recordXml, RepositoryServer } from './repository-server.ts';
import { removeFolder, scratchFolder } from './server.ts';

/** A repository for the length of one Vitest test, with a record for each name. */
export async function repositoryServer(names: string[] = []) {
  const repository = await RepositoryServer.start();
  onTestFinished(() => repository.stop());
  for (const name of names) repository.put(name);
  return repository;
}

/** An aggregator with one record, which it says that it has from `baseUrl`, as `oai:test:NAME`. */
export async function aggregatorOf(baseUrl: string, name: string) {
  const aggregator = await repositoryServer();
  aggregator.put('copy', { title: name });
  const origin = `<originDescription harvestDate="2020-01-01" altered="false"><baseURL>${baseUrl}</baseURL><identifier>oai:test:${name}</identifier></originDescription>`;
  const about = `<about><provenance xmlns="${PROVENANCE_NAMESPACE}">${origin}</provenance></about>`;
  const record = recordXml(aggregator.records[0]).replace('</record>', `${about}</record>`);
  aggregator.intercept = ({ verb }) =>
    verb === 'ListRecords' && aggregator.envelope(`<ListRecords>${record}</ListRecords>`);
  return aggregator;
}

/** The harvester on a catalogue of its own. It notes each wait instead of sitting it out. */
export function harvester(web: WebOptions = {}, dataDir = scratchFolder()) {
  const time = { skew: 0 };
  const clock = () => systemClock() + time.skew;
  const stores = openStores(dataDir, clock);
  const pages = new PageReader(resolve(import.meta.dirname, '../../dist'));
  const waits: number[] = [];
  const wait = async (seconds: number) => void waits.push(seconds);
  const deps = { ...stores, dataDir, clock, pages, web, wait, adminEmail: 'arc@example.org' };
  onTestFinished(async () => {
    await pages.close();
    stores.database.close();
    removeFolder(dataDir);
  });
  const metadata = () =>
    stores.records
      .changesAfter(0, -1)
      .toSorted((a, b) => a.id - b.id)
      .flatMap((record) => (record.hidden ? [] : record.content.metadata));
  return {
    ...stores,
    time,
    waits,
    metadata,
    titles: () =>
      metadata()
        .map(({ title }) => title)
        .toSorted(),
    harvest: ({ url }: { url: string }, order: Partial<HarvestOrder> = {}) =>
      harvestRepository(deps, { url, ...order }, new AbortController().signal),
  };
}
