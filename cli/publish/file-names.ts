// Names on the disk for what a source has named, whatever characters that has.
import { safeName, stemOf } from '../../core/archivelet/files.ts';
import { RECORD_FILE } from '../../core/folder/record-file.ts';
import { fold } from '../../core/intake/likeness.ts';
import type { Metadata } from '../../core/metadata/metadata.ts';
import { isClutter } from './walk.ts';

const FOLDER_BYTES = 60;
/** File systems allow 255, and a namesake needs room for its number. */
const FILE_BYTES = 230;

function cut(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

export function slugOf(text: string): string {
  const words = fold(text)
    .normalize()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const whole = words?.join('-') ?? '';
  const start = cut(whole, FOLDER_BYTES);
  return start === whole ? whole : start.replace(/(?<=.{20})-[^-]*$|-$/u, '');
}

/** Such as `2019-lovelace-on-tides`. */
export function folderStemOf({ date, creators: [first], title }: Metadata): string {
  const family = first?.nameType ? '' : (first?.family ?? '');
  return slugOf([date.slice(0, 4), family, title].join(' ')) || 'record';
}

export function freeFolderName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem}-${number}`;
  return name;
}

/** A name under which `kepler publish` takes the file, and finds its access in record.json. */
export function freeFileName(given: string, taken: string[]): string {
  let name = safeName(given);
  const isReserved =
    name.toLowerCase().startsWith(RECORD_FILE) || /^(__proto__|prototype|constructor)$/.test(name);
  if (isReserved || isClutter(name)) name = `_${name}`;
  if (isClutter(name)) name = `${name}_`;
  const [whole, ending] = [stemOf(name), name.slice(stemOf(name).length)];
  const stem = cut(whole, FILE_BYTES).replace(/~$/, '_');
  // Some disks tell no capital from a small letter.
  const others = new Set(taken.map((other) => other.toLowerCase()));
  name = stem + ending;
  for (let number = 2; others.has(name.toLowerCase()); number++)
    name = `${stem} (${number})${ending}`;
  return name;
}
