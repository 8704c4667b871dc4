// What an import remembers of a record, so that the next one can tell its own words from an edit.
import type { Signature } from '../../core/archivelet/imports.ts';

/** A digest of each field that is not empty, by its path. */
export type Digests = Record<string, string>;

export interface FileMemory {
  /** What the sources call it. Two names for the same bytes make one file. */
  keys: string[];
  /** Its name in the record's folder. Absent while it could not be had. */
  name?: string;
  sha256?: string;
  size?: number;
  /** The strictest that any source has said of it. Absent while all are silent. */
  embargo?: string;
  /** It is closed only because no source states its access. */
  unstated?: boolean;
  /** By each kind of source that lists it: the size, and the checksum or datestamp, that it gave. */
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
  hidden: boolean;
  addresses: string[];
  files: FileMemory[];
  /** Of a bibliography's entry, which has no id of its own. */
  signature?: Signature;
  /** The SHA-256 of the record.json that Kepler's own export last gave. */
  exported?: string;
}

export function blankMemory(folder: string): Memory {
  return { folder, written: {}, said: {}, embargo: '', hidden: false, addresses: [], files: [] };
}
