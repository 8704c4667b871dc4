import type { Skipped } from '../../core/oai/lenient-response.ts';
import type { Clock } from '../../core/time.ts';
import type { HarvestReport } from '../catalogue/harvest-log.ts';
import type { HarvestedRepository } from '../catalogue/repositories.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import type { Indexer } from '../search/indexer.ts';
import type { Turns } from '../background/turns.ts';
import type { Identification } from './identify.ts';
import type { OaiClient } from './oai-client.ts';
import type { Wait } from './retries.ts';
import type { PageReader } from './page-reader.ts';
import type { WebOptions } from './web.ts';

export interface RepositoryDeps extends CatalogueStores {
  indexer: Indexer;
  clock: Clock;
  pages: PageReader;
  adminEmail: string | undefined;
  /** Only in a server, where others need the thread too. */
  turns?: Turns;
  web?: WebOptions;
  wait?: Wait;
}

/** One harvest of one outside repository, while it is under way. */
export interface Run {
  deps: RepositoryDeps;
  repository: HarvestedRepository;
  identification: Identification;
  client: OaiClient;
  signal: AbortSignal;
  report: HarvestReport;
  skip(skipped: Skipped): void;
  progress(): void;
}
