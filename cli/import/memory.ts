// What an import remembers of a record, so that the next one can tell its own words from an edit.
import type { Signature } from '../../core/archivelet/imports.ts';
import type { Statements } from './statements.ts';

/** A digest of each field that is not empty, by its path. */
export type Digests = Record<string, string>;

/** In rising order of strictness, which is also that of the alphabet. */
export type Hidden = '' | 'never-public' | 'withdrawn';

export interface BagFile {
  /** Within the record's folder, when an export first had it. */
  path: string;
  sha256: string;
  embargo: string;
}

/** What the last export of one Kepler server said of a record. */
export interface BagStatement {
  time: string;
  /** The record's key on that server. */
  key?: string;
  hidden: Hidden;
  /** Its author has withdrawn it, or it was erased. */
  isGone?: boolean;
  /** With those of earlier exports, as closed. */
  files: BagFile[];
}

export interface FileMemory {
  /** What the sources call it. Two names for the same bytes make one file. */
  keys: string[];
  /** Its name in the record's folder. Absent while it could not be had. */
  name?: string;
  /** While it could not be had, the name under which record.json keeps it closed. */
  missing?: string;
  sha256?: string;
  size?: number;
  /** The strictest that any source has said of it. Absent while all are silent. */
  embargo?: string;
  embargoes?: Statements;
  /** It is closed only because no source states its access. */
  unstated?: boolean;
  /** By each kind of source that lists it: what changes when it replaces the file. */
  stamps?: Record<string, string>;
  addresses: string[];
  /** What is odd about its bytes. */
  remark?: string;
}

export interface Memory {
  folder: string;
  /** The values that imports wrote. A field that now holds anything else was edited. */
  written: Digests;
  /** What each kind of source last said. */
  said: Record<string, Digests>;
  /** The latest restriction of the whole record. It also holds for files that are still to come. */
  embargo: string;
  embargoes?: Statements;
  /** Some source has hidden it at some time. */
  hidden: boolean;
  /** Each is a `Hidden`. */
  hidings?: Statements;
  /** By each kind of source, a mark that it shares with the records that came with it. */
  batches?: Record<string, string>;
  /** The name of the bibliography that last described it. */
  bibliography?: string;
  addresses: string[];
  files: FileMemory[];
  /** Of a bibliography's entry, which has no id of its own. */
  signature?: Signature;
  /** The SHA-256 of its record.json, if Kepler's own export brought it. */
  exported?: string;
  /** By server. */
  bags?: Record<string, BagStatement>;
}

export function blankMemory(folder: string): Memory {
  return { folder, written: {}, said: {}, embargo: '', hidden: false, addresses: [], files: [] };
}
