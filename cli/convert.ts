import { openAsBlob } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { builtCMaps } from '../arc/cache/cmaps.ts';
import type { Citable } from '../core/bibliography/citable.ts';
import { lossesInEnglish } from '../core/bibliography/losses.ts';
import {
  MAX_BIBLIOGRAPHY_BYTES,
  readBibliographyFile,
  recognise,
} from '../core/bibliography/open.ts';
import type { Reading } from '../core/bibliography/reading.ts';
import { remarkInEnglish } from '../core/bibliography/remarks.ts';
import { type ExportFormat, writeInPieces } from '../core/bibliography/write.ts';
import { isPdfName } from '../core/http/file-response.ts';
import { blankMetadata, type Metadata } from '../core/metadata/metadata.ts';
import { type Export, openExport } from '../core/migration/export.ts';
import { exportIn } from '../core/migration/recognise.ts';
import type { Spool } from '../core/migration/streams/embedded.ts';
import { NO_END } from '../core/record.ts';
import { messageOf, UserError } from '../core/user-error.ts';

/** A file that is too large for a bibliography stays on the disk, so that it is refused at once. */
async function open(path: string): Promise<File> {
  const isLarge = (await stat(path)).size > MAX_BIBLIOGRAPHY_BYTES;
  return new File([isLarge ? await openAsBlob(path) : await readFile(path)], basename(path));
}

async function fromPdf(path: string, bytes: Uint8Array): Promise<Metadata[]> {
  const { describePdf } = await import('../core/pdf/describe.ts');
  const stated = await describePdf(bytes, builtCMaps);
  if (Object.keys(stated).length > 0) return [{ ...blankMetadata(), ...stated }];
  throw new UserError(`Nothing can be read from ${path}. It may be scanned, encrypted or damaged.`);
}

function reported(
  path: string,
  { entries, unreadable, leftOut }: Reading,
  placeOf = (line: number): string => `${path}, line ${line}`,
): Citable[] {
  const remarks = [
    ...unreadable.map((remark) => ({ remark, kind: 'not read' })),
    ...entries.flatMap(({ notes }) => notes.map((remark) => ({ remark, kind: 'note' }))),
  ];
  for (const { remark, kind } of remarks.sort((a, b) => a.remark.line - b.remark.line)) {
    console.error(`${placeOf(remark.line)}: ${kind}: ${remarkInEnglish(remark)}`);
  }
  for (const { name, count, example } of leftOut) {
    const where = count === 1 ? '1 entry' : `${count} entries`;
    console.error(`${path}: left out: “${name}” of ${where}, such as “${example}”`);
  }
  if (entries.length === 0) throw new UserError(`No entry can be read from ${path}.`);
  return entries.map(({ metadata, embargo }) => ({ ...metadata, embargo }));
}

/** Only the descriptions. A record that was hidden, or has a closed file, comes out as closed. */
async function fromExport(path: string, source: Export): Promise<Citable[]> {
  const { closedLike, readingOf } = await import('../core/migration/reading.ts');
  const spool = (): Spool => ({ write: () => {}, close: () => new Blob([]) });
  const { records, places, ...reading } = await readingOf(source, { spool });
  const entries = reading.entries.map((entry) => {
    const { files = [], hidden } = records[entry.line] ?? {};
    return hidden ? { ...entry, embargo: NO_END } : closedLike(entry, files);
  });
  return reported(path, { ...reading, entries }, (at) => {
    const { path: inner = '', line = 1 } = places[at] ?? {};
    return `${source.files.size > 1 ? `${path}: ${inner}` : path}, line ${line}`;
  });
}

async function recordsIn(path: string, file: File): Promise<Citable[]> {
  const source = await exportIn(file);
  if (source) return fromExport(path, source);
  const known = await recognise(file);
  if (known && 'refusal' in known)
    throw new UserError(`${path}: ${remarkInEnglish(known.refusal)}`);
  if (known) return reported(path, await readBibliographyFile(file));
  if (isPdfName(path) || (await file.slice(0, 5).text()) === '%PDF-') {
    return fromPdf(path, new Uint8Array(await file.arrayBuffer()));
  }
  // A zip that is damaged or past a limit says so here.
  await openExport(file);
  throw new UserError(
    `${path} is not a PDF or a bibliography, nor a table whose header names Title, and Authors or DOI, nor a repository’s export.`,
  );
}

/** Prints what the app would import from a file. */
export async function convert(path: string, to: ExportFormat): Promise<void> {
  const file = await open(path).catch((error: unknown) => {
    throw new UserError(`Cannot open ${path}: ${messageOf(error)}`);
  });
  const records = await recordsIn(path, file);
  for (const line of lossesInEnglish(to, records)) console.error(`${path}: ${line}`);
  // Unlike a bare write, the console stays quiet when a reader such as `head` closes the pipe.
  for (const piece of writeInPieces(to, records)) console.log(piece.slice(0, -1));
}
