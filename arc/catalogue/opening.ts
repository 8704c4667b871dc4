import { withOwnEmbargoes, withVersions } from '../../core/archivelet/embargo.ts';
import {
  canEnd,
  type Content,
  embargoOn,
  type FileEntry,
  heldFiles,
  type Version,
} from '../../core/record.ts';
import type { FileAccess } from './restriction.ts';

/** Whether an embargo's day has come. `today` is empty until a server has run on the catalogue. */
export function isOver(day: string, today: string): boolean {
  return canEnd(day) && day <= today;
}

/** The day until which a held file is still closed, given the one in its revision. Empty if it is open. */
export function heldUntil(
  { sha256 }: FileEntry,
  stated: string,
  today: string,
  journalled?: FileAccess,
): string {
  const day = stated && journalled ? (journalled[sha256] ?? '') : stated;
  return isOver(day, today) ? '' : day;
}

/**
 * The content with each held file open whose day has come. Only its author opens any other, so
 * one that shares a version's embargo keeps that day as its own.
 * After a restore, `journalled` has the days of a later revision than the backup's.
 */
export function withHeldOpened(content: Content, today: string, journalled?: FileAccess): Content {
  const held = new Set(heldFiles(content).map(({ sha256 }) => sha256));
  if (held.size === 0) return content;
  return withVersions(content, <T extends Version>(version: T): T => {
    const due = version.files.filter((file) => {
      const day = embargoOn(file, version);
      return day && held.has(file.sha256) && !heldUntil(file, day, today, journalled);
    });
    if (due.length === 0) return version;
    const own = withOwnEmbargoes(version, (file) =>
      due.includes(file) ? '' : embargoOn(file, version),
    );
    return { ...own, embargo: '' };
  });
}
