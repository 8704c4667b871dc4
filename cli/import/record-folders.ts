// Reading and writing the record.json of a folder that a person may have edited.
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { decodeText } from '../../core/text/decode.ts';
import {
  isRecordFile,
  MAX_RECORD_FILE_BYTES,
  readRecordFile,
  RECORD_FILE,
  type RecordFile,
} from '../../core/folder/record-file.ts';
import { isBlank } from '../../core/metadata/metadata.ts';
import { formatSize } from '../../core/text/size.ts';
import { UserError } from '../../core/user-error.ts';
import { entryNames, isClutter } from '../publish/walk.ts';

export interface FileRule {
  access?: string;
  heldBy?: string;
  missing?: boolean;
  formerAddresses?: string[];
}

/** record.json as it is written. Whatever else it has is left as it is. */
export interface RecordJson {
  format?: number;
  id?: string;
  metadata: Record<string, unknown>;
  embargo?: string;
  heldBy?: string;
  withdrawn?: boolean;
  order?: string[];
  formerAddresses?: string[];
  files?: Record<string, FileRule>;
}

export interface RecordFolder {
  name: string;
  /** Of its record.json, whose name may be in any letter case. */
  path: string;
  json: RecordJson;
  given: RecordFile;
  /** Those of its current version. */
  files: string[];
}

export function existingFolder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${path} is not a folder.`);
  return realpathSync(path);
}

export function liesIn(folder: string, path: string): boolean {
  const inner = relative(folder, path);
  return inner.split(sep)[0] !== '..' && !isAbsolute(inner);
}

/** UTF-8, which is all that an import writes, needs no detection. */
function parsed(bytes: Uint8Array): RecordJson {
  const text = new TextDecoder().decode(bytes);
  return JSON.parse(/[\ufffd\0]/.test(text) ? decodeText(bytes) : text) as RecordJson;
}

function recordFileIn(root: string, name: string): { path: string; bytes: Buffer } | undefined {
  const folder = join(root, name);
  const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const found = isFolder ? readdirSync(folder).find(isRecordFile) : undefined;
  if (!found) return undefined;
  const path = join(folder, found);
  if (statSync(path).size > MAX_RECORD_FILE_BYTES)
    throw new UserError(`${RECORD_FILE} is larger than ${formatSize(MAX_RECORD_FILE_BYTES)}.`);
  return { path, bytes: readFileSync(path) };
}

/** Undefined if it is no record's folder. Throws a `UserError` if its record.json has a fault. */
export function readFolder(root: string, name: string): RecordFolder | undefined {
  const found = recordFileIn(root, name);
  if (!found) return undefined;
  const files = readdirSync(join(root, name), { withFileTypes: true })
    .filter((file) => !file.isDirectory() && !isClutter(file.name))
    .map((file) => file.name.normalize())
    .filter((file) => !file.toLowerCase().startsWith(RECORD_FILE));
  const given = readRecordFile(found.bytes);
  return { name, path: found.path, given, json: parsed(found.bytes), files: files.toSorted() };
}

/** Where each id is now, since its folder may have been renamed. A faulty file still shows its id. */
export function foldersById(root: string): Map<string, string> {
  const folders = new Map<string, string>();
  for (const name of entryNames(root)) {
    let id: unknown;
    try {
      const found = recordFileIn(root, name);
      id = found && parsed(found.bytes).id;
    } catch {
      // The fault is reported when the record comes up, by the folder that it last had.
    }
    if (typeof id === 'string' && !folders.has(id)) folders.set(id, name);
  }
  return folders;
}

/** For a record.json that people read: an empty field is left out. */
export function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (typeof value !== 'object' || value === null) return value;
  const filled = Object.entries(value).filter(([, inner]) => !isBlank(inner));
  return Object.fromEntries(filled.map(([key, inner]) => [key, withoutBlanks(inner)]));
}

/** Sets one field by its path, such as `metadata.title` or `metadata.extra.grant`. */
export function setField({ metadata }: RecordJson, path: string, value: unknown): void {
  const [, field = '', own] = path.split('.');
  const into = own ? ((metadata.extra ??= {}) as Record<string, unknown>) : metadata;
  if (isBlank(value)) delete into[own ?? field];
  else into[own ?? field] = withoutBlanks(value);
}

export function recordText(json: RecordJson): string {
  return `${JSON.stringify(json, undefined, 2)}\n`;
}
