import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { DEFAULT_PROFILE, type Profile } from '../community.ts';
import { isPdfName } from '../http/file-response.ts';
import { LIMITS } from '../limits.ts';
import { tidyLine } from '../metadata/tidy.ts';
import { fileProblems } from '../profile-problems.ts';
import type { FileEntry } from '../record.ts';
import { supply } from './library.ts';
import { FileHoldsKey, holdsPrivateKey } from './secrets.ts';
import type { Store } from './store.ts';

/** A file that is hashed and named, and not yet stored. */
export interface StagedFile {
  entry: FileEntry;
  bytes: Blob;
}

/** A file that the community's profile does not allow. */
export class FileRefused extends Error {
  readonly reason: 'type' | 'size' | 'count';
  readonly profile: Profile;

  constructor(reason: FileRefused['reason'], profile: Profile) {
    super(reason);
    this.reason = reason;
    this.profile = profile;
  }
}

const SLICE_BYTES = 2 ** 20;

/**
 * WebCrypto would need the whole file in memory. Slices are used because a Blob's own stream
 * always has more at hand, and leaves the page no turn to draw or to collect its garbage.
 */
export async function hashOf(bytes: Blob): Promise<string> {
  if (bytes.size <= SLICE_BYTES)
    return bytesToHex(sha256(new Uint8Array(await bytes.arrayBuffer())));
  const hash = sha256.create();
  for (let start = 0; start < bytes.size; start += SLICE_BYTES) {
    hash.update(new Uint8Array(await bytes.slice(start, start + SLICE_BYTES).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

function splitName(name: string): [stem: string, extension: string] {
  const extension = /(?<=.)\.\w{1,10}$/.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - extension.length), extension];
}

/** The name without its extension, as a first guess at a title. */
export function stemOf(name: string): string {
  return splitName(name)[0];
}

/** Leaves room for the suffix that `withFiles` may add. */
export function safeName(name: string): string {
  const [stem, extension] = splitName(tidyLine(name).replace(/[/\\\p{Cc}]|^\.*$/gu, '_'));
  return tidyLine(stem.slice(0, LIMITS.fileName - 20)) + extension;
}

export function checkFile(file: Pick<FileEntry, 'name' | 'size'>, profile: Profile): void {
  const [problem] = fileProblems(file, 'file', profile);
  if (problem) throw new FileRefused(problem.kind === 'too-long' ? 'size' : 'type', profile);
}

/** Refuses before hashing, which can take a minute. */
export async function stageFile(file: File, profile = DEFAULT_PROFILE): Promise<StagedFile> {
  if (await holdsPrivateKey(file)) throw new FileHoldsKey(file.name);
  // Only the name decides how a file is served, so a PDF must be named as one.
  const unnamedPdf = !isPdfName(file.name) && (await file.slice(0, 5).text()) === '%PDF-';
  const name = safeName(unnamedPdf ? `${file.name}.pdf` : file.name);
  checkFile({ name, size: file.size }, profile);
  const given = /^[\w.+-]+\/[\w.+-]+$/.test(file.type) ? file.type : 'application/octet-stream';
  const type = isPdfName(name) ? 'application/pdf' : given;
  return { entry: { name, type, size: file.size, sha256: await hashOf(file) }, bytes: file };
}

/** Adds files to a list. Bytes that are there already are skipped, and a taken name gets a number. */
export function withFiles(files: FileEntry[], added: FileEntry[]): FileEntry[] {
  const all = [...files];
  for (const entry of added) {
    if (all.some((file) => file.sha256 === entry.sha256)) continue;
    const [stem, extension] = splitName(entry.name);
    const taken = new Set(all.map((file) => file.name));
    let { name } = entry;
    for (let number = 2; taken.has(name); number++) name = `${stem} (${number})${extension}`;
    all.push({ ...entry, name });
  }
  return all;
}

/** Gives back the bytes of a file that a record names and this device lacks. */
export function supplyFile(store: Store, hash: string, bytes: Blob): Promise<void> {
  return store.write((writer) => supply(writer, hash, bytes));
}
