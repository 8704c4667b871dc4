import { shownOwnFields } from '../../core/community.ts';
import type { Clock } from '../../core/time.ts';
import { AddressClaims } from '../catalogue/address-claims.ts';
import { Copies } from '../cache/copies.ts';
import { Quotas } from '../cache/quotas.ts';
import { Calendar } from '../catalogue/calendar.ts';
import { Catalogue } from '../catalogue/catalogue.ts';
import { Claims } from '../catalogue/claims.ts';
import { Corrections } from '../catalogue/corrections.ts';
import type { Database } from '../catalogue/database.ts';
import { Datestamps } from '../catalogue/datestamps.ts';
import { Decisions } from '../catalogue/decisions.ts';
import { Directory } from '../catalogue/directory.ts';
import { HarvestLog } from '../catalogue/harvest-log.ts';
import { CatalogueJournal } from '../catalogue/journal.ts';
import { Originals } from '../catalogue/originals.ts';
import { RecordCounts } from '../catalogue/record-counts.ts';
import { RecordWriter } from '../catalogue/record-writer.ts';
import { Records } from '../catalogue/records.ts';
import { Repositories } from '../catalogue/repositories.ts';
import { RepositoryRecords } from '../catalogue/repository-records.ts';
import { SourceKeys } from '../catalogue/source-keys.ts';
import { Sources } from '../catalogue/sources.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import { Submissions } from '../catalogue/submissions.ts';
import { WorkGroups } from '../catalogue/work-groups.ts';
import { Community } from '../community/community.ts';
import { Ingest } from '../community/ingest.ts';
import { Moderation } from '../community/moderation.ts';
import { Trust } from '../community/trust.ts';
import { Dois } from '../doi/dois.ts';
import { Eraser } from '../erasure/eraser.ts';
import { Erasures } from '../catalogue/erasures.ts';
import { type NoticeTables, noticeTables } from '../notices/tables.ts';
import { Authorships } from '../people/authorships.ts';
import { Reports } from '../reports/reports.ts';
import { Indexer } from '../search/indexer.ts';
import { Staff } from '../staff/staff.ts';
import { UsageTables } from '../usage/tables.ts';

/** All that is in catalogue.sqlite. Several processes may have it open at once. */
export interface Stores extends CatalogueStores, NoticeTables {
  trust: Trust;
  reports: Reports;
  copies: Copies;
  quotas: Quotas;
  authorships: Authorships;
  indexer: Indexer;
  community: Community;
  ingest: Ingest;
  moderation: Moderation;
  dois: Dois;
  eraser: Eraser;
  staff: Staff;
  usage: UsageTables;
}

/** Only `openStores` calls this, since the catalogue may yet need its upgrade or its journal. */
export function connectStores(dataDir: string, database: Database, clock: Clock): Stores {
  const journal = new CatalogueJournal(dataDir, database, clock);
  const decisions = new Decisions(database, journal, clock);
  const community = new Community(database, journal, clock);
  const tables = {
    dataDir,
    database,
    journal,
    decisions,
    community,
    datestamps: new Datestamps(database, clock),
    calendar: new Calendar(database),
    records: new Records(database),
    recordWriter: new RecordWriter(database),
    recordCounts: new RecordCounts(database),
    originals: new Originals(database),
    submissions: new Submissions(database),
    corrections: new Corrections(database, journal),
    trust: new Trust(database, journal),
    reports: new Reports(database, journal, clock),
    claims: new Claims(database),
    copies: new Copies(database),
    quotas: new Quotas(database, journal),
    addressClaims: new AddressClaims(database, journal),
    authorships: new Authorships(database),
    sources: new Sources(database, decisions, clock),
    directory: new Directory(database),
    repositories: new Repositories(database, journal, clock),
    harvestLog: new HarvestLog(database, clock),
    usage: new UsageTables(database),
    dois: new Dois(database, journal),
    erasures: new Erasures(database),
    staff: new Staff(database, journal),
  };
  const indexer = new Indexer(tables);
  const ownFields = (): string[] => shownOwnFields(community.profile);
  const works = new WorkGroups(tables);
  const catalogue = new Catalogue({ ...tables, works, index: indexer, ownFields });
  community.on('own-fields', () => catalogue.refresh(tables.submissions.keysWithOwnFields()));
  community.on('remapped', (ids) => {
    for (const id of ids) tables.recordWriter.restampWith(id, tables.datestamps.now());
  });
  const writers = {
    ...tables,
    indexer,
    catalogue,
    repositoryRecords: new RepositoryRecords({ ...tables, works, catalogue }),
    ingest: new Ingest({ ...tables, catalogue, clock }),
  };
  const moderation = new Moderation({ ...writers, clock });
  const notices = noticeTables(tables, clock);
  moderation.on('moderated', (event) => notices.authorNews.add(event));
  writers.ingest.on('released', (each) => notices.authorNews.add({ ...each, kind: 'approved' }));
  return {
    ...writers,
    ...notices,
    moderation,
    eraser: new Eraser({ ...writers, clock }),
    sourceKeys: new SourceKeys(tables),
  };
}
