import { withFormerAddresses } from '../former-addresses.ts';
import { isBlank } from '../metadata/metadata.ts';
import { tidyMetadata } from '../metadata/tidy.ts';
import { accessBreaches, type Problem, problemsOf } from '../profile-problems.ts';
import {
  type Content,
  publishedItem,
  tombstone,
  typeOf,
  type Version,
  versionsOf,
} from '../record.ts';
import { revise } from '../revision.ts';
import { formatDay } from '../time.ts';
import type { Caching } from '../vocabulary.ts';
import { canonical, same } from '../metadata/canonical.ts';
import { withCitation } from './citation.ts';
import { isUntouched, needsDecision, rebased } from './drafts.ts';
import {
  closedLike,
  closingEarlier,
  imposesEmbargo,
  openingEarlier,
  puttingOffEarlier,
} from './embargo.ts';
import { valueAt } from './field-change.ts';
import { holdingEarlier, withoutIdleHolding } from './holding.ts';
import { authoredContent, putRecord, putRevision } from './library.ts';
import { publicationOf } from './publications.ts';
import type { Store } from './store.ts';
import { type Draft, keyIn, type StoredRecord } from './tables.ts';
import { unaskedIn } from './unasked.ts';
import type { Writer } from './writer.ts';

/**
 * Whether publishing keeps the record's current version. It does so unasked where the files clash,
 * and the draft would otherwise drop some that its author never saw.
 */
export function addsVersion(draft: Draft, record: StoredRecord | undefined): boolean {
  const current = authoredContent(record);
  if (!current) return false;
  const { version, newVersion, clashes } = rebased(draft, record);
  const kept = new Set(version.files.map(({ sha256 }) => sha256));
  const drops = current.files.some(({ sha256 }) => !kept.has(sha256));
  return newVersion || (drops && clashes.includes('files'));
}

/**
 * An embargo that its communities have ended is blank in a draft. If this device finds its day still
 * to come, the revision keeps it, so that their clocks open nothing where it is published later.
 */
function withDaysToCome(version: Version, record: StoredRecord | undefined): Version {
  const authored = authoredContent(record);
  const today = formatDay(Date.now() / 1000);
  const endedEarly = (day = ''): boolean => day > today && record?.ended.includes(day) === true;
  if (!authored) return version;
  const embargo = version.embargo || (endedEarly(authored.embargo) ? authored.embargo : '');
  const files = authored.files.filter((file) => endedEarly(file.embargo));
  return { ...closedLike(version, files), embargo };
}

/** What a rebased draft would make of its record. */
function contentFrom(draft: Draft, record: StoredRecord | undefined, caching: Caching): Content {
  const current = authoredContent(record);
  const versions = current ? versionsOf(current) : [];
  const described: Content = {
    ...withDaysToCome(draft.version, record),
    metadata: tidyMetadata(draft.version.metadata),
    earlier: addsVersion(draft, record) ? versions : versions.slice(0, -1),
    caching: draft.caching ?? caching,
    inheritsCaching: draft.caching === null,
  };
  const addresses = [current, draft].flatMap((each) => each?.formerAddresses ?? []);
  const edited = withFormerAddresses(described, addresses);
  const content = current ? openingEarlier(edited, current) : edited;
  // An edit that leaves the embargoes alone must not undo an earlier choice to leave a version open.
  const imposes = draft.newVersion || imposesEmbargo(draft.version, draft.base?.version);
  const closed =
    draft.closesEarlier && imposes
      ? closingEarlier(puttingOffEarlier(content, draft.base?.version.embargo))
      : content;
  return withoutIdleHolding(holdingEarlier(closed, versions, record?.ended));
}

/** The communities of a draft that the author is in, or else the one at home. */
export function targetsOf(store: Store, { communities }: Pick<Draft, 'communities'>): string[] {
  const joined = store.memberships.map(({ id }) => id);
  const targets = joined.filter((id) => communities.includes(id));
  return targets.length > 0 ? targets : joined.slice(0, 1);
}

/** Whether its author has left every community that a draft names, so that it would go to another. */
export function isRedirected(store: Store, { communities }: Pick<Draft, 'communities'>): boolean {
  return communities.length > 0 && communities.every((id) => store.membership(id)?.left);
}

/** One community's profile must not keep a paper from another, so all have to object. */
export function problemsIn(targets: string[], judge: (community: string) => Problem[]): Problem[] {
  const verdicts = targets.map(judge);
  return verdicts.every((problems) => problems.length > 0) ? (verdicts[0] ?? []) : [];
}

function describedIn(content: Content): unknown[] {
  return versionsOf(content).map(({ metadata, files }) => [
    metadata,
    files.map(({ embargo: _day, heldBy: _holder, ...file }) => file),
  ]);
}

/**
 * What one community would object to in a record's new content. Like Arc, it judges no description
 * again that has passed there, so a tighter profile keeps nobody from closing a file.
 */
export function objectionsOf(
  store: Store,
  community: string,
  id: string,
  content: Content,
): Problem[] {
  const profile = store.profileOf(community);
  const record = store.records.get(id);
  const receipt = store.receiptsIn(community).get(id);
  const passed =
    record?.item.withdrawn === false &&
    record.communities.includes(community) &&
    receipt !== undefined &&
    receipt.hold?.kind !== 'invalid' &&
    record.item.content;
  return passed && same(describedIn(passed), describedIn(content))
    ? [...problemsOf(content), ...accessBreaches(content, [passed], profile)]
    : problemsOf(content, profile);
}

/** What stops a draft from being published, the limit on records apart. */
export function problemsOfDraft(store: Store, stored: Draft): Problem[] {
  const draft = rebased(stored, store.records.get(stored.recordId));
  const content = contentFrom(draft, store.records.get(draft.recordId), store.settings.caching);
  return problemsIn(targetsOf(store, draft), (id) =>
    objectionsOf(store, id, draft.recordId, content),
  );
}

/** A record stays if it has been changed meanwhile, or if the draft no longer has its files. */
function withdrawReplaced(writer: Writer, { replaces = [], version }: Draft): void {
  const taken = new Set(version.files.map(({ sha256 }) => sha256));
  for (const { id, description } of replaces) {
    const record = writer.get('records', id);
    if (!record || record.item.withdrawn) continue;
    if (canonical(record.item.content.metadata) !== description) continue;
    if (!record.hashes.every((hash) => taken.has(hash))) continue;
    const item = tombstone(id, revise(record.item.lineage), typeOf(record.item));
    putRevision(writer, { item, communities: record.communities }, true);
    writer.remove('imports', id);
  }
}

/**
 * Gives a function that publishes one draft after another in this transaction, and returns what
 * stops each. Arc stores no record past `maxRecords`, and would not say so.
 */
export function publisherIn(store: Store, writer: Writer): (draft: Draft) => Problem[] {
  const added = new Map<string, number>();
  return (stored) => {
    const draft = rebased(stored, writer.get('records', stored.recordId));
    const before = writer.get('records', draft.recordId);
    const content = contentFrom(draft, before, writer.settings.caching);
    const targets = targetsOf(store, draft);
    const isNewIn = (id: string): boolean => !before?.communities.includes(id);
    const problems = problemsIn(targets, (id) => {
      const profile = store.profileOf(id);
      const full = store.publicationsIn(id).size + (added.get(id) ?? 0) >= profile.maxRecords;
      if (!full || !isNewIn(id)) return objectionsOf(store, id, draft.recordId, content);
      return [{ path: 'records', kind: 'too-long', limit: profile.maxRecords }];
    });
    if (problems.length > 0) return problems;
    for (const id of targets.filter(isNewIn)) added.set(id, (added.get(id) ?? 0) + 1);
    const item = publishedItem(draft.recordId, revise(before?.item.lineage), content);
    // A record that is only in communities which this device does not know stays only there.
    const elsewhere = draft.communities.some((id) => !store.membership(id));
    const communities = elsewhere ? draft.communities : [...draft.communities, ...targets];
    putRevision(writer, { item, communities }, true);
    writer.remove('drafts', draft.id);
    withdrawReplaced(writer, draft);
    return [];
  };
}

/** Whether a community has come to ask for a field that it was not sent. A new revision sends it. */
export function hasMoreToSend(store: Store, { id, item, communities }: StoredRecord): boolean {
  if (item.withdrawn) return false;
  const { metadata } = item.content;
  return communities.some((community) => {
    const { unsent = [] } = store.publicationsIn(community).get(id) ?? {};
    const unasked = unaskedIn(metadata, store.profileOf(community));
    return unsent.some((key) => !unasked.includes(key) && !isBlank(valueAt(metadata, key)));
  });
}

/** A revision made of it would only overrule, unseen, what a community or another device has done. */
function changesNothing(store: Store, draft: Draft, record: StoredRecord | undefined): boolean {
  if (!record || record.item.withdrawn || record.unproven || draft.newVersion) return false;
  return isUntouched(rebased(draft, record)) && !hasMoreToSend(store, record);
}

/**
 * Publishes stored drafts in one transaction. Returns the problems of those that could not be
 * published, by draft id; they stay drafts. In `bulk`, so does one that its author has to look at.
 */
export function publish(
  store: Store,
  draftIds: string[],
  { bulk = false } = {},
): Promise<Map<string, Problem[]>> {
  return store.write((writer) => {
    const publishOne = publisherIn(store, writer);
    const refused = new Map<string, Problem[]>();
    for (const draft of draftIds.flatMap((id) => writer.get('drafts', id) ?? [])) {
      if (bulk && isUntouched(draft)) continue;
      const record = writer.get('records', draft.recordId);
      if (changesNothing(store, draft, record) && problemsOfDraft(store, draft).length === 0) {
        writer.remove('drafts', draft.id);
        // Arc then tries again any copy that has failed, for which an author may have come here.
        for (const id of targetsOf(store, draft)) writer.announce(id);
        continue;
      }
      const waits = needsDecision(draft, record) || isRedirected(store, rebased(draft, record));
      const held = bulk && (waits || Boolean(draft.doubts?.length));
      const problems = held ? [] : publishOne(draft);
      if (held || problems.length > 0) refused.set(draft.id, problems);
    }
    return refused;
  });
}

function recordsIn(writer: Writer, ids: string[]): StoredRecord[] {
  return [...new Set(ids)].flatMap((id) => writer.get('records', id) ?? []);
}

/** An untouched edit would only keep the record's files alive. */
function dropUntouched(writer: Writer, ids: string[]): void {
  const gone = new Set(ids);
  for (const draft of writer.all('drafts')) {
    if (gone.has(draft.recordId) && isUntouched(draft)) writer.remove('drafts', draft.id);
  }
}

export function withdrawIn(writer: Writer, { id, item, communities }: StoredRecord): void {
  if (item.withdrawn) return;
  const gone = tombstone(id, revise(item.lineage), typeOf(item));
  putRevision(writer, { item: gone, communities, withdrawnContent: item.content }, true);
}

/** Withdraws records from every community that has them. */
export function withdraw(store: Store, ids: string[]): Promise<void> {
  return store.write((writer) => {
    for (const record of recordsIn(writer, ids)) withdrawIn(writer, record);
    dropUntouched(writer, ids);
  });
}

/** Leaves a withdrawn record's citation on its page in the portal, or takes it away. */
export function setCited(store: Store, id: string, cited: boolean): Promise<void> {
  return store.write((writer) => {
    const record = writer.get('records', id);
    if (!record?.item.withdrawn || Boolean(record.item.cited) === cited) return;
    putRevision(writer, { ...record, item: withCitation(record.item, cited) }, false);
  });
}

/** What a community had when it was left stays here, for a return. Its tombstone is enough for that. */
function forgetInLeft(writer: Writer, record: StoredRecord): void {
  for (const { id: community } of writer.all('memberships').filter(({ left }) => left)) {
    const key = keyIn(community, record.id);
    const before = writer.get('publications', key);
    const after = before?.item.withdrawn === false && publicationOf(record, community, before);
    if (!after) continue;
    writer.offer(after);
    writer.remove('receipts', key);
  }
}

/** Frees the description and files of withdrawn records. Their tombstones stay. */
export function forget(store: Store, ids: string[]): Promise<void> {
  return store.write((writer) => {
    const forgotten = recordsIn(writer, ids).filter(({ withdrawnContent }) => withdrawnContent);
    for (const record of forgotten) putRecord(writer, { ...record, withdrawnContent: null });
    for (const record of forgotten) {
      writer.remove('imports', record.id);
      forgetInLeft(writer, record);
    }
    dropUntouched(
      writer,
      forgotten.map(({ id }) => id),
    );
  });
}
