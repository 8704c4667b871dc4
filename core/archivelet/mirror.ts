import type { Receipt } from '../tunnel/receipts.ts';
import { type News, noRows } from './storage.ts';
import {
  type Draft,
  partsOfKey,
  type Publication,
  type Rows,
  type StoredRecord,
  type Table,
  TABLES,
} from './tables.ts';
import { upgradeRows } from './upgrade.ts';

type Tables = { [T in Table]: Map<string, Rows[T]> };

export function hashesIn(row: StoredRecord | Draft | undefined): string[] {
  if (!row) return [];
  return 'hashes' in row ? row.hashes : row.version.files.map(({ sha256 }) => sha256);
}

/** A community that has lost the record may name its revision, and must not get it for that. */
function isVerbatim(publication: Publication, record: StoredRecord): boolean {
  const { community, foreign, unsent, item } = publication;
  if (foreign || unsent || !record.communities.includes(community)) return false;
  const [served, own] = [item.lineage, record.item.lineage];
  return served.revision === own.revision && served.ancestors.length === own.ancestors.length;
}

function within<T>(outer: Map<string, Map<string, T>>, community: string): Map<string, T> {
  const inner = outer.get(community) ?? new Map<string, T>();
  outer.set(community, inner);
  return inner;
}

function assign<T>(map: Map<string, T>, key: string, value: T | undefined): void {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}

/** All that a storage holds but the files' bytes, in memory and indexed. */
export class Mirror {
  readonly tables = noRows() as Tables;
  /** Hashes of the files whose bytes are at hand. */
  readonly present = new Set<string>();
  /** Hashes that a record or draft names, and whose bytes are not. */
  readonly missing = new Set<string>();
  /** The ids of the records and drafts that name each hash. */
  readonly namers = new Map<string, Set<string>>();
  /** How often each part has changed, so that what is derived from it can be kept until then. */
  readonly editions = { records: 0, drafts: 0, imports: 0, receipts: 0, files: 0, publications: 0 };
  readonly #publications = new Map<string, Map<string, Publication>>();
  readonly #receipts = new Map<string, Map<string, Receipt>>();

  /** By record id. */
  publicationsIn(community: string): ReadonlyMap<string, Publication> {
    return within(this.#publications, community);
  }

  /** By record id. */
  receiptsIn(community: string): ReadonlyMap<string, Receipt> {
    return within(this.#receipts, community);
  }

  /** Throws `NewerRecord`, and takes nothing, if a newer release wrote any of it. */
  take({ whole, rows: given, files }: News): void {
    const rows = upgradeRows(given);
    for (const table of whole ? TABLES : []) {
      for (const id of this.tables[table].keys()) {
        if (!rows[table].has(id)) rows[table].set(id, undefined);
      }
    }
    const touched = new Set([...files.keys(), ...(whole ? this.present : [])]);
    if (whole) this.present.clear();
    for (const [sha256, present] of files) {
      if (present) this.present.add(sha256);
      else this.present.delete(sha256);
    }
    for (const table of ['records', 'drafts'] as const) {
      for (const [id, row] of rows[table]) this.#name(id, this.tables[table].get(id), row, touched);
    }
    for (const sha256 of touched) {
      if (this.namers.has(sha256) && !this.present.has(sha256)) this.missing.add(sha256);
      else this.missing.delete(sha256);
    }
    for (const table of TABLES) {
      for (const [id, row] of rows[table]) assign<Rows[Table]>(this.tables[table], id, row);
    }
    this.#index(rows);
    for (const part of ['records', 'drafts', 'imports', 'receipts', 'publications'] as const) {
      if (rows[part].size > 0) this.editions[part]++;
    }
    if (touched.size > 0) this.editions.files++;
  }

  #index(rows: News['rows']): void {
    for (const [key, row] of rows.publications) {
      const [community, id] = partsOfKey(key);
      assign(within(this.#publications, community), id, row);
      // Most publications are the library's revision itself, which then takes memory only once.
      const record = this.tables.records.get(id);
      if (row && record && isVerbatim(row, record)) row.item = record.item;
    }
    for (const [key, row] of rows.receipts) {
      const [community, id] = partsOfKey(key);
      assign(within(this.#receipts, community), id, row?.receipt);
    }
  }

  #name(
    id: string,
    before: StoredRecord | Draft | undefined,
    after: StoredRecord | Draft | undefined,
    touched: Set<string>,
  ): void {
    const [old, now] = [hashesIn(before), hashesIn(after)];
    if (old.join() === now.join()) return;
    for (const sha256 of new Set([...old, ...now])) {
      const namers = this.namers.get(sha256) ?? new Set<string>();
      if (now.includes(sha256)) namers.add(id);
      else namers.delete(id);
      assign(this.namers, sha256, namers.size > 0 ? namers : undefined);
      touched.add(sha256);
    }
  }
}
