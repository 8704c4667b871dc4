import * as fs from 'node:fs';
import { join } from 'node:path';
import {
  aliasOf,
  blankIds,
  deleteUnlessClean,
  replacedFolders,
} from '../../core/storage/erasure.ts';
import { JOURNAL_FILES } from '../../core/storage/journal.ts';
import Sqlite from '../../core/sqlite.ts';

/** Is among the facts while the file may have remains of a deleted registration. */
const PENDING = "'erasing'";

function erasedIn(database: Sqlite.Database, aliases: ReadonlySet<string>): string[] {
  const ids = database.prepare<[], string>('SELECT id FROM archivelets').pluck().all();
  return ids.filter((id) => aliases.has(aliasOf(id)));
}

function isPending(database: Sqlite.Database): boolean {
  const has = (sql: string): boolean => database.prepare(sql).get() !== undefined;
  return (
    has("SELECT 1 FROM sqlite_schema WHERE name = 'facts'") &&
    has(`SELECT 1 FROM facts WHERE name = ${PENDING}`)
  );
}

/** It needs a transaction, and `wipeRemains` after that. */
export function deleteErased(database: Sqlite.Database, aliases: string[]): void {
  if (aliases.length === 0) return;
  const remove = database.prepare('DELETE FROM archivelets WHERE id = ?');
  for (const id of erasedIn(database, new Set(aliases))) remove.run(id);
  database.exec(`REPLACE INTO facts VALUES (${PENDING}, '{}')`);
}

/** Deletes each registry that a restore has set aside, if it knows an erased archivelet. */
export function wipeReplaced(dataDir: string, erased: string[]): void {
  const aliases = new Set(erased);
  for (const folder of aliases.size > 0 ? replacedFolders(fs, dataDir) : []) {
    Array.from(blankIds(fs, join(folder, JOURNAL_FILES.relay), 'relay', aliases));
    deleteUnlessClean(fs, join(folder, 'registry.sqlite'), (path) => {
      const replaced = new Sqlite(path, { readonly: true });
      try {
        return !isPending(replaced) && erasedIn(replaced, aliases).length === 0;
      } finally {
        replaced.close();
      }
    });
  }
}

/** Clears the journal, the free pages and the log, if that is due. It throws while a backup reads. */
export function wipeRemains(database: Sqlite.Database, dataDir: string, erased: string[]): void {
  if (!isPending(database)) return;
  Array.from(blankIds(fs, join(dataDir, JOURNAL_FILES.relay), 'relay', new Set(erased)));
  wipeReplaced(dataDir, erased);
  database.exec('VACUUM');
  if (database.pragma('wal_checkpoint(TRUNCATE)', { simple: true }))
    throw new Error('Another process is reading the registry');
  database.exec(`DELETE FROM facts WHERE name = ${PENDING}`);
}
