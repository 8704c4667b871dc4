import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../core/user-error.ts';
import type { Downloads } from './downloads.ts';
import type { Memory } from './memory.ts';
import { freeFolderName } from '../publish/file-names.ts';
import { readFolder, type RecordFolder } from './record-folders.ts';
import type { Report } from './report.ts';
import type { Staging } from './staging.ts';
import type { ImportState } from './state.ts';

/** What every part of one import works with. */
export interface Run {
  root: string;
  state: ImportState;
  staging: Staging;
  report: Report;
  downloads: Downloads;
  /** The folder of each id. */
  folders: Map<string, string>;
  /** The ids that have come up in this run. */
  seen: Set<string>;
  /** The same by kind of source. */
  listed: Map<string, Set<string>>;
  bringsBack: boolean;
  /** The librarian has said that files with no stated access are open. */
  opensUnstated: boolean;
  /** How many records the source has, where it says so. */
  expected?: number;
  /** What is going on, while that is something other than the writing of records. */
  step?: string;
  say(line: string): void;
}

export interface RecordLocation {
  /** Absent for a record that is to be written anew. */
  found?: RecordFolder;
  memory?: Memory;
  isRemoved: boolean;
}

/** Throws a `UserError` if the record's folder has a fault, and so cannot be added to. */
export function locate(run: Run, id: string): RecordLocation {
  const memory = run.state.memoryOf(id);
  const name = run.folders.get(id) ?? memory?.folder;
  let found: RecordFolder | undefined;
  try {
    found = name === undefined ? undefined : readFolder(run.root, name);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`${name} is left as it is. ${error.message}`);
  }
  // Another record may have taken the name of one that was removed.
  if (found && (found.given.id ?? id) === id)
    return { found, memory: memory && { ...memory, folder: found.name }, isRemoved: false };
  return { isRemoved: memory !== undefined && !run.bringsBack };
}

/** A record that the source lacks, unless it is removed or withdrawn. One with a fault is reported. */
export function liveRecord(run: Run, id: string): RecordFolder | undefined {
  try {
    const { found } = locate(run, id);
    return found?.given.withdrawn ? undefined : found;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const detail = `The source no longer has it. ${error.message}`;
    run.report.add({ id }, [{ kind: 'check', detail }]);
    return undefined;
  }
}

export function newFolderName({ root }: Run, stem: string): string {
  const exists = (name: string): boolean =>
    lstatSync(join(root, name), { throwIfNoEntry: false }) !== undefined;
  return freeFolderName(stem, exists);
}
