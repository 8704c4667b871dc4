// Which bytes are not for everyone, so that no stray copy at the top of the folder publishes them.
import { contentOf, hashesOf } from '../../core/archivelet/library.ts';
import type { Store } from '../../core/archivelet/store.ts';
import { type Content, openFiles, versionsOf } from '../../core/record.ts';
import type { Known, Said } from './ledger.ts';
import { firstContent } from './three-way.ts';

function closedIn(content: Content, withdrawn: boolean): string[] {
  const open = withdrawn ? [] : versionsOf(content).flatMap((version) => openFiles(version));
  const hashes = new Set(open.map(({ sha256 }) => sha256));
  return hashesOf(content).filter((sha256) => !hashes.has(sha256));
}

/** The hashes of an entry's files that readers are not to get. */
export function restrictedIn(said: Omit<Said, 'communities'>): string[] {
  return closedIn(firstContent(said, { caching: 'copy', inheritsCaching: true }), said.withdrawn);
}

/**
 * By hash, the title of a record that keeps those bytes from readers. It counts whether or not its
 * entry is still in the folder, and whichever device has closed the file.
 */
export function restrictedInLibrary(store: Store, rows: Known[]): Map<string, string> {
  const titles = new Map<string, string>();
  for (const { record, restricted, title } of rows) {
    if (contentOf(store.records.get(record))) continue;
    for (const sha256 of restricted) titles.set(sha256, title);
  }
  for (const record of store.records.values()) {
    const content = contentOf(record);
    if (!content) continue;
    for (const sha256 of closedIn(content, record.item.withdrawn))
      titles.set(sha256, content.metadata.title);
  }
  return titles;
}
