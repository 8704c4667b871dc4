import * as fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Journal, JOURNAL_FILES } from '../../core/storage/journal.ts';
import type { Seconds } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import { sizeOf } from '../data-folder/database-reader.ts';
import { type Role, ROLES } from '../data-folder/folder-locks.ts';

/** In the order in which copies with the same entries are preferred. */
const ORIGINS = ['own', 'named', 'mirror', 'backup'] as const;
export type JournalOrigin = (typeof ORIGINS)[number];

/** One copy of a role's journal. */
export interface JournalCopy {
  origin: JournalOrigin;
  path: string;
  ids: Set<string>;
  /** The id of its first entry, if no entry came before that. */
  root: string | undefined;
  started: Seconds;
  /** The time of its last entry. */
  ends: Seconds | undefined;
}

export interface JournalChoice {
  /** The copies to replay, the oldest first. The last becomes the folder's journal. */
  replay: JournalCopy[];
  /** The data folder's own, where it tells the history of some other server. */
  foreign: JournalCopy | undefined;
}

function roleOfFile(path: string, roles: Role[]): Role {
  const named = ROLES.filter((role) =>
    new RegExp(`(^|[^a-z])${role}([^a-z]|$)`).test(basename(path)),
  );
  const [role, ...others] = named.length > 0 ? named : roles;
  if (role && others.length === 0) return role;
  throw new UserError(
    `The name of ${path} does not say whose journal it is. Call it arc.jsonl or relay.jsonl.`,
  );
}

/** The files that `--journal` stands for: it names a journal folder, a data folder or one file. */
export function namedJournals(given: string, roles: Role[]): Partial<Record<Role, string>> {
  const path = resolve(given);
  const fileRole =
    fs.statSync(path, { throwIfNoEntry: false })?.isFile() && roleOfFile(path, roles);
  const found: Partial<Record<Role, string>> = {};
  for (const role of roles) {
    const inFolder = [JOURNAL_FILES[role], basename(JOURNAL_FILES[role])].map((name) =>
      join(path, name),
    );
    const file = role === fileRole ? path : inFolder.find((each) => fs.existsSync(each));
    if (file) found[role] = file;
  }
  if (Object.keys(found).length > 0) return found;
  const wanted = roles.map((role) => basename(JOURNAL_FILES[role])).join(' or ');
  throw new UserError(`${path} has no ${wanted}. Nothing was restored.`);
}

function read(origin: JournalOrigin, path: string): JournalCopy {
  try {
    const { entries, started } = new Journal(fs, path).since(undefined);
    const root = entries[0]?.after === null ? entries[0].id : undefined;
    const ids = new Set(entries.map(({ id }) => id));
    return { origin, path, ids, root, started, ends: entries.at(-1)?.time };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const advice = origin === 'own' ? ' To restore without it, move it away.' : '';
    throw new UserError(`${error.message} Nothing was restored.${advice}`);
  }
}

function covers(copy: JournalCopy, other: JournalCopy): boolean {
  return [...other.ids].every((id) => copy.ids.has(id));
}

/**
 * A copy is passed over only for one that has all its entries, so an older one never replaces a
 * later one. That leaves one, unless the journal was begun anew or has lost lines.
 */
export function chooseJournals(paths: Record<JournalOrigin, string | undefined>): JournalChoice {
  const all = ORIGINS.flatMap((origin) => {
    const path = paths[origin];
    return path && (origin === 'named' || sizeOf(path)) ? [read(origin, path)] : [];
  });
  // A server that was started on the empty folder has begun a history of its own.
  const reference = all.find(({ origin, ids }) => origin !== 'own' && ids.size > 0);
  const foreign = all.find(
    ({ origin, root }) => origin === 'own' && root && reference?.root && root !== reference.root,
  );
  const copies = all.filter((copy) => copy !== foreign);
  const replay = copies.filter((copy, rank) =>
    copies.every(
      (other, otherRank) => !covers(other, copy) || (rank <= otherRank && covers(copy, other)),
    ),
  );
  // Of two that end in the same second, the preferred one comes last.
  return { replay: replay.toReversed().toSorted((a, b) => (a.ends ?? 0) - (b.ends ?? 0)), foreign };
}

/**
 * The copies in `paths` that go on from the same start with later entries than any replayed one. Each is
 * of a server that was restored or moved to another path, or else of a trial copy.
 */
export function laterCopies(paths: string[], replayed: JournalCopy[]): string[] {
  const ends = Math.max(...replayed.map((copy) => copy.ends ?? 0));
  return paths.filter((path) => {
    try {
      const other = read('mirror', path);
      const isRelated = replayed.some(({ root }) => root !== undefined && root === other.root);
      return (
        isRelated && (other.ends ?? 0) >= ends && !replayed.some((copy) => covers(copy, other))
      );
    } catch (error) {
      // It may be another server's, and must not stop this one's restore.
      if (error instanceof UserError) return false;
      throw error;
    }
  });
}
