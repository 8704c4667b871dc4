import { join } from 'node:path';
import { blobPath } from '../../arc/cache/blobs.ts';
import { STOPPED } from '../../arc/catalogue/calendar.ts';
import { MIGRATIONS } from '../../arc/catalogue/schema.ts';
import { CATALOGUE_LAYOUT } from '../../arc/health/catalogue-layout.ts';
import { type Damage, inspect } from '../../arc/health/inspect.ts';
import { jsonCheck, type Layout } from '../../arc/health/layout.ts';
import { schemaVersion } from '../../core/storage/migrations.ts';
import { REGISTRY_MIGRATIONS } from '../../relay/registry/sqlite-store.ts';
import { type DatabaseReader, sizeOf } from './database-reader.ts';

// The queries here run on databases that are not migrated, so each holds for every released schema.

export const CATALOGUE = 'catalogue.sqlite';
export const REGISTRY = 'registry.sqlite';
export const CACHE = 'cache';

/** Each database of a data folder, with the steps that make it. */
export const SCHEMAS = { [CATALOGUE]: MIGRATIONS, [REGISTRY]: REGISTRY_MIGRATIONS };
export type DatabaseName = keyof typeof SCHEMAS;
export const DATABASE_OF = { arc: CATALOGUE, relay: REGISTRY } as const;

export const LAYOUTS: Record<DatabaseName, Layout> = {
  [CATALOGUE]: CATALOGUE_LAYOUT,
  [REGISTRY]: {
    title: 'registry',
    file: REGISTRY,
    steps: REGISTRY_MIGRATIONS,
    obsolete: [],
    rowChecks: [
      jsonCheck('archivelets', 'registration'),
      jsonCheck('rules', 'rules'),
      jsonCheck('facts', 'value', "name != 'unjournalled'"),
    ],
  },
};

export interface CachedFile {
  sha256: string;
  size: number;
  /** 1 if Arc knows that the bytes are not there. */
  lost: number;
}

/** False where the file is missing, has no bytes or has no tables. */
export function hasTables(reader: DatabaseReader, name: DatabaseName): boolean {
  if (!sizeOf(join(reader.folder, name))) return false;
  const sql = 'SELECT 1 FROM sqlite_schema';
  return reader.read(name, (database) => database.prepare(sql).get() !== undefined);
}

/** Throws if the database is from a newer release. */
export function versionOf(reader: DatabaseReader, name: DatabaseName): number {
  if (!sizeOf(join(reader.folder, name))) return 0;
  return reader.read(name, (database) => schemaVersion(database, SCHEMAS[name]));
}

/** The files that a folder's catalogue says belong in its cache. */
export function cachedFiles(reader: DatabaseReader): CachedFile[] {
  if (!hasTables(reader, CATALOGUE)) return [];
  return reader.read(CATALOGUE, (database) => {
    const column = "SELECT 1 FROM pragma_table_info('copies') WHERE name = 'lost'";
    const lost = database.prepare(column).get() ? 'min(lost)' : '0';
    const sql = `SELECT sha256, size, ${lost} AS lost FROM copies GROUP BY sha256`;
    return database.prepare<[], CachedFile>(sql).all();
  });
}

/** The erased files of a migrated catalogue, but for those that are left to another record. */
export function erasedFiles(reader: DatabaseReader): Set<string> {
  const sql = 'SELECT sha256 FROM erased_files WHERE sha256 NOT IN (SELECT sha256 FROM copies)';
  return new Set(
    reader.read(CATALOGUE, (database) => database.prepare<[], string>(sql).pluck().all()),
  );
}

export function knowsArchivelets(reader: DatabaseReader): boolean {
  if (!hasTables(reader, CATALOGUE)) return false;
  // Only an outside repository's id has a dot in it.
  const sql = "SELECT 1 FROM sources WHERE id NOT LIKE '%.%'";
  return reader.read(CATALOGUE, (database) => database.prepare(sql).get() !== undefined);
}

/** A number that rises with each change to a record. */
export function lastChange(reader: DatabaseReader): number {
  const sql = 'SELECT max(change) FROM records';
  return reader.read(CATALOGUE, (database) => Number(database.prepare(sql).pluck().get()));
}

/** The id of the last entry that a database has applied of its journal. */
export function lastApplied(reader: DatabaseReader, name: DatabaseName): string | undefined {
  return reader.read(name, (database) => {
    if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'facts'").get())
      return undefined;
    const sql = "SELECT value ->> 'id' FROM facts WHERE name = 'journal'";
    return database.prepare<[], string>(sql).pluck().get();
  });
}

/** Whether an earlier restore has left held files whose days nobody has confirmed. */
export function hasDaysInDoubt(reader: DatabaseReader): boolean {
  return reader.read(CATALOGUE, (database) => {
    if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'facts'").get()) return false;
    return database.prepare('SELECT 1 FROM facts WHERE name = ?').get(STOPPED) !== undefined;
  });
}

export function cachePath(folder: string, sha256: string): string {
  return blobPath(join(folder, CACHE), sha256);
}

/** The worst damage that a database has: any that cannot be rebuilt comes first. */
export function damageOf(reader: DatabaseReader, name: DatabaseName): Damage | undefined {
  const damage = reader.read(name, (database) => inspect(database, LAYOUTS[name]));
  return damage.find(({ derived }) => !derived) ?? damage[0];
}
