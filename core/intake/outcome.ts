// The last step of matching: what one work is to be once the import is stored.
import { same } from '../metadata/canonical.ts';
import { later, withOwnEmbargo, withOwnEmbargoes } from '../archivelet/embargo.ts';
import { withFiles } from '../archivelet/files.ts';
import type { Imported } from '../archivelet/imports.ts';
import type { Hidden } from '../archivelet/tables.ts';
import type { FormerAddress } from '../former-addresses.ts';
import { blankMetadata, type Metadata } from '../metadata/metadata.ts';
import { type FileEntry, NO_END, type Version } from '../record.ts';
import { hiddenOf, newAddressesOf } from './arrivals.ts';
import { closed, type Restrictions } from './closing.ts';
import { completed, redescribed } from './description.ts';
import { filesAfter } from './file-order.ts';
import type { Held, Listed } from './inputs.ts';
import type { Move } from './moves.ts';
import { nameKey } from './signature.ts';
import { isFromFile, type Work } from './works.ts';

export interface Outcome {
  /** The id of its record, or else the key of its first entry. */
  key: string;
  /** Absent for a new record. */
  held?: Held;
  entries: Listed[];
  version: Version;
  /** The paths of the fields of a held work that change. */
  fields: string[];
  gained: Move[];
  /** The files and former addresses that it gains from within its entries. */
  attached: FileEntry[];
  addresses: FormerAddress[];
  hidden?: Hidden;
  lost: Move[];
  /** Records and drafts that were made from a file that it gains, and that are left with nothing. */
  replaces: Held[];
  /** Names of files that a duplicate entry adds to those that the work is waiting for. */
  awaited: string[];
  /** What to remember. A new record's digests are made when it is stored. */
  imported: Omit<Imported, 'id'>;
}

export interface Changes {
  /** Also the files that it has already, and that this import has confirmed. */
  placed: Move[];
  /** The files within its entries, also those that it has already. */
  attached: FileEntry[];
  lost: Move[];
  replaces: Held[];
  /** The entries' restriction, unless it has ended. */
  embargo: string;
  keepsDescription: boolean;
}

/** The author's own export links to the record's file, which tells the record nothing. */
function withoutOwnLink(metadata: Metadata, files: FileEntry[]): Metadata {
  const { url } = metadata;
  const isOwn = ({ name, sha256 }: FileEntry): boolean =>
    url.endsWith(`/${encodeURIComponent(name)}`) &&
    (url.includes(sha256) || url.includes('/records/'));
  return files.some(isOwn) ? { ...metadata, url: '' } : metadata;
}

/** An export states each file's access, but it knows nothing of what the author has closed here. */
function asClosedAsNamesake(file: FileEntry, others: FileEntry[]): FileEntry {
  const namesake = others.find(({ name }) => name === file.name);
  return withOwnEmbargo(file, later(file.embargo ?? '', namesake?.embargo ?? ''));
}

function memoryOf({ held, entries }: Work, changes: Changes): Outcome['imported'] {
  const signatures = [...(held?.imported?.entries ?? [])];
  for (const { signature } of entries) {
    if (!signatures.some((known) => same(known, signature))) signatures.push(signature);
  }
  const files = { ...held?.imported?.files };
  for (const { entry, clues, chosen, movable } of changes.placed) {
    if (chosen) delete files[entry.sha256];
    else if (movable) files[entry.sha256] ??= clues;
  }
  const received = new Set([
    ...(held?.imported?.received ?? []),
    ...changes.attached.map((f) => f.sha256),
  ]);
  for (const { entry } of changes.lost) {
    delete files[entry.sha256];
    received.delete(entry.sha256);
  }
  return {
    entries: signatures,
    embargo: changes.embargo,
    filled: held?.imported?.filled,
    files,
    ...(received.size > 0 && { received: [...received] }),
  };
}

export function outcomeOf(work: Work, changes: Changes, restrictions: Restrictions): Outcome {
  const { held, entries } = work;
  const { placed, lost, replaces, keepsDescription } = changes;
  const imported = memoryOf(work, changes);
  const [first, ...others] = entries.map(({ metadata }) =>
    withoutOwnLink(metadata, held?.version.files ?? []),
  );
  const stated = first && others.reduce(completed, first);
  let metadata = held?.version.metadata ?? stated ?? blankMetadata();
  let fields: string[] = [];
  if (keepsDescription) imported.filled = undefined;
  else if (stated && held?.imported?.filled && held.standing !== 'withdrawn') {
    ({ metadata, fields, filled: imported.filled } = redescribed(metadata, held.imported, stated));
  }

  const gained = placed.filter(({ holder }) => holder !== work);
  const had = [held?.version, ...(held?.versions ?? [])].flatMap((each) => each?.files ?? []);
  const attached = changes.attached
    .filter(({ sha256 }) => had.every((f) => f.sha256 !== sha256))
    .map((file) => asClosedAsNamesake(file, held?.version.files ?? []));
  const files = withFiles(filesAfter(held, gained, lost, imported), attached);
  const hidden = hiddenOf(work);

  // A file that was closed while its entry was unknown has only that entry's restriction now.
  const isCleared = held && isFromFile(held) && stated && held.standing !== 'withdrawn';
  const before = held?.version.embargo ?? '';
  const released = isCleared ? placed.filter((m) => m.holder === work && m.embargo < before) : [];
  const restriction = entries.some((entry) => entry.embargo) ? changes.embargo : '';
  const embargo = hidden && !held ? NO_END : later(released[0] ? '' : before, restriction);
  const staysClosed = ({ sha256 }: FileEntry): boolean =>
    embargo < before &&
    had.some((f) => f.sha256 === sha256) &&
    !released.some(({ entry }) => entry.sha256 === sha256);
  const version = withOwnEmbargoes({ ...held?.version, metadata, files, embargo }, (file) =>
    later(file.embargo ?? '', staysClosed(file) ? before : ''),
  );

  const expected = new Set(held?.imported?.entries.flatMap(({ names }) => names));
  for (const { name } of files) expected.add(nameKey(name));
  const paths = held ? entries.flatMap(({ fileNames }) => fileNames) : [];
  const awaited = paths.filter((path) => !expected.has(nameKey(path)));
  return {
    key: held?.id ?? entries[0]?.key ?? '',
    held,
    entries,
    version: closed(version, restrictions),
    fields,
    gained,
    attached,
    addresses: newAddressesOf(work),
    hidden,
    lost,
    replaces,
    awaited: [...new Set(awaited.map((path) => path.split(/[/\\]/).at(-1) ?? path))],
    imported,
  };
}

/** Whether it makes a record or changes one, beyond closing its files. */
export function altersWork(outcome: Outcome): boolean {
  const { held, fields, gained, attached, addresses, hidden, lost, version } = outcome;
  if (!held) return true;
  if (held.standing === 'withdrawn') return false;
  const before = held.version.embargo;
  // An embargo on no files closes nothing, and waits for them.
  const movesEmbargo = version.embargo < before || (version.embargo > before && !version.files[0]);
  const hides = hidden !== undefined && !held.draft?.doubts?.includes(hidden);
  const lists = [fields, gained, attached, addresses, lost];
  return movesEmbargo || hides || lists.some(({ length }) => length > 0);
}
