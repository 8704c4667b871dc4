// What matching is given.
import type { Imported, Signature } from '../archivelet/imports.ts';
import type { Doubt, Draft, Hidden, StoredRecord } from '../archivelet/tables.ts';
import type { Entry } from '../bibliography/read.ts';
import type { FormerAddress } from '../former-addresses.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { FileEntry, Version } from '../record.ts';
import { signatureOf } from './signature.ts';

/** What an entry of another repository's export has besides its description. */
export interface Arrival {
  /** The record's identity in that repository. */
  id: string;
  hidden?: Hidden;
  /** Those whose bytes are in the export, each with its own embargo. */
  files: FileEntry[];
  /** The places among them of those that are closed only because the export states no access. */
  unstated: number[];
  formerAddresses: FormerAddress[];
}

export interface MovedEntry extends Entry {
  arrival?: Arrival;
}

/** An entry among those of several bibliographies. */
export interface Listed extends MovedEntry {
  /** It stays the same when the bibliography is read again with other columns. */
  key: string;
  /** The id of its bibliography. */
  source: string;
  signature: Signature;
}

export function listed(source: string, entries: MovedEntry[]): Listed[] {
  let onLine = 0;
  return entries.map((entry, index) => {
    onLine = entries[index - 1]?.line === entry.line ? onLine + 1 : 0;
    const signature = signatureOf(entry.metadata, entry.fileNames);
    if (entry.arrival) signature.origin = entry.arrival.id;
    return { ...entry, key: `${source}:${entry.line}:${onLine}`, source, signature };
  });
}

/** A file that is being added. The library may have its bytes already. */
export interface AddedFile {
  entry: FileEntry;
  /** What the file says about itself. */
  stated: Partial<Metadata>;
  /** What is wrong with the file itself, if anything. */
  flaw?: Extract<Doubt, 'empty' | 'unreadable'>;
}

/** A work that the library has, as a record, a draft or both. */
export interface Held {
  /** The record's. */
  id: string;
  standing: 'draft' | 'published' | 'withdrawn';
  /** As the author sees it: the draft's, if there is one. */
  version: Version;
  record?: StoredRecord;
  draft?: Draft;
  imported?: Imported;
  /** The record's own versions, oldest first, without the embargoes that have ended. */
  versions: Version[];
  /** Whether the author has made choices for it that another record would not have. */
  hasChoices: boolean;
  /** Whether a draft has taken over its file, and will withdraw it. */
  replaced: boolean;
}

/** Where the user wants a file: with the entry or record of this key or id, or on its own. */
export type Destination = { work: string } | 'own';

/** Where the user has overruled matching. */
export interface Decisions {
  /** The keys of entries that are to be new records, whatever they resemble. */
  apart: ReadonlySet<string>;
  /** The ids of records that keep their description. */
  kept: ReadonlySet<string>;
  /** By SHA-256. */
  moves: ReadonlyMap<string, Destination>;
}

export const NO_DECISIONS: Decisions = { apart: new Set(), kept: new Set(), moves: new Map() };

export interface Inputs {
  entries: Listed[];
  files: AddedFile[];
  library: Held[];
  decisions?: Decisions;
  /** The last day whose embargoes are known to have ended. They close nothing. */
  today?: string;
}
