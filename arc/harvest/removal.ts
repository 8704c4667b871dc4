import { setImmediate } from 'node:timers/promises';
import { tryLock } from '../locks.ts';
import { HarvestBusy } from './outside-harvest.ts';
import type { OutsideParts } from './run.ts';

const RECORDS_PER_COMMIT = 200;

interface Position {
  datestamp: number;
  id: number;
}

/**
 * Turns the records of a repository that is marked for removal into tombstones, then forgets it.
 * The mark goes last, so after a crash this simply runs again.
 */
export async function removeOutside(
  { dataDir, database, catalogue, indexer, sources, repositories }: OutsideParts,
  source: string,
  closing: AbortSignal,
): Promise<void> {
  const release = tryLock(dataDir, source);
  if (!release) throw new HarvestBusy('Its harvest has yet to stop.');
  try {
    if (!repositories.find(source)?.removing) return;
    // Whenever it is added again, all must be fetched anew.
    sources.setCheckpoint(source, {});
    indexer.deferCompaction(true);
    for (let after: Position | undefined = { datestamp: -1, id: 0 }; after;) {
      const rows: (Position & { identifier: string; remains: 0 | 1 })[] = database.all(
        `SELECT datestamp, id, identifier, NOT withdrawn OR id IN (SELECT record FROM removals) AS remains
         FROM records WHERE source = ? AND (datestamp, id) > (?, ?)
         ORDER BY datestamp, id LIMIT ${RECORDS_PER_COMMIT}`,
        source,
        after.datestamp,
        after.id,
      );
      const remaining = rows.filter(({ remains }) => remains).map(({ identifier }) => identifier);
      if (remaining.length > 0) catalogue.import(source, remaining);
      after = rows.at(-1);
      await setImmediate(undefined, { signal: closing });
    }
    indexer.deferCompaction(false);
    repositories.forget(source);
  } finally {
    release();
  }
}
