import { statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database } from '../catalogue/database.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import { RecordCounts } from '../catalogue/record-counts.ts';
import { UsageTables } from '../usage/tables.ts';
import { CATALOGUE_LAYOUT, PENDING, SEARCH_TABLES } from './catalogue-layout.ts';
import type { Damage } from './inspect.ts';
import { readModel, SCHEMA_ENTRIES, type SchemaEntry } from './layout.ts';

/** Compacting writes a temporary copy and then a log of the same size. */
const ROOM_TO_COMPACT = 3;

/**
 * A drop follows a table's pointers and frees whatever they lead to, which from a garbled page may
 * be another table's. So such a table is only struck from the schema, and its pages are abandoned.
 */
function remove(database: Database, table: string, abandon: boolean): void {
  const parts = database.all<SchemaEntry>(SCHEMA_ENTRIES).filter(({ owner }) => owner === table);
  // FTS5 cannot even drop a table whose settings are garbled. It has no pages of its own.
  const struck = parts.filter(({ rootpage }) => abandon || rootpage === 0);
  const names = struck.map(({ name }) => `'${name}'`).join();
  database.editSchema(`DELETE FROM sqlite_schema WHERE name IN (${names})`);
  for (const { type, name } of parts) {
    if (type === 'table') database.exec(`DROP TABLE IF EXISTS ${name}`);
  }
}

function recreateTable(database: Database, table: string, model: SchemaEntry[]): void {
  for (const { name, sql, owner } of model) {
    // FTS5 creates its own tables.
    if (owner === table && sql && !database.hasTable(name)) database.exec(sql);
  }
  if (table === 'read_totals') new UsageTables(database).recount();
  if (table === 'record_counts') new RecordCounts(database).recount();
  if (table === 'files') database.setFact(PENDING.files, '');
  if (SEARCH_TABLES.includes(table)) database.setFact(PENDING.search, '1');
  if (table !== 'words') return;
  const sql = "SELECT k, v FROM words_config WHERE k != 'version'";
  for (const { k, v } of readModel<{ k: string; v: number }>(
    CATALOGUE_LAYOUT,
    database.version,
    sql,
  )) {
    database.run('INSERT INTO words (words, rank) VALUES (?, ?)', k, BigInt(v));
  }
}

/** A constraint's index cannot be dropped, so it is given an empty first page, and filled again. */
function refillIndex(database: Database, name: string): void {
  database.exec('CREATE TABLE empty_index (key PRIMARY KEY) WITHOUT ROWID');
  database.editSchema(`
    UPDATE sqlite_schema SET rootpage = (SELECT rootpage FROM sqlite_schema WHERE name = 'empty_index')
      WHERE name = '${name}';
    DELETE FROM sqlite_schema WHERE name = 'empty_index'`);
  database.exec(`REINDEX ${name}`);
}

/** Makes derived tables and indexes anew. What takes more than SQL to fill is noted as pending. */
export function recreate(database: Database, damage: Damage[]): void {
  const model = readModel<SchemaEntry>(CATALOGUE_LAYOUT, database.version, SCHEMA_ENTRIES);
  const abandon = damage.some(({ pages }) => pages);
  database.transaction(() => {
    // First, since the tables below are filled through them.
    for (const { name } of damage.filter(({ type }) => type !== 'table')) {
      if (database.hasTable(name)) refillIndex(database, name);
      else database.exec(model.find((entry) => entry.name === name)?.sql ?? '');
    }
    for (const { name } of damage.filter(({ type }) => type === 'table')) {
      remove(database, name, abandon);
      recreateTable(database, name, model);
    }
    if (abandon) database.setFact(PENDING.compaction, '');
  });
}

/** Rebuilds the table `files` before anything reads it: a copy with no claim there would be removed. */
export function refillFiles({ database, catalogue, submissions }: CatalogueStores): void {
  if (database.fact(PENDING.files) === undefined) return;
  database.transaction(() => {
    catalogue.refresh(submissions.allKeys());
    database.deleteFact(PENDING.files);
  });
}

export function canCompact(database: Database, maxBytes = Infinity): boolean {
  if (database.fact(PENDING.compaction) === undefined) return false;
  const { size } = statSync(database.path);
  const { bavail, bsize } = statfsSync(dirname(database.path));
  return size <= maxBytes && bavail * bsize >= ROOM_TO_COMPACT * size;
}

/**
 * Gives abandoned pages back to the disk. They do no harm until then. Only for a database that
 * has just been found sound, since this also drops what a damaged table has lost hold of.
 */
export function compact(database: Database): void {
  database.exec('VACUUM');
  database.deleteFact(PENDING.compaction);
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
}
