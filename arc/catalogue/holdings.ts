import { join } from 'node:path';
import type { Clock } from '../../core/time.ts';
import { Community } from '../community/community.ts';
import { Gate } from '../community/gate.ts';
import { Indexer } from '../search/indexer.ts';
import { Catalogue } from './catalogue.ts';
import { Database } from './database.ts';
import { Datestamps } from './datestamps.ts';
import { Directory } from './directory.ts';
import { HarvestLog } from './harvest-log.ts';
import { Offers } from './offers.ts';
import { Repositories } from './repositories.ts';
import { Sources } from './sources.ts';

/** All that is in catalogue.sqlite. Several processes may have it open at once. */
export interface Holdings {
  database: Database;
  indexer: Indexer;
  datestamps: Datestamps;
  catalogue: Catalogue;
  offers: Offers;
  community: Community;
  gate: Gate;
  sources: Sources;
  directory: Directory;
  repositories: Repositories;
  harvestLog: HarvestLog;
}

export function openHoldings(dataDir: string, clock: Clock): Holdings {
  const database = new Database(join(dataDir, 'catalogue.sqlite'));
  const indexer = new Indexer(database);
  const datestamps = new Datestamps(database, clock);
  const catalogue = new Catalogue(database, indexer, datestamps);
  const offers = new Offers(database);
  const community = new Community(database, clock);
  return {
    database,
    indexer,
    datestamps,
    catalogue,
    offers,
    community,
    gate: new Gate({ database, catalogue, offers, community, clock }),
    sources: new Sources(database, clock),
    directory: new Directory(database),
    repositories: new Repositories(database, clock),
    harvestLog: new HarvestLog(database, clock),
  };
}
