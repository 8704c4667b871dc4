import { closeSync, existsSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { JOURNAL_FOLDER } from '../../../core/storage/journal.ts';
import { type DatabaseReader, sizeOf } from '../database-reader.ts';
import { CACHE, CATALOGUE, knowsArchivelets, REGISTRY } from '../databases.ts';
import { isDanglingLink } from '../../system/durable-files.ts';
import { hasRun } from '../folder-locks.ts';
import { cacheFolders, namesCopies, type Part } from './parts.ts';

/** A journal's first line is its head, which is far shorter than this. */
const HEAD_BYTES = 1024;

function journalHasEntries(path: string): boolean {
  if (!existsSync(path)) return false;
  const [file, start] = [openSync(path, 'r'), Buffer.alloc(HEAD_BYTES)];
  try {
    return /\n./.test(start.toString('utf8', 0, readSync(file, start)));
  } finally {
    closeSync(file);
  }
}

/** A log with content, a link to nowhere or a journal with entries outlives the database itself. */
function databaseLeftTraces(folder: string, { path, role }: Part): boolean {
  return (
    (Boolean(sizeOf(join(folder, `${path}-wal`))) && !sizeOf(join(folder, path))) ||
    isDanglingLink(join(folder, path)) ||
    journalHasEntries(join(folder, JOURNAL_FOLDER, `${role}.jsonl`))
  );
}

/**
 * Whether a folder with no marker, such as one from 0.1.0, shows that it has had a part. No sign
 * here can come from a first start that was cut short. `toRun` is false for backup and doctor.
 */
export function hasHad(reader: DatabaseReader, part: Part, toRun: boolean): boolean {
  const { folder } = reader;
  switch (part.name) {
    case 'catalogue':
      return (
        databaseLeftTraces(folder, part) ||
        cacheFolders(folder).some((path) => readdirSync(path).length > 0) ||
        // Arc makes the secret once its catalogue is open.
        (hasRun(folder, 'arc') && existsSync(join(folder, 'admin-secret')))
      );
    case 'cache':
      return isDanglingLink(join(folder, CACHE)) || namesCopies(reader);
    case 'registry': {
      if (databaseLeftTraces(folder, part)) return true;
      const relayAlone = !hasRun(folder, 'arc') && !existsSync(join(folder, CATALOGUE));
      if (relayAlone) return hasRun(folder, 'relay');
      // An Arc whose relay has always run elsewhere knows archivelets too.
      const ranHere = hasRun(folder, 'relay') || existsSync(join(folder, REGISTRY));
      return (toRun || ranHere) && knowsArchivelets(reader);
    }
    case 'journal':
      return isDanglingLink(join(folder, JOURNAL_FOLDER));
  }
}
