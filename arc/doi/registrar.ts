import type { FastifyBaseLogger } from 'fastify';
import type { DoiRules } from '../../core/doi.ts';
import type { Clock } from '../../core/time.ts';
import { recordKey } from '../catalogue/keys.ts';
import type { ListedRecord } from '../catalogue/record.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import type { Community } from '../community/community.ts';
import { QueueRunner } from '../background/queue-runner.ts';
import {
  type DataciteAccount,
  DataciteClient,
  DataciteFault,
  isTestService,
} from './datacite-client.ts';
import { deliver } from './delivery.ts';
import type { DoiRow, Dois } from './dois.ts';
import { Pace } from './pace.ts';
import { Planner } from './planner.ts';

const PLANS_PER_COMMIT = 50;
const EVERY_MS = 10_000;

interface RegistrarDeps extends CatalogueStores {
  dois: Dois;
  community: Community;
  publicUrl: string;
  clock: Clock;
  log: FastifyBaseLogger;
}

/**
 * Keeps DataCite in line with the catalogue, in the background and one DOI at a time. The queue
 * holds no messages, only which DOIs are behind, so what is sent is always the present state.
 */
export class Registrar {
  /** For pages, and so without the password. */
  readonly account: Omit<DataciteAccount, 'password'> & { trial: boolean };
  readonly planner: Planner;
  readonly pace: Pace;
  readonly #deps: RegistrarDeps;
  readonly #client: DataciteClient;
  readonly #runner = new QueueRunner(
    () => this.#step(),
    (error) => this.#deps.log.error(error, 'Could not update DOIs'),
  );
  /** Records that may have changed. A start looks at all, so a crash loses nothing here. */
  readonly #unplanned = new Set<string>();

  constructor(account: DataciteAccount, deps: RegistrarDeps) {
    const { api, user, prefix } = account;
    this.account = { api, user, prefix, trial: isTestService(api) };
    this.planner = new Planner({ ...deps, ...this.account });
    this.pace = new Pace(deps.database, deps.clock);
    this.#deps = deps;
    this.#client = new DataciteClient(account, this.#runner.closing);
  }

  /** What authors are told, if they can get a DOI without the administrator. */
  get offer(): DoiRules | undefined {
    const { rules } = this.planner;
    return rules.onRequest || rules.types.length > 0 ? rules : undefined;
  }

  start(): void {
    const { catalogue, community, dois } = this.#deps;
    catalogue.on('submissions', (source, ids) => {
      this.#consider(ids.map((id) => recordKey(source, id)));
    });
    catalogue.on('shut-out', (source) => this.#consider(dois.keysOf(source)));
    community.on('changed', () => this.#consider(dois.keys()));
    this.#runner.start(EVERY_MS);
    this.#considerAll();
    // The start may have been for a new password.
    this.retry();
  }

  setRules(rules: DoiRules): void {
    this.#deps.dois.setRules(rules);
    this.#considerAll();
  }

  /** The administrator's request, which needs no rule. */
  request(record: ListedRecord): void {
    this.#deps.database.transaction(() => {
      this.planner.assign(record, 1);
      this.planner.plan(record.key);
      this.planner.remind(record.key);
    });
  }

  retry(): void {
    this.#deps.dois.retryAll();
    this.pace.resume();
    void this.work();
  }

  /** Resolves once nothing more can be done for now. */
  work(): Promise<void> {
    return this.#runner.work();
  }

  close(): Promise<void> {
    return this.#runner.close();
  }

  #considerAll(): void {
    this.#consider([...this.#deps.dois.keys(), ...this.#deps.submissions.allKeys()]);
  }

  #consider(keys: string[]): void {
    for (const key of keys) this.#unplanned.add(key);
    void this.work();
  }

  #step(): Promise<void> | undefined {
    if (this.#unplanned.size > 0) {
      this.#planSome();
      return Promise.resolve();
    }
    const row = this.#deps.dois.next(this.#deps.clock());
    return row && this.pace.take() ? this.#deliver(row) : undefined;
  }

  #planSome(): void {
    const keys: string[] = [];
    for (const key of this.#unplanned) if (keys.push(key) === PLANS_PER_COMMIT) break;
    // Taken out first, since planning may put a key back.
    for (const key of keys) this.#unplanned.delete(key);
    try {
      this.#deps.database.quickTransaction(() => keys.forEach((key) => this.planner.plan(key)));
    } catch (error) {
      for (const key of keys) this.#unplanned.add(key);
      throw error;
    }
  }

  async #deliver(row: DoiRow): Promise<void> {
    const { dois, log } = this.#deps;
    try {
      await deliver({ ...this.#deps, client: this.#client, planner: this.planner }, row);
      this.pace.succeeded();
    } catch (error) {
      if (!(error instanceof DataciteFault) || this.#runner.closing.aborted) throw error;
      const { kind, message: reason } = error;
      dois.noteFailure(row, kind, reason, this.pace.failed(error, row.failures));
      log.warn({ doi: row.doi, kind }, 'DataCite did not take a DOI. /admin/dois has the reason');
    }
  }
}
