import {
  constants,
  copyFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  realpathSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { settleRestored } from '../../arc/assembly/restoration.ts';
import { JOURNAL_FILES, type ReplayReport } from '../../core/storage/journal.ts';
import { systemClock } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import { settleRestoredRegistry } from '../../relay/registry/restoration.ts';
import { DatabaseReader, filesOfDatabase, sizeOf } from '../data-folder/database-reader.ts';
import {
  DATABASE_OF,
  hasDaysInDoubt,
  lastApplied,
  lastChange,
  versionOf,
} from '../data-folder/databases.ts';
import type { Role } from '../data-folder/folder-locks.ts';
import { adviceOn } from '../system/system-errors.ts';
import { copiesIn, copyPath } from './journal-copy.ts';
import { chooseJournals, type JournalChoice, type JournalCopy, laterCopies } from './journals.ts';
import type { Manifest } from './manifest.ts';

const SETTLE = { arc: settleRestored, relay: settleRestoredRegistry };
/** The schema of either database in 0.1.0, which kept no journal. */
const BEFORE_JOURNALS = 1;

export interface Folders {
  backup: string;
  manifest: Manifest;
  dataDir: string;
  /** Where the restored databases are made ready. */
  work: string;
}

/** How one role's database was brought up to date. */
export interface Settled {
  role: Role;
  /** `derived` is true of a journal that was made from the replaced database. */
  replays: (JournalCopy & ReplayReport & { derived: boolean })[];
  foreign: JournalChoice['foreign'];
  /** Copies beside the backup that may be of this server after a move. None is replayed unasked. */
  later: string[];
  /** The replaced database knew of a change that no journal has. */
  endsEarly: boolean;
  /** Whether the backup names the last entry that it had taken in. If not, only times can place it. */
  hasPosition: boolean;
}

function copy(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  chmodSync(to, 0o600);
}

/**
 * A folder that was never upgraded has no journal, but an upgrade begins one with all that is hidden.
 * So a copy of its database is upgraded, unless that is damaged or older than the backup's.
 */
function deriveJournal({ dataDir, work }: Folders, role: Role): string | undefined {
  const [name, folder] = [DATABASE_OF[role], join(work, 'former')];
  const [former, restored] = [new DatabaseReader(folder), new DatabaseReader(work)];
  if (!sizeOf(join(dataDir, name)) || versionOf(restored, name) !== BEFORE_JOURNALS)
    return undefined;
  const files = filesOfDatabase(name);
  try {
    for (const file of files.filter((each) => existsSync(join(dataDir, each)))) {
      copy(join(dataDir, file), join(folder, file));
    }
    if (versionOf(former, name) !== BEFORE_JOURNALS) return undefined;
    if (role === 'arc' && lastChange(former) < lastChange(restored)) return undefined;
    SETTLE[role](folder, systemClock);
    return join(folder, JOURNAL_FILES[role]);
  } catch (error) {
    // The restore goes on without it, and says that no journal survives.
    if (error instanceof UserError || adviceOn(error)) return undefined;
    throw error;
  } finally {
    for (const file of files) rmSync(join(folder, file), { force: true });
  }
}

function endsEarly(dataDir: string, role: Role, journals: JournalCopy[]): boolean {
  try {
    const id = lastApplied(new DatabaseReader(dataDir), DATABASE_OF[role]);
    return id !== undefined && !journals.some(({ ids }) => ids.has(id));
  } catch (error) {
    // A database that is missing or damaged cannot tell.
    if (error instanceof UserError) return false;
    throw error;
  }
}

/**
 * Whether a journal that shows no gap may still lack an author's later day. The schedule's copy does not
 * tell when it was last kept up, and the folder's own journal lacks what it lacked at the last restore.
 */
export function mayLackDays({ dataDir }: Folders, { replays }: Settled): boolean {
  const { origin } = replays.at(-1) ?? {};
  try {
    return origin === 'own' ? hasDaysInDoubt(new DatabaseReader(dataDir)) : origin === 'mirror';
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** The copy that a schedule kept beside this backup, of the journal that the backup's is the start of. */
function mirrorOf({ backup, manifest: { source } }: Folders, role: Role): string | undefined {
  const journal = join(backup, JOURNAL_FILES[role]);
  if (!source || !existsSync(journal)) return undefined;
  return copyPath(dirname(realpathSync(backup)), source, role, journal);
}

/** Migrates the restored database and replays copies of the journals, so that none is modified. */
export function settle(folders: Folders, role: Role, named: string | undefined): Settled {
  const { backup, dataDir, work } = folders;
  const file = JOURNAL_FILES[role];
  const derived = named || sizeOf(join(dataDir, file)) ? undefined : deriveJournal(folders, role);
  const own = derived ?? join(dataDir, file);
  const mirror = mirrorOf(folders, role);
  const { replay, foreign } = chooseJournals({ own, named, mirror, backup: join(backup, file) });
  const hasPosition = lastApplied(new DatabaseReader(work), DATABASE_OF[role]) !== undefined;
  if (replay.length === 0) SETTLE[role](work, systemClock);
  const replays = replay.map((journal) => {
    copy(journal.path, join(work, file));
    const { counts, whole } = SETTLE[role](work, systemClock);
    return { ...journal, counts, whole, derived: journal.path === derived };
  });
  // Closing folds the log into the database, and does not complain where the disk is too full.
  if (sizeOf(join(work, `${DATABASE_OF[role]}-wal`))) {
    throw new UserError(`There is no room in ${dataDir} for the restored ${DATABASE_OF[role]}.`);
  }
  return {
    role,
    replays,
    foreign,
    later: replay.some(({ origin }) => origin === 'own' || origin === 'named')
      ? []
      : laterCopies(copiesIn(dirname(realpathSync(backup)), role), replay),
    hasPosition,
    endsEarly: !foreign && endsEarly(dataDir, role, replay),
  };
}
