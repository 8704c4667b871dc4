// What a later export of Kepler's changes in a record that the folder has already.
import { readdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { hashFile } from '../../../arc/cache/blobs.ts';
import { later } from '../../../core/archivelet/embargo.ts';
import { isRecordFile, type RecordFile } from '../../../core/folder/record-file.ts';
import { NO_END } from '../../../core/record.ts';
import { isClutter } from '../../publish/walk.ts';
import { accessInWords, accessOf, setAccess, stillInForce } from '../access.ts';
import type { BagFile, BagStatement, Memory } from '../memory.ts';
import type { RecordFolder } from '../record-folders.ts';
import type { Finding } from '../report.ts';

/** The day until which the file at a path is closed, by its own access or by its version's. */
export function closedUntil({ embargo, earlier, files }: RecordFile, path: string): string {
  const version = earlier.find(({ folder }) => path.startsWith(`${folder}/`));
  return stillInForce(later(version?.embargo ?? embargo, accessOf({ metadata: {}, files }, path)));
}

/** Those of every version, as they are on the disk now. */
async function filesIn(found: RecordFolder): Promise<BagFile[]> {
  const [folder, files] = [dirname(found.path), [] as BagFile[]];
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const whole = join(entry.parentPath, entry.name);
    const parts = relative(folder, whole).normalize().split(sep);
    const path = parts.join('/');
    if (!entry.isFile() || isRecordFile(path) || parts.some((part) => isClutter(part))) continue;
    files.push({ path, sha256: await hashFile(whole), embargo: '' });
  }
  return files;
}

/** A server that was restored from a backup counts as another, and keeps its records' keys. */
export function lastStatement(
  { bags = {} }: Memory,
  server: string,
  key: string | undefined,
): BagStatement | undefined {
  return bags[server] ?? Object.values(bags).findLast((each) => key && each.key === key);
}

/**
 * Closes in `found.json` what the export newly closes or no longer has, and opens nothing. A file is
 * known by its bytes, since a later version may give its name to another. One that was edited in
 * the folder is known by the path that it first had. Gives the files to remember.
 */
export async function followFiles(
  found: RecordFolder,
  earlier: BagFile[] | 'all in the folder',
  listed: BagFile[],
  findings: Finding[],
): Promise<BagFile[]> {
  const before = typeof earlier === 'string' ? await filesIn(found) : earlier;
  const has = (files: BagFile[], sha256: string): boolean =>
    files.some((file) => file.sha256 === sha256);
  const dayOf = (sha256: string): string =>
    listed
      .filter((file) => file.sha256 === sha256)
      .reduce((day, { embargo }) => later(day, embargo), has(listed, sha256) ? '' : NO_END);
  const all = [...before, ...listed.filter(({ sha256 }) => !has(before, sha256))];
  const now = all.map((file) => ({ ...file, embargo: dayOf(file.sha256) }));
  // Only news counts, so that what was opened by hand stays open.
  const news = now.filter(({ embargo }, place) => embargo > (before[place]?.embargo ?? ''));
  for (const { path, sha256 } of news.length > 0 ? await filesIn(found) : []) {
    const file =
      now.find((each) => each.sha256 === sha256) ?? now.find((each) => each.path === path);
    if (!file || !news.includes(file) || file.embargo <= closedUntil(found.given, path)) continue;
    setAccess(found.json, path, file.embargo);
    const detail = has(listed, file.sha256)
      ? `The source now restricts it: ${accessInWords(file.embargo)}.`
      : 'The export no longer has it, so it is closed. Its author may have closed or replaced it.';
    findings.push({ kind: 'check', about: path, detail });
  }
  return now;
}
