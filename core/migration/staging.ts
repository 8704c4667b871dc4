// The files that an export holds, checked and hashed for a library.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { withOwnEmbargo } from '../archivelet/embargo.ts';
import { FileRefused, type StagedFile, stageFile } from '../archivelet/files.ts';
import { FileHoldsKey } from '../archivelet/secrets.ts';
import type { Entry, Reading } from '../bibliography/reading.ts';
import type { Reason } from '../bibliography/remarks.ts';
import type { Profile } from '../community.ts';
import { formerAddressesOf } from '../former-addresses.ts';
import type { Arrival, MovedEntry } from '../intake/inputs.ts';
import { LIMITS } from '../limits.ts';
import { NO_END } from '../record.ts';
import { type Export, fileExport } from './export.ts';
import type { MovedFile } from './moved-record.ts';
import { closedLike, type ExportReading, type Place, readingOf } from './reading.ts';
import { chunksOf } from './streams/gunzip.ts';
import { wholeAddresses } from './whole-addresses.ts';

export interface StagedExport extends Reading {
  entries: MovedEntry[];
  places: Place[];
  /** By SHA-256. */
  bytes: Map<string, Blob>;
}

type Moved = NonNullable<ExportReading['records'][number]>;

async function isWhole({ size, checksum }: MovedFile, staged: StagedFile): Promise<boolean> {
  if (size !== undefined && size !== staged.entry.size) return false;
  if (!checksum) return true;
  if (checksum.algorithm === 'sha256') return checksum.hex === staged.entry.sha256;
  const hash = { md5, sha1, sha512 }[checksum.algorithm].create();
  for await (const chunk of chunksOf(fileExport(staged.bytes, '').open(''))) hash.update(chunk);
  return bytesToHex(hash.digest()) === checksum.hex;
}

async function stage(
  source: Export,
  file: MovedFile,
  profile: Profile,
): Promise<StagedFile | Reason> {
  const { origin, name: value, type } = file;
  const path = origin.kind === 'path' ? origin.path : '';
  if (origin.kind !== 'embedded' && !source.files.has(path))
    return { reason: 'missing-file', value };
  try {
    const bytes =
      origin.kind === 'embedded' ? origin.bytes : await new Response(source.open(path)).blob();
    const staged = await stageFile(new File([bytes], value, { type }), profile);
    return (await isWhole(file, staged)) ? staged : { reason: 'damaged-file', value };
  } catch (error) {
    const isRefused = error instanceof FileRefused || error instanceof FileHoldsKey;
    return { reason: isRefused ? 'refused-file' : 'damaged-file', value };
  }
}

async function withFilesOf(
  entry: Entry,
  { id, hidden, files, formerAddresses: pages }: Moved,
  stageOne: (file: MovedFile) => Promise<StagedFile | Reason>,
): Promise<MovedEntry> {
  const known = [...pages, ...files.flatMap(({ formerAddresses }) => formerAddresses)];
  const formerAddresses = formerAddressesOf(wholeAddresses(pages, known));
  const arrival: Arrival = { id, hidden, files: [], unstated: [], formerAddresses };
  const absent = files.filter(({ origin }) => origin.kind === 'link');
  const value = absent.map(({ name }) => name).join(', ');
  const notes: Reason[] = value ? [{ reason: 'linked-files', value }] : [];
  for (const file of files.filter(({ origin }) => origin.kind !== 'link')) {
    const isFull = arrival.files.length === LIMITS.files;
    const staged = isFull
      ? { reason: 'refused-file' as const, value: file.name }
      : await stageOne(file);
    if ('reason' in staged) {
      notes.push(staged);
      if (staged.reason !== 'refused-file') absent.push(file);
      continue;
    }
    // The old server may restrict it by a policy that the export leaves out.
    const isUnstated = file.embargo === undefined && !entry.embargo;
    if (isUnstated) arrival.unstated.push(arrival.files.length);
    arrival.files.push(withOwnEmbargo(staged.entry, isUnstated ? NO_END : (file.embargo ?? '')));
    formerAddresses.push(
      ...formerAddressesOf(wholeAddresses(file.formerAddresses, known), staged.entry),
    );
  }
  const { line } = entry;
  const noted = { ...entry, notes: [...entry.notes, ...notes.map((note) => ({ ...note, line }))] };
  // The files that are not here may be added by hand, and then join their entry by name.
  return { ...closedLike(noted, absent), fileNames: absent.map(({ name }) => name), arrival };
}

export async function stageExport(
  source: Export,
  profile: Profile,
  onProgress: (share: number) => void = () => {},
): Promise<StagedExport> {
  const { records, ...reading } = await readingOf(source, {
    ownFields: profile.extraFields,
    onProgress: (share) => onProgress(share / 2),
  });
  const bytes = new Map<string, Blob>();
  const stageOne = async (file: MovedFile): Promise<StagedFile | Reason> => {
    const staged = await stage(source, file, profile);
    if ('entry' in staged) bytes.set(staged.entry.sha256, staged.bytes);
    return staged;
  };
  const entries: MovedEntry[] = [];
  for (const entry of reading.entries) {
    const record = records[entry.line];
    entries.push(record ? await withFilesOf(entry, record, stageOne) : entry);
    onProgress(0.5 + entries.length / reading.entries.length / 2);
  }
  return { ...reading, entries, bytes };
}
