import type { AddressClaims } from './address-claims.ts';
import type { Calendar } from './calendar.ts';
import type { Catalogue } from './catalogue.ts';
import type { Claims } from './claims.ts';
import type { Corrections } from './corrections.ts';
import type { Database } from './database.ts';
import type { Datestamps } from './datestamps.ts';
import type { Decisions } from './decisions.ts';
import type { Directory } from './directory.ts';
import type { Erasures } from './erasures.ts';
import type { HarvestLog } from './harvest-log.ts';
import type { CatalogueJournal } from './journal.ts';
import type { Originals } from './originals.ts';
import type { RecordWriter } from './record-writer.ts';
import type { Records } from './records.ts';
import type { Repositories } from './repositories.ts';
import type { RepositoryRecords } from './repository-records.ts';
import type { SourceKeys } from './source-keys.ts';
import type { Sources } from './sources.ts';
import type { Submissions } from './submissions.ts';

/** The catalogue's own tables. A service adds what else it needs, and `Stores` has them all. */
export interface CatalogueStores {
  dataDir: string;
  database: Database;
  journal: CatalogueJournal;
  datestamps: Datestamps;
  calendar: Calendar;
  records: Records;
  recordWriter: RecordWriter;
  originals: Originals;
  submissions: Submissions;
  decisions: Decisions;
  corrections: Corrections;
  claims: Claims;
  addressClaims: AddressClaims;
  catalogue: Catalogue;
  repositoryRecords: RepositoryRecords;
  sources: Sources;
  sourceKeys: SourceKeys;
  directory: Directory;
  repositories: Repositories;
  harvestLog: HarvestLog;
  erasures: Erasures;
}
