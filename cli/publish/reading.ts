import { readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { builtCMaps } from '../../arc/cache/cmaps.ts';
import { safeName, stemOf } from '../../core/archivelet/files.ts';
import { welcomed } from '../../core/archivelet/standard.ts';
import type { Profile } from '../../core/community.ts';
import { isPdfName } from '../../core/http/file-response.ts';
import {
  MAX_RECORD_FILE_BYTES,
  readRecordFile,
  RECORD_FILE,
} from '../../core/folder/record-file.ts';
import { type Statement, statementOf, statementOfFile } from '../../core/folder/statement.ts';
import { blankMetadata, type Metadata } from '../../core/metadata/metadata.ts';
import { tidyMetadata } from '../../core/metadata/tidy.ts';
import type { FileEntry } from '../../core/record.ts';
import { formatSize } from '../../core/text/size.ts';
import { UserError } from '../../core/user-error.ts';
import type { EntryFile } from './scan.ts';

/** PDF.js needs the whole file in memory, and twice. */
const MAX_DESCRIBED_BYTES = 50 * 1024 ** 2;
const ADVICE = `put it in a folder with a ${RECORD_FILE}`;

const TYPES = new Map([
  ['pdf', 'application/pdf'],
  ['csv', 'text/csv'],
  ['txt', 'text/plain'],
  ['md', 'text/markdown'],
  ['json', 'application/json'],
  ['xml', 'application/xml'],
  ['zip', 'application/zip'],
  ['gz', 'application/gzip'],
  ['epub', 'application/epub+zip'],
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['mp4', 'video/mp4'],
]);

function fileEntryOf({ name: path, kind, size, sha256 }: EntryFile): FileEntry {
  // Only the name decides how a file is served, so a PDF must be named as one.
  const name = safeName(basename(path) + (kind === 'pdf' && !isPdfName(path) ? '.pdf' : ''));
  const type = TYPES.get(/\.(\w+)$/.exec(name.toLowerCase())?.[1] ?? '');
  return { name, type: type ?? 'application/octet-stream', size, sha256 };
}

/** What a record's folder says. */
export function readDescribed(recordFile: string, files: EntryFile[]): Statement {
  if (statSync(recordFile).size > MAX_RECORD_FILE_BYTES)
    throw new UserError(`${RECORD_FILE} is larger than ${formatSize(MAX_RECORD_FILE_BYTES)}.`);
  const placed = files.map((file) => ({ path: file.name, file: fileEntryOf(file) }));
  const statement = statementOf(readRecordFile(readFileSync(recordFile)), placed);
  const empty = statement.version.files.find(({ name, size }) => size === 0 && isPdfName(name));
  if (empty && !statement.withdrawn) throw new UserError(`${empty.name} is empty.`);
  return statement;
}

async function statedIn(path: string): Promise<Partial<Metadata>> {
  const { inspectPdf } = await import('../../core/pdf/describe.ts');
  const stated = await inspectPdf(await readFile(path), builtCMaps);
  if (stated) return stated;
  throw new UserError(`The PDF is damaged, or needs a password. To publish it anyway, ${ADVICE}.`);
}

/** What a file alone says of itself. Nobody checks it, so no author or date is made up. */
export async function readLone(found: EntryFile, profile: Profile): Promise<Statement> {
  const file = fileEntryOf(found);
  if (file.size === 0) throw new UserError('The file is empty.');
  const readable = isPdfName(file.name) && file.size <= MAX_DESCRIBED_BYTES;
  const stated = readable ? await statedIn(found.path) : {};
  const blank = blankMetadata();
  const type = profile.types.find((each) => each === blank.type) ?? profile.types[0] ?? blank.type;
  const title = stemOf(file.name);
  const metadata = tidyMetadata({ ...blank, type, title, ...welcomed(stated, profile) });
  const unread = Object.entries({ title: stated.title, author: stated.creators, date: stated.date })
    .flatMap(([field, value]) => (value ? [] : [field]))
    .join(' or ');
  const notes = unread ? [`No ${unread} could be read from it. To describe it, ${ADVICE}.`] : [];
  return statementOfFile(file, metadata, notes);
}
