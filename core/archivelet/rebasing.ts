// How a draft follows the changes of its record.
import { addressesBeyond, withFormerAddresses } from '../former-addresses.ts';
import { type Content, currentVersion, type Version } from '../record.ts';
import { isStricter } from '../vocabulary.ts';
import { same } from '../metadata/canonical.ts';
import { closedLike, imposedOn, later, openedVersion } from './embargo.ts';
import { fieldsOf, mergeCommunities, mergeVersions } from './fields.ts';
import { contentOf } from './library.ts';
import type { Choices, Draft, StoredRecord } from './tables.ts';
import type { Writer } from './writer.ts';

export function baseOf(content: Content, communities: string[]): NonNullable<Draft['base']> {
  const caching = content.inheritsCaching ? null : content.caching;
  const versions = content.earlier.length + 1;
  return { version: currentVersion(content), caching, communities, versions };
}

/** A copy setting never clashes: where both have changed it, the stricter holds. */
function mergeCaching(
  { caching: own, base }: Draft,
  now: Choices,
  content: Content,
): Draft['caching'] {
  if (own === null && !base) return now.caching;
  if (base && now.caching === base.caching) return own;
  if (own === null || own === base?.caching) return now.caching;
  return isStricter(content.caching, own) ? now.caching : own;
}

/** A field in which draft and record have come to agree is no clash, and an equal draft no conflict. */
function settled(draft: Draft, record: StoredRecord): Draft {
  if (!draft.base || (!draft.conflict && draft.clashes.length === 0)) return draft;
  const [ours, theirs] = [fieldsOf(draft.version), fieldsOf(draft.base.version)];
  const clashes = draft.clashes.filter((path) => !same(ours.get(path), theirs.get(path)));
  const agrees = !record.item.withdrawn && isUntouched({ ...draft, conflict: false });
  const conflict = draft.conflict && !agrees;
  const unchanged = conflict === draft.conflict && clashes.length === draft.clashes.length;
  return unchanged ? draft : { ...draft, clashes, conflict };
}

/**
 * The draft with every change that its record has had since, and with what clashes named. A draft
 * that has outlived its record's content becomes a new record, so that no version's address is
 * ever used for other content.
 */
export function rebased(draft: Draft, record: StoredRecord | undefined): Draft {
  if (!record) return draft;
  const content = contentOf(record);
  if (!content) {
    const recordId = `urn:uuid:${draft.id}`;
    return { ...draft, recordId, base: null, clashes: [], newVersion: false, conflict: false };
  }
  const adds = addressesBeyond(draft, content);
  if (adds.length < (draft.formerAddresses?.length ?? 0))
    return rebased(withFormerAddresses(draft, adds), record);
  const now = baseOf(content, record.communities);
  const { base } = draft;
  if (same(base, now)) return settled(draft, record);
  const open = (version: Version): Version => openedVersion(version, record.ended);
  const oneVersion = !draft.newVersion && base?.versions === now.versions;
  const own = open(draft.version);
  const merged = mergeVersions(base ? open(base.version) : undefined, own, now.version, oneVersion);
  // With no base, nobody can tell who lifted an embargo.
  const embargo = base ? merged.version.embargo : later(own.embargo, content.embargo);
  // Where the files clash the draft keeps its own, which must not undo the closing of one.
  const imposed = imposedOn(content.files, base?.version.files ?? []);
  const version = { ...closedLike(merged.version, imposed), embargo };
  const clashes = [...new Set([...draft.clashes, ...merged.clashes])];
  const placed = base
    ? mergeCommunities(base.communities, draft.communities, now.communities)
    : now.communities;
  // The record has left every community that the draft names, and only the author may bring it back.
  const isStranded = placed.length === 0;
  const communities = isStranded ? draft.communities : placed;
  const conflict = draft.conflict || isStranded;
  const caching = mergeCaching(draft, now, content);
  return settled({ ...draft, version, caching, communities, base: now, clashes, conflict }, record);
}

/** An edit that was opened and changed nothing is no draft: no list, count or backup has it. */
export function isUntouched(draft: Draft): boolean {
  const { base, conflict, version, caching, communities, formerAddresses = [] } = draft;
  if (!base || conflict || formerAddresses.length > 0) return false;
  return same([version, caching, communities], [base.version, base.caching, base.communities]);
}

/** Stores as untouched every draft that its record now agrees with, so that none is listed in vain. */
export function settleDrafts(writer: Writer): void {
  const { records } = writer.changes.rows;
  for (const draft of records.size > 0 ? writer.all('drafts') : []) {
    const current = rebased(draft, records.get(draft.recordId));
    if (current !== draft && isUntouched(current)) writer.put('drafts', current);
  }
}
