import type { StagedFile } from '../../core/archivelet/files.ts';
import type { Store } from '../../core/archivelet/store.ts';
import type { Reading, Target } from '../../core/bibliography/reading.ts';
import {
  type AddedFile,
  type Decisions,
  type Listed,
  NO_DECISIONS,
} from '../../core/intake/inputs.ts';
import { heldIn } from '../../core/intake/library.ts';
import { match, type Plan } from '../../core/intake/matching.ts';
import type { StagedExport } from '../../core/migration/staging.ts';

export interface Bibliography extends Reading {
  id: string;
  file: File;
  entries: Listed[];
  /** The columns that the user has given another field. */
  mapping: Record<string, Target>;
  /** Its reader crashed or took too long. */
  failed?: true;
  /** Of another repository's export: the files that it holds, by SHA-256, and where each entry is. */
  bytes?: StagedExport['bytes'];
  places?: StagedExport['places'];
}

export type ReadFile = AddedFile & StagedFile;

/** Files that were added together and await one decision. Only the drafts are stored already. */
export interface Batch {
  bibliographies: Bibliography[];
  files: ReadFile[];
  /** The ids of the drafts made of files that belonged to no entry, by SHA-256. */
  drafts: ReadonlyMap<string, string>;
  decisions: Decisions;
  /** Whether it holds an entry or a file that is stored nowhere. */
  unstored: boolean;
}

export function emptyBatch(): Batch {
  return {
    bibliographies: [],
    files: [],
    drafts: new Map(),
    decisions: NO_DECISIONS,
    unstored: false,
  };
}

export function bytesOf({ files, bibliographies }: Batch): Map<string, Blob> {
  return new Map([
    ...bibliographies.flatMap(({ bytes }) => [...(bytes ?? [])]),
    ...files.map(({ entry, bytes }) => [entry.sha256, bytes] as const),
  ]);
}

export function planOf(store: Store, batch: Batch, today: string): Plan {
  // The author may have published or discarded a file's draft meanwhile, and then is done with it.
  const files = batch.files.filter(({ entry: { sha256 } }) => {
    const id = batch.drafts.get(sha256);
    return id === undefined || store.namersOf(sha256).includes(id);
  });
  const entries = batch.bibliographies.flatMap((bibliography) => bibliography.entries);
  return match({ entries, files, library: heldIn(store), decisions: batch.decisions, today });
}
