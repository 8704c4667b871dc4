import { type DoiRules, earnsDoi, otherDoi, reservedDoi } from '../../core/doi.ts';
import { isListed, type ListedRecord, type PublicRecord } from '../catalogue/record.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import type { Community } from '../community/community.ts';
import { type Deposit, depositOf } from './deposit.ts';
import type { DoiRow, Dois } from './dois.ts';

export interface PlannerDeps extends CatalogueStores {
  dois: Dois;
  community: Community;
  publicUrl: string;
  prefix: string;
  /** Whether the account is one of DataCite's test service. */
  trial: boolean;
}

/** What is to become of one record's DOI, as things stand. */
export interface Plan {
  row: DoiRow;
  deposit: Deposit;
  /** Whether the DOI may be created, if DataCite does not have it yet. */
  mayCreate: boolean;
}

/** Decides which records get a DOI and what DataCite should hold, and keeps the queue in line with that. */
export class Planner {
  readonly #deps: PlannerDeps;

  constructor(deps: PlannerDeps) {
    this.#deps = deps;
  }

  get rules(): DoiRules {
    return this.#deps.dois.rules(this.#deps.prefix);
  }

  reservedFor({ source, identifier }: Pick<PublicRecord, 'source' | 'identifier'>): string {
    return reservedDoi(this.#deps.prefix, source, identifier);
  }

  /** Only a record of the community's own that readers see, and that has no other DOI, can get one. */
  canHave(record: PublicRecord | undefined): record is ListedRecord {
    if (!isListed(record) || !record.local) return false;
    return !otherDoi(record.content.metadata, this.reservedFor(record));
  }

  earns(record: PublicRecord | undefined): record is ListedRecord {
    return this.canHave(record) && earnsDoi(this.rules, record.content, this.reservedFor(record));
  }

  /** Gives a function that counts the listed records to which other rules would add a DOI. */
  forecast(): (rules: DoiRules) => number {
    const now = this.rules;
    const left = this.#deps.dois
      .unassigned()
      .map((record) => [record, this.reservedFor(record)] as const)
      .filter(([record, doi]) => !earnsDoi(now, record, doi));
    return (rules) => left.filter(([record, doi]) => earnsDoi(rules, record, doi)).length;
  }

  assign(record: ListedRecord, asked: 0 | 1): void {
    const { dois, trial } = this.#deps;
    const { key, source } = record;
    const doi = this.reservedFor(record);
    dois.assign({ key, source, doi, asked, stage: 'new', trial: trial ? 1 : 0 });
  }

  /** Forgets a DOI that DataCite does not have. A request made under a mistyped prefix is kept. */
  drop({ key, asked }: DoiRow): void {
    const record = this.#deps.records.byKey(key);
    this.#deps.dois.remove(key);
    if (asked && this.canHave(record)) this.assign(record, 1);
    this.remind(key);
  }

  /** Has the author's tab read the record's receipt again, which also brings it back to `plan`. */
  remind(key: string): void {
    const record = this.#deps.records.byKey(key);
    if (record) this.#deps.catalogue.remind(record.source, record.identifier);
  }

  /** Brings the queue into line with one record. It is safe to repeat, and needs a transaction. */
  plan(key: string): Plan | undefined {
    const { records, dois, community, publicUrl } = this.#deps;
    const record = records.byKey(key);
    if (!dois.find(key) && this.earns(record)) {
      this.assign(record, 0);
      this.remind(key);
    }
    const row = dois.find(key);
    if (!row) return undefined;
    // After a restore the record may be yet to come back, and DataCite's description stays till then.
    if (!record && this.#mayReturn(row)) {
      dois.want(key, row.sent, false);
      return undefined;
    }
    const mayCreate =
      this.canHave(record) &&
      row.doi === this.reservedFor(record) &&
      (row.asked === 1 || this.earns(record));
    if (row.stage === 'new' && !mayCreate) {
      this.drop(row);
      return undefined;
    }
    const deposit = depositOf(row, record, publicUrl, community.profile);
    dois.want(key, deposit.digest, deposit.hidden);
    return { row, deposit, mayCreate };
  }

  #mayReturn({ key, source }: DoiRow): boolean {
    const { decisions, erasures } = this.#deps;
    const isBlocked = decisions.blockOf(source) !== undefined;
    return !isBlocked && !decisions.takedown(key) && !erasures.hasSource(source);
  }
}
