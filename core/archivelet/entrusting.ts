import { awaitingAuthor, type FileEntry, versionsOf } from '../record.ts';
import { revise } from '../revision.ts';
import { withVersions } from './embargo.ts';
import { withHolders } from './holding.ts';
import { contentOf, putRevision } from './library.ts';
import type { Store } from './store.ts';
import type { StoredRecord } from './tables.ts';

/** The embargoed files of any version that are on this device, and that its communities could hold. */
export function entrustable(store: Store, record: StoredRecord): FileEntry[] {
  const content = record.item.withdrawn ? null : contentOf(record);
  if (!content || content.caching === 'link') return [];
  // A revision that a community gave may name files that the author never published there.
  if (record.unproven?.withheld.some((sha256) => !store.missing.has(sha256))) return [];
  return versionsOf(content)
    .flatMap((version) => awaitingAuthor(version, content))
    .filter(({ sha256 }) => !store.missing.has(sha256));
}

/** Asks a record's communities to hold those files. Their days stay as they are. */
export function entrust(store: Store, id: string): Promise<void> {
  return store.write((writer) => {
    const record = writer.get('records', id);
    const hashes = record ? entrustable(store, record).map(({ sha256 }) => sha256) : [];
    if (!record || record.item.withdrawn || hashes.length === 0) return;
    const content = withVersions(record.item.content, (version) =>
      withHolders(version, ({ sha256 }) => hashes.includes(sha256) || undefined),
    );
    const item = { ...record.item, lineage: revise(record.item.lineage), content };
    putRevision(writer, { item, communities: record.communities }, true);
  });
}
