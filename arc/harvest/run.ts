import type { Skipped } from '../../core/oai/lenient-response.ts';
import type { Clock } from '../../core/time.ts';
import type { HarvestReport } from '../catalogue/harvest-log.ts';
import type { Holdings } from '../catalogue/holdings.ts';
import type { OutsideRepository } from '../catalogue/repositories.ts';
import type { Identification } from './identify.ts';
import type { OaiClient, Wait } from './oai-client.ts';
import type { PageReader } from './page-reader.ts';
import type { WebOptions } from './web.ts';

export interface OutsideParts extends Holdings {
  dataDir: string;
  clock: Clock;
  pages: PageReader;
  adminEmail: string | undefined;
  web?: WebOptions;
  wait?: Wait;
}

/** One harvest of one outside repository, while it is under way. */
export interface Run {
  parts: OutsideParts;
  repository: OutsideRepository;
  identification: Identification;
  client: OaiClient;
  signal: AbortSignal;
  report: HarvestReport;
  skip(skipped: Skipped): void;
  progress(): void;
}
