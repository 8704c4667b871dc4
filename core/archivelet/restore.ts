import { addressesBeyond } from '../former-addresses.ts';
import { tidyMetadata } from '../metadata/tidy.ts';
import { BackupRefused } from './backup-refusal.ts';
import { tightenCaching } from './caching.ts';
import { canonical } from '../metadata/canonical.ts';
import { judgeItem } from './citation.ts';
import { draftOf, isUntouched, rebased } from './drafts.ts';
import { later } from './embargo.ts';
import type { Imported } from './imports.ts';
import { type Keyring, takeKeyring } from './keyring.ts';
import { authoredContent, contentOf, putRecord, supply } from './library.ts';
import { keepAsDrafts, reconcile } from './reconciling.ts';
import type { Store } from './store.ts';
import type { Draft, StoredRecord } from './tables.ts';
import type { Writer } from './writer.ts';

export type SavedRecord = Pick<
  StoredRecord,
  'item' | 'communities' | 'withdrawnContent' | 'updated' | 'bases' | 'unproven'
>;

/** What a backup holds. */
export interface Saved {
  keyring: Keyring;
  records: SavedRecord[];
  drafts: Draft[];
  imports?: Imported[];
  /** By SHA-256. */
  files: Map<string, Blob>;
}

/** How many of each the restore added or brought up to date. */
export interface Restored {
  records: number;
  drafts: number;
  files: number;
}

/** Equal for drafts that would be published as the same thing. */
function gist(writer: Writer, draft: Draft): string {
  const { recordId, version, caching, communities } = draft;
  const addresses = addressesBeyond(draft, contentOf(writer.get('records', recordId)) ?? undefined);
  const described = { ...version, metadata: tidyMetadata(version.metadata) };
  return canonical([recordId, caching, communities.toSorted(), addresses, described]);
}

/** It may have been published since the backup, and a later edit may have taken back what it adds. */
function toBeChecked(draft: Draft): Draft {
  return { ...draft, doubts: [...new Set([...(draft.doubts ?? []), 'restored' as const])] };
}

/** A backup never edits what is published: an edit of its own that has diverged becomes a draft. */
function mergeRecord(writer: Writer, saved: SavedRecord): void {
  const { item, withdrawnContent, updated } = saved;
  const ours = writer.get('records', item.id);
  writer.now = updated;
  if (!ours) return putRecord(writer, saved);
  const verdict = judgeItem(ours.item, item);
  const outranked = saved.unproven && ours.item.seal;
  if (verdict === 'conflict') return keepAsDrafts(writer, saved, ours.item);
  if (verdict === 'newer' && !outranked) reconcile(writer, saved);
  // A tombstone that came back from Arc has no description or files. It gets them back,
  // and they stay private.
  const [merged, content] = [writer.get('records', item.id), authoredContent(saved)];
  const bare = merged && !merged.withdrawnContent && content;
  if (merged?.item.withdrawn && (bare || (verdict === 'newer' && withdrawnContent))) {
    putRecord(writer, { ...merged, withdrawnContent: content });
  }
}

/** Adds drafts, and replaces none: they have no revisions to tell which came from which. */
function mergeDrafts(writer: Writer, present: Draft[], saved: Draft[]): number {
  const known = new Set(present.map((draft) => gist(writer, draft)));
  let added = 0;
  for (const draft of saved) {
    const [ours, record] = [writer.get('drafts', draft.id), writer.get('records', draft.recordId)];
    const says = gist(writer, draft);
    if (known.has(says) || (ours && ours.updated >= draft.updated)) continue;
    const content = contentOf(record);
    const asPublished = record && content && gist(writer, draftOf(record, content)) === says;
    const idle = asPublished || (content && isUntouched(rebased(draft, record)));
    if (idle && !(draft.conflict && record?.item.withdrawn)) continue;
    known.add(says);
    const kept = record && !draft.conflict ? toBeChecked(draft) : draft;
    writer.put('drafts', ours ? { ...kept, id: crypto.randomUUID() } : kept);
    added++;
  }
  return added;
}

/** Where both remember a record, the entries and restrictions of both hold. */
function mergeImports(writer: Writer, saved: Imported[]): void {
  const drafted = new Set(writer.all('drafts').map(({ recordId }) => recordId));
  for (const theirs of saved) {
    if (!drafted.has(theirs.id) && !authoredContent(writer.get('records', theirs.id))) continue;
    const ours = writer.get('imports', theirs.id) ?? theirs;
    const entries = new Map([...ours.entries, ...theirs.entries].map((e) => [canonical(e), e]));
    const received = [...new Set([ours, theirs].flatMap((each) => each.received ?? []))];
    writer.put('imports', {
      ...(theirs.entries.length > ours.entries.length ? theirs : ours),
      entries: [...entries.values()],
      embargo: later(ours.embargo, theirs.embargo),
      ...(received.length > 0 && { received }),
    });
  }
}

/** Merges a backup into the store in one transaction, so that a failure leaves no trace. */
export function restore(store: Store, backup: Saved): Promise<Restored> {
  return store.write((writer) => {
    if (!takeKeyring(writer, backup.keyring, 'restored', store)) {
      throw new BackupRefused('other-archivelet');
    }
    const present = writer.all('drafts');
    for (const record of backup.records) mergeRecord(writer, record);
    // They go through the same sieve, so that restoring twice sets nothing aside twice.
    const diverged = writer.all('drafts').filter(({ id }) => !store.drafts.has(id));
    for (const { id } of diverged) writer.remove('drafts', id);
    const drafts = mergeDrafts(writer, present, [...backup.drafts, ...diverged]);
    mergeImports(writer, backup.imports ?? []);
    const wanted = [...backup.files].filter(
      ([sha256]) => !writer.hasFile(sha256) && writer.namersOf(sha256).length > 0,
    );
    for (const [sha256, bytes] of wanted) supply(writer, sha256, bytes);
    const records = writer.changes.rows.records.size;
    tightenCaching(store, writer);
    return { records, drafts, files: wanted.length };
  });
}
