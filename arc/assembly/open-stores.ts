import { join } from 'node:path';
import { reportOf, type ReplayReport } from '../../core/storage/journal.ts';
import type { Clock } from '../../core/time.ts';
import { Database } from '../catalogue/database.ts';
import { removalSteps } from '../harvest/removal.ts';
import { rereadBatch } from '../harvest/rereading.ts';
import { refillFiles } from '../health/repair.ts';
import { replay } from './replay/replay.ts';
import { connectStores, type Stores } from './stores.ts';
import { finishUpgrade } from './upgrade.ts';

export function openDatabase(dataDir: string): Database {
  return new Database(join(dataDir, 'catalogue.sqlite'));
}

/** Opens the catalogue, upgrades it, and applies whatever its journal has and it lacks. */
export function openStores(
  dataDir: string,
  clock: Clock,
  database = openDatabase(dataDir),
): Stores & { replayed: ReplayReport } {
  try {
    const stores = connectStores(dataDir, database, clock);
    const { journal, repositories } = stores;
    const replayed = database.transaction(() => {
      refillFiles(stores);
      // Marks an empty catalogue as reread, or its first harvest would be parsed a second time.
      if (stores.records.lastId() === 0) rereadBatch(stores);
      const tail = journal.unapplied();
      // An upgrade journals the state that it finds, unless that is a backup's and so out of date.
      if (tail.entries.length === 0) finishUpgrade(stores);
      else {
        journal.replay(tail, () => {
          finishUpgrade(stores);
          replay(stores, tail.entries);
        });
      }
      return reportOf(tail);
    });
    // Before anything is served, so that a removed source's records never show again.
    for (const { id, removing } of replayed.counts['source-removed'] ? repositories.all() : []) {
      if (removing) Array.from(removalSteps(stores, id));
    }
    Array.from(stores.eraser.steps());
    return { ...stores, replayed };
  } catch (error) {
    database.close();
    throw error;
  }
}
