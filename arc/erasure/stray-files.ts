// What an erasure leaves outside the catalogue: in the cache, in transfers, in `replaced/` and in the journal.
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { blankIds, deleteUnlessClean, replacedFolders } from '../../core/storage/erasure.ts';
import { Journal, JOURNAL_FILES } from '../../core/storage/journal.ts';
import type { Blobs } from '../cache/blobs.ts';
import type { SetAside } from '../cache/set-aside.ts';
import { Database } from '../catalogue/database.ts';
import type { JournalEvent } from '../catalogue/journal.ts';
import { recordKey } from '../catalogue/keys.ts';
import { CATALOGUE_LAYOUT, PENDING } from '../health/catalogue-layout.ts';
import type { CatalogueStores } from '../catalogue/stores.ts';
import type { Copies } from '../cache/copies.ts';
import { Erasures, namedArchivelets } from '../catalogue/erasures.ts';

export interface StrayDeps extends CatalogueStores {
  copies: Copies;
  blobs: Blobs;
  setAside: SetAside;
}

export function entriesOf(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => join(folder, name)) : [];
}

/** For each file, whether only erased records have ever had it. The catalogue forgets earlier revisions. */
function* journalledFiles({
  dataDir,
  erasures,
}: CatalogueStores): Generator<void, Map<string, boolean>> {
  const journal = new Journal<JournalEvent>(fs, join(dataDir, JOURNAL_FILES.arc));
  const onlyErased = new Map<string, boolean>();
  for (const event of journal.events()) {
    if (event.type !== 'record') continue;
    const { source, identifier, files, waiting } = event;
    const erased = erasures.has(recordKey(source, identifier)) || erasures.hasArchivelet(source);
    for (const sha256 of Object.keys({ ...files, ...waiting }))
      onlyErased.set(sha256, erased && onlyErased.get(sha256) !== false);
    yield;
  }
  return onlyErased;
}

function* deleteBytes(deps: StrayDeps): Generator<void> {
  const { dataDir, erasures, copies, claims, blobs, setAside } = deps;
  if (blobs.isGone) throw new Error('The folder cache/ has gone');
  const transfers = (): string[] => entriesOf(join(dataDir, 'incoming'));
  const due = erasures.filesOnDisk();
  const hasStrays = setAside.count() > 0 || transfers().flatMap(entriesOf).length > 0;
  const refused = new Set(erasures.refusedFiles());
  const needsJournal = hasStrays || due.some((sha256) => !refused.has(sha256));
  const onlyErased = needsJournal ? yield* journalledFiles(deps) : new Map<string, boolean>();
  const hashes = new Set([
    // A file that was spared may be that of a record which a restore has yet to bring back.
    ...due.filter((sha256) => refused.has(sha256) || onlyErased.get(sha256) !== false),
    ...[...onlyErased].flatMap(([sha256, erased]) => (erased ? sha256 : [])),
  ]);
  for (const sha256 of hashes) {
    if (copies.holders(sha256).length > 0) continue;
    blobs.remove(sha256);
    for (const name of [sha256, `${sha256}.damaged`])
      for (const path of setAside.pathsOf(name)) fs.rmSync(path, { force: true });
    yield;
  }
  for (const folder of transfers()) {
    const source = basename(folder);
    const isDue = (sha256: string): boolean =>
      hashes.has(sha256) && claims.identifiersNaming(source, sha256).length === 0;
    const parts = entriesOf(folder).filter((path) => isDue(basename(path)));
    for (const path of erasures.hasArchivelet(source) ? [folder] : parts)
      fs.rmSync(path, { recursive: true, force: true });
  }
  erasures.noteDeleted(due);
}

/** Whether a catalogue of any version never had what was erased, or has finished erasing it itself. */
function isClean(path: string, erasures: Erasures): boolean {
  const replaced = new Database(path, { readonly: true });
  try {
    const own = replaced.hasTable('erasures') ? new Erasures(replaced) : undefined;
    const isUnfinished =
      own?.turnOf('catalogue') || replaced.fact(PENDING.compaction) !== undefined;
    if (own?.any && isUnfinished) return false;
    const tables = ['records', 'submissions', 'offers'].filter((name) => replaced.hasTable(name));
    const has = (key: string): boolean =>
      tables.some((table) => replaced.number(`SELECT 1 FROM ${table} WHERE key = ?`, key));
    const hasText = (sha256: string): boolean =>
      replaced.number('SELECT 1 FROM texts WHERE sha256 = ?', sha256) === 1;
    return (
      !erasures.refusedFiles().some(hasText) &&
      !erasures.page(0, -1).some(({ key }) => has(key) && !own?.has(key)) &&
      !namedArchivelets(replaced).some((id) => erasures.hasArchivelet(id))
    );
  } finally {
    replaced.close();
  }
}

export function* clearStrayFiles(deps: StrayDeps): Generator<void> {
  const { dataDir, erasures } = deps;
  // First, since it needs the ids that are blanked below.
  yield* deleteBytes(deps);
  const replaced = replacedFolders(fs, dataDir);
  for (const folder of replaced) {
    deleteUnlessClean(fs, join(folder, CATALOGUE_LAYOUT.file), (path) => isClean(path, erasures));
    yield;
  }
  const aliases = new Set(erasures.aliases());
  for (const folder of [dataDir, ...replaced])
    yield* blankIds(fs, join(folder, JOURNAL_FILES.arc), 'arc', aliases);
}
