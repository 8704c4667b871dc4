import { type Content, newRecordId, RECORD_SCHEMA, type Version } from '../record.ts';
import { withFieldsOf } from './fields.ts';
import type { StagedFile } from './files.ts';
import { withoutFiles } from './imports.ts';
import { supply } from './library.ts';
import { baseOf, rebased } from './rebasing.ts';
import { nearestCaching } from './standard.ts';
import type { Store } from './store.ts';
import type { Draft, StoredRecord } from './tables.ts';

export { baseOf, isUntouched, rebased } from './rebasing.ts';

export function newDraft(version: Version, communities: string[], filled: string[] = []): Draft {
  return {
    schema: RECORD_SCHEMA,
    id: crypto.randomUUID(),
    recordId: newRecordId(),
    version,
    caching: null,
    communities,
    base: null,
    clashes: [],
    newVersion: false,
    closesEarlier: true,
    conflict: false,
    filled,
    updated: Date.now(),
  };
}

/** A draft of a new record. It has a caching mode of its own where the usual one is not allowed. */
export function startDraft(
  { profile, settings, home }: Pick<Store, 'profile' | 'settings' | 'home'>,
  version: Version,
  filled: string[] = [],
): Draft {
  const nearest = nearestCaching(profile, settings.caching) ?? null;
  const draft = newDraft(version, home ? [home.id] : [], filled);
  return { ...draft, caching: nearest === settings.caching ? null : nearest };
}

/** A draft that edits a record, or publishes a withdrawn one again. */
export function draftOf(
  { id, communities }: Pick<StoredRecord, 'id' | 'communities'>,
  content: Content,
): Draft {
  const base = baseOf(content, communities);
  return { ...newDraft(base.version, communities), recordId: id, caching: base.caching, base };
}

/** The draft as its author is to see it. */
export function currentDraft({ records }: Pick<Store, 'records'>, draft: Draft): Draft {
  return rebased(draft, records.get(draft.recordId));
}

/** Whether publishing would replace changes, or undo a withdrawal, that its author may not have seen. */
export function needsDecision(draft: Draft, record: StoredRecord | undefined): boolean {
  if (draft.conflict || record?.item.withdrawn) return true;
  const { clashes, conflict } = rebased(draft, record);
  return conflict || clashes.length > 0;
}

/** Settles one clash of a current draft, for the draft's value or for the record's. */
export function resolved(draft: Draft, path: string, keep: 'draft' | 'record'): Draft {
  const { base } = draft;
  if (!base || !draft.clashes.includes(path)) return draft;
  const clashes = draft.clashes.filter((other) => other !== path);
  return {
    ...draft,
    version: keep === 'record' ? withFieldsOf(draft.version, base.version, [path]) : draft.version,
    // The record's files then stay, as the version before.
    newVersion: draft.newVersion || (path === 'files' && keep === 'draft'),
    clashes,
  };
}

/** Stores drafts together with the bytes of any files that they add. */
export function saveDrafts(store: Store, drafts: Draft[], files: StagedFile[] = []): Promise<void> {
  return store.write((writer) => {
    for (const draft of drafts) writer.put('drafts', { ...draft, updated: writer.now });
    for (const { entry, bytes } of files) supply(writer, entry.sha256, bytes);
  });
}

/** Changes a draft as its author sees it now. One that is published or discarded stays gone. */
export function changeDraft(
  store: Store,
  id: string,
  change: (draft: Draft) => Draft,
  files: StagedFile[] = [],
): Promise<void> {
  return store.write((writer) => {
    const draft = writer.get('drafts', id);
    if (!draft) return;
    const changed = currentDraft(store, change(currentDraft(store, draft)));
    writer.put('drafts', { ...changed, updated: writer.now });
    for (const { entry, bytes } of files) supply(writer, entry.sha256, bytes);
  });
}

export function discardDrafts(store: Store, ids: string[]): Promise<void> {
  return store.write((writer) => {
    const drafts = ids.flatMap((id) => writer.get('drafts', id) ?? []);
    for (const id of ids) writer.remove('drafts', id);
    const drafted = new Set(writer.all('drafts').map(({ recordId }) => recordId));
    for (const { recordId, version } of drafts) {
      const [record, imported] = [writer.get('records', recordId), writer.get('imports', recordId)];
      if (!imported || drafted.has(recordId)) continue;
      if (!record) writer.remove('imports', recordId);
      else {
        // Or a later import would take these for files that the author has removed.
        const unpublished = version.files.filter(({ sha256 }) => !record.hashes.includes(sha256));
        if (unpublished[0]) writer.put('imports', withoutFiles(imported, unpublished));
      }
    }
  });
}
