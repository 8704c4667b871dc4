// A file's access in record.json, as a day: empty if it is open, and `NO_END` if it is closed.
import { later } from '../../core/archivelet/embargo.ts';
import { NO_END } from '../../core/record.ts';
import { formatDay, systemClock } from '../../core/time.ts';
import type { FileMemory } from './memory.ts';
import type { FileRule, RecordJson } from './record-folders.ts';
import { isStricter, type Speaker } from './statements.ts';

/** An embargo that is over closes nothing. */
export function stillInForce(day: string): string {
  return day > formatDay(systemClock()) ? day : '';
}

export function accessInWords(day: string): string {
  return day === '' ? 'open' : day === NO_END ? 'closed' : day;
}

function keyOf({ files = {} }: RecordJson, name: string): string | undefined {
  return Object.keys(files).find((key) => key.normalize() === name);
}

export function ruleOf(json: RecordJson, name: string): FileRule {
  return ((json.files ??= {})[keyOf(json, name) ?? name] ??= { access: 'open' });
}

export function accessOf(json: RecordJson, name: string): string {
  const key = keyOf(json, name);
  const access = (key && json.files?.[key]?.access) ?? 'open';
  return access === 'open' ? '' : access === 'closed' ? NO_END : access;
}

/** The community holds a closed file, since the librarian's folder will not stay online. */
export function setAccess(json: RecordJson, name: string, day: string): void {
  const rule = ruleOf(json, name);
  rule.access = accessInWords(day);
  if (day) rule.heldBy ??= 'community';
  else delete rule.heldBy;
}

export function hasRule(json: RecordJson, name: string): boolean {
  return keyOf(json, name) !== undefined;
}

export function dropRule(json: RecordJson, name: string): void {
  delete json.files?.[keyOf(json, name) ?? name];
}

/** The stricter of two statements, of which undefined is silence. */
export function stricter(a: string | undefined, b: string | undefined): string | undefined {
  return a === undefined || b === undefined ? (a ?? b) : later(a, b);
}

/** In record.json, also while the file is missing. */
export function nameOf({ name, missing }: FileMemory): string | undefined {
  return missing ?? name;
}

/** From here on `kepler publish` again takes the file's absence for a misspelt name. */
export function noteArrival(json: RecordJson, name: string): void {
  delete json.files?.[keyOf(json, name) ?? name]?.missing;
}

/** Of the whole record. */
export function setEmbargo(json: RecordJson, day: string): void {
  json.embargo = day || undefined;
  if (day) json.heldBy ??= 'community';
}

/** Whether it is closed for no other reason than that nobody has said what its access is. */
export function awaitsOpening(json: RecordJson, file: FileMemory): boolean {
  const name = nameOf(file);
  return file.unstated === true && name !== undefined && accessOf(json, name) === NO_END;
}

export function openWaiting(json: RecordJson, file: FileMemory): void {
  setAccess(json, nameOf(file) ?? '', '');
  delete file.unstated;
}

/**
 * Follows what a source says of a file that is in the folder. It may close the file further, and
 * opens only one that was waiting for such a word. Gives a remark where the two now differ.
 */
export function followAccess(
  json: RecordJson,
  file: FileMemory,
  source: Speaker,
  stated: string | undefined,
): string | undefined {
  const { name = '', embargo: strictest } = file;
  const now = accessOf(json, name);
  const isNews = isStricter((file.embargoes ??= {}), source, stated ?? '', strictest ?? '');
  if (stated === undefined) return undefined;
  file.embargo = stricter(strictest, stated);
  if (strictest !== undefined && !isNews) {
    if (now !== strictest || stated >= stillInForce(now)) return undefined;
    return `The source also gives its access as ${accessInWords(stated)}. The stricter is kept: ${accessInWords(now)}.`;
  }
  const wasWaiting = awaitsOpening(json, file);
  delete file.unstated;
  if (!wasWaiting && stated <= now) return undefined;
  setAccess(json, name, stated);
  return wasWaiting ? undefined : `The source now restricts it: ${accessInWords(stated)}.`;
}
