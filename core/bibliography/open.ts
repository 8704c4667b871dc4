// The way in for a file that may be a bibliography.
import { decodeOnDemand } from '../text/decode-on-demand.ts';
import { type BibliographyFormat, detectFormat, mayQuote } from './detect.ts';
import { libraryNamed, otherFormatOf } from './other-formats.ts';
import { type Reading, type ReadOptions, refused } from './reading.ts';
import type { Refusal } from './remarks.ts';
import { oldWorkbookListsWorks, workbookOfWorks } from './table/glance.ts';

export type NamedBlob = Blob & { readonly name: string };
export type Recognition = { format: BibliographyFormat } | { refusal: Refusal };

/** For a workbook, this is its size unpacked. */
export const MAX_BIBLIOGRAPHY_BYTES = 50 * 1024 ** 2;
const HEAD_BYTES = 65_536;

const TOO_LARGE: Recognition = { refusal: { reason: 'too-large', limit: MAX_BIBLIOGRAPHY_BYTES } };

function other(value: string | undefined): Recognition | undefined {
  return value === undefined ? undefined : { refusal: { reason: 'other-format', value } };
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

function textOf(bytes: Uint8Array): Promise<string> {
  // A claim of Unicode tells nothing: it is the default, and stays when a file is saved anew.
  const prolog = String.fromCharCode(...bytes.subarray(0, 100));
  return decodeOnDemand(bytes, /^<\?xml[^>]+encoding=["'](?!utf)([\w-]+)/i.exec(prolog)?.[1]);
}

/** Half a character at the end would make the whole look like another encoding. */
function withoutCutCharacter(head: Uint8Array): Uint8Array {
  const isWhole = head.length < HEAD_BYTES || head.includes(0);
  return isWhole ? head : head.subarray(0, head.findLastIndex((byte) => byte < 0x30) + 1);
}

async function recogniseZip(file: Blob): Promise<Recognition | undefined> {
  const { partsOf } = await import('./table/package.ts');
  const parts = await partsOf(file).catch(() => []);
  const kind = await workbookOfWorks(parts).catch(() => undefined);
  if (kind !== 'xlsx') return other(kind && 'OpenDocument spreadsheet (.ods)');
  const unpacked = parts.reduce((sum, { size }) => sum + size, 0);
  return unpacked > MAX_BIBLIOGRAPHY_BYTES ? TOO_LARGE : { format: kind };
}

/**
 * Judges a file by its start. A refusal is for a bibliography that cannot be read, which must not
 * be published as a dataset either. Undefined means any other file.
 */
export async function recognise(file: NamedBlob): Promise<Recognition | undefined> {
  const library = libraryNamed(file.name);
  if (library || mayQuote(file.name)) return other(library);
  const bytes = await bytesOf(file.slice(0, HEAD_BYTES));
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (magic === '%PDF') return undefined;
  if (magic === 'PK\x03\x04') return recogniseZip(file);
  if (magic === '\xd0\xcf\x11\xe0') {
    const isList = !/\.(doc|ppt)$/i.test(file.name) && oldWorkbookListsWorks(bytes);
    return isList ? other('Excel 97–2003 (.xls)') : undefined;
  }
  // No text has four zeros in a row, so a picture or a program needs no decoder.
  if (
    bytes.some(
      (byte, at) => byte === 0 && bytes[at + 1] === 0 && bytes[at + 2] === 0 && bytes[at + 3] === 0,
    )
  )
    return undefined;
  const head = await textOf(withoutCutCharacter(bytes));
  const format = detectFormat(file.name, head);
  if (!format) return other(otherFormatOf(file.name, head.replace(/\r\n?/g, '\n')));
  return file.size > MAX_BIBLIOGRAPHY_BYTES ? TOO_LARGE : { format };
}

/** A file that `recognise` gives no format has no entries, and the reason among the unreadable. */
export async function readBibliographyFile(
  file: NamedBlob,
  options: ReadOptions = {},
): Promise<Reading> {
  const known = await recognise(file);
  if (!known || 'refusal' in known) return refused(known?.refusal ?? { reason: 'no-entries' });
  // The readers are loaded on demand, so that a page can recognise files without them.
  if (known.format === 'xlsx') {
    const { readWorkbook } = await import('./table/workbook.ts');
    return readWorkbook(file, MAX_BIBLIOGRAPHY_BYTES, options);
  }
  const { readBibliography } = await import('./read.ts');
  const { lineThatSpoilsUtf8 } = await import('../text/decode.ts');
  const bytes = await bytesOf(file);
  const text = await textOf(bytes);
  // One bad byte makes the detector rule UTF-8 out, which would garble every other accent.
  const isUtf8 = lineThatSpoilsUtf8(bytes, text) !== undefined;
  return readBibliography(known.format, isUtf8 ? new TextDecoder().decode(bytes) : text, options);
}
