// Where a record's files come from, and whether one there differs from the folder's.
import type { MovedFile } from '../../core/migration/moved-record.ts';
import type { FileMemory } from './memory.ts';
import { type Chunks, sha256Of } from './receive.ts';
import type { Speaker } from './statements.ts';

/** Opens a path within the export. It throws for one that the export does not have. */
export type OpenPath = (path: string) => Chunks | Promise<Chunks>;

export interface FileSource extends Speaker {
  open: OpenPath;
  /** Changes whenever the bytes at a path of the export may have. */
  stampOf?: (path: string) => string | undefined;
  /** When the source last changed the record, if it says so. */
  datestamp?: string;
  /** The files are the importer's own, as beside a bibliography, so no policy has restricted them. */
  hasOwnFiles?: boolean;
}

/** Changes whenever the source may have replaced the file. Undefined if only its bytes can tell. */
export function stampOf(
  { checksum, size, origin }: MovedFile,
  { datestamp = '', stampOf: stampOfPath }: FileSource,
): string | undefined {
  if (checksum || origin.kind === 'link') return `${size ?? ''} ${checksum?.hex ?? datestamp}`;
  return origin.kind === 'path' ? stampOfPath?.(origin.path) : undefined;
}

/** False for a link, which only a download can compare. */
export async function hasSameBytes(
  { origin }: MovedFile,
  { sha256 }: FileMemory,
  { open }: FileSource,
): Promise<boolean> {
  if (origin.kind === 'link' || sha256 === undefined) return false;
  const bytes = origin.kind === 'path' ? () => open(origin.path) : () => origin.bytes.stream();
  return (await sha256Of(bytes)) === sha256;
}

/** An export that has not been touched since the last run is not read again. */
export async function mayDiffer(
  file: MovedFile,
  known: FileMemory,
  source: FileSource,
): Promise<boolean> {
  const stamp = stampOf(file, source);
  if (stamp !== undefined && stamp === known.stamps?.[source.kind]) return false;
  return !(await hasSameBytes(file, known, source));
}
