import { setImmediate } from 'node:timers/promises';
import { tryLock } from '../background/locks.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import type { Indexer } from '../search/indexer.ts';
import { HarvestBusy } from './harvest-error.ts';

interface RemovalDeps extends CatalogueStores {
  indexer: Indexer;
}

const RECORDS_PER_COMMIT = 200;

/**
 * Turns the records of a repository that is marked for removal into tombstones, one commit a step,
 * and then forgets it. The mark goes last, so after a crash this simply runs again.
 */
export function* removalSteps(stores: RemovalDeps, source: string): Generator<void> {
  const { recordWriter, repositoryRecords, indexer, sources, repositories } = stores;
  // Whenever it is added again, all must be fetched anew.
  sources.setCheckpoint(source, {});
  indexer.deferCompaction(true);
  for (let after = { datestamp: -1, id: 0 }; ; yield) {
    const rows = recordWriter.standing(source, after, RECORDS_PER_COMMIT);
    const last = rows.at(-1);
    if (!last) break;
    repositoryRecords.import(
      source,
      rows.map(({ identifier }) => identifier),
    );
    after = last;
  }
  indexer.deferCompaction(false);
  repositories.forget(source);
}

export async function removeRepository(
  stores: RemovalDeps,
  source: string,
  closing: AbortSignal,
): Promise<void> {
  const release = tryLock(stores.dataDir, source);
  if (!release) throw new HarvestBusy('Its harvest has yet to stop.');
  try {
    if (!stores.repositories.find(source)?.removing) return;
    for (const _step of removalSteps(stores, source))
      await setImmediate(undefined, { signal: closing });
  } finally {
    release();
  }
}
