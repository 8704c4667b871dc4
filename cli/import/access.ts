// A file's access in record.json, as a day: empty if it is open, and `NO_END` if it is closed.
import { NO_END } from '../../core/record.ts';
import { formatDay, systemClock } from '../../core/time.ts';
import type { FileMemory } from './memory.ts';
import type { FileRule, RecordJson } from './record-folders.ts';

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

/** For a restricted file that could not be had, so that it is closed if someone puts it there. */
export function closeMissing(json: RecordJson, name: string, day: string): void {
  setAccess(json, name, day);
  ruleOf(json, name).missing = true;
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
export function awaitsOpening(json: RecordJson, { name, unstated }: FileMemory): boolean {
  return unstated === true && name !== undefined && accessOf(json, name) === NO_END;
}

export function openWaiting(json: RecordJson, file: FileMemory): void {
  setAccess(json, file.name ?? '', '');
  delete file.unstated;
}

/**
 * Follows what a source newly says of a file that is in the folder. It may close the file further,
 * and opens only one that was waiting for such a word. Gives a remark where the two now differ.
 */
export function followAccess(
  json: RecordJson,
  file: FileMemory,
  name: string,
  stated: string | undefined,
): string | undefined {
  if (stated === undefined) return undefined;
  const now = accessOf(json, name);
  if (file.embargo !== undefined && stated <= file.embargo) {
    if (now !== file.embargo || stated >= stillInForce(now)) return undefined;
    return `The source also gives its access as ${accessInWords(stated)}. The stricter is kept: ${accessInWords(now)}.`;
  }
  const wasWaiting = awaitsOpening(json, file);
  file.embargo = stated;
  delete file.unstated;
  if (!wasWaiting && stated <= now) return undefined;
  setAccess(json, name, stated);
  return wasWaiting ? undefined : `The source now restricts it: ${accessInWords(stated)}.`;
}
