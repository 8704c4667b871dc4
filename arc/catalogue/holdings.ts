import { join } from 'node:path';
import type { Clock } from '../../core/time.ts';
import { Indexer } from '../search/indexer.ts';
import { Catalogue } from './catalogue.ts';
import { Database } from './database.ts';
import { Datestamps } from './datestamps.ts';
import { HarvestLog } from './harvest-log.ts';
import { Repositories } from './repositories.ts';
import { Sources } from './sources.ts';

/** All that is in catalogue.sqlite. Several processes may have it open at once. */
export interface Holdings {
  database: Database;
  indexer: Indexer;
  datestamps: Datestamps;
  catalogue: Catalogue;
  sources: Sources;
  repositories: Repositories;
  harvestLog: HarvestLog;
}

export function openHoldings(dataDir: string, clock: Clock): Holdings {
  const database = new Database(join(dataDir, 'catalogue.sqlite'));
  const indexer = new Indexer(database);
  const datestamps = new Datestamps(database, clock);
  return {
    database,
    indexer,
    datestamps,
    catalogue: new Catalogue(database, indexer, datestamps),
    sources: new Sources(database, clock),
    repositories: new Repositories(database, clock),
    harvestLog: new HarvestLog(database, clock),
  };
}
