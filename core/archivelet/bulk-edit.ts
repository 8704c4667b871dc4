// Changes one field across drafts and records. It publishes no draft, and touches no file or embargo.
import type { Metadata } from '../metadata/metadata.ts';
import { publishedItem, type Version } from '../record.ts';
import { revise } from '../revision.ts';
import { draftRefusal, recordRefusal, type Refusal } from './bulk-refusals.ts';
import { same } from '../metadata/canonical.ts';
import { currentDraft } from './drafts.ts';
import {
  changedValue,
  type FieldChange,
  type FieldKey,
  tidyValue,
  type Value,
  valueAt,
  withValue,
} from './field-change.ts';
import { putRevision } from './library.ts';
import type { Store } from './store.ts';
import type { Draft } from './tables.ts';
import type { Writer } from './writer.ts';

/** What an edit would do, or has done, by the ids of drafts and records. */
export interface BulkEdit {
  key: FieldKey;
  changed: Map<string, { before: Value; after: Value }>;
  /** Those that need no change. */
  unchanged: Set<string>;
  refused: Map<string, Refusal>;
}

/** The new value for a draft or record, or nothing if it must be left as it now is. */
type Rule = (before: Value, id: string) => Value | undefined;

function plan(store: Store, ids: string[], key: FieldKey, rule: Rule): BulkEdit {
  const edit: BulkEdit = { key, changed: new Map(), unchanged: new Set(), refused: new Map() };
  const judge = (id: string, now: Metadata, check: (to: Metadata) => Refusal | undefined): void => {
    const before = valueAt(now, key);
    const after = rule(before, id);
    if (after === undefined) return void edit.refused.set(id, { reason: 'changed' });
    if (same(before, after)) return void edit.unchanged.add(id);
    const refusal = check(withValue(now, key, after));
    if (refusal) edit.refused.set(id, refusal);
    else edit.changed.set(id, { before, after });
  };
  const chosen = new Set(ids);
  // Drafts come first, since what becomes of a record depends on its drafts.
  const leftOut = new Map<string, Draft[]>();
  for (const stored of store.drafts.values()) {
    if (!chosen.has(stored.id) && !chosen.has(stored.recordId)) continue;
    const draft = currentDraft(store, stored);
    const { id, recordId, version } = draft;
    if (chosen.has(id)) judge(id, version.metadata, (to) => draftRefusal(store, draft, key, to));
    if (chosen.has(id) && !edit.refused.has(id)) continue;
    leftOut.set(recordId, [...(leftOut.get(recordId) ?? []), draft]);
  }
  for (const id of chosen) {
    if (store.drafts.has(id)) continue;
    const record = store.records.get(id);
    if (!record) edit.refused.set(id, { reason: 'gone' });
    else if (record.item.withdrawn) edit.refused.set(id, { reason: 'withdrawn' });
    else {
      const { content } = record.item;
      const drafts = leftOut.get(id) ?? [];
      judge(id, content.metadata, (to) => recordRefusal(store, record, content, drafts, key, to));
    }
  }
  return edit;
}

function carryOut(store: Store, writer: Writer, edit: BulkEdit): BulkEdit {
  const { key, changed, unchanged } = edit;
  const edited = <T extends Version>(version: T, id: string): T => {
    const step = changed.get(id);
    return step ? { ...version, metadata: withValue(version.metadata, key, step.after) } : version;
  };
  for (const id of [...changed.keys(), ...unchanged]) {
    const [stored, record] = [store.drafts.get(id), store.records.get(id)];
    if (stored && (changed.has(id) || changed.has(stored.recordId))) {
      const draft = currentDraft(store, stored);
      writer.put('drafts', {
        ...draft,
        version: edited(draft.version, id),
        // The draft has taken account of its record's change, so that the two do not clash.
        base: draft.base && { ...draft.base, version: edited(draft.base.version, draft.recordId) },
        filled: draft.filled.filter((field) => field !== key),
        updated: writer.now,
      });
    } else if (record && !record.item.withdrawn && changed.has(id)) {
      const { item, communities } = record;
      const next = publishedItem(id, revise(item.lineage), edited(item.content, id));
      // The author has not looked at the rest of the record, so this vouches for none of it.
      putRevision(writer, { item: next, communities }, false);
    }
  }
  return edit;
}

/** What `editInBulk` would do now. */
export function planBulkEdit(store: Store, ids: string[], change: FieldChange): BulkEdit {
  const tidy = { ...change, value: tidyValue(change.key, change.value) };
  return plan(store, ids, change.key, (before) => changedValue(before, tidy));
}

/** In one transaction. Each record that changes is published at once. */
export function editInBulk(store: Store, ids: string[], change: FieldChange): Promise<BulkEdit> {
  return store.write((writer) => carryOut(store, writer, planBulkEdit(store, ids, change)));
}

/** Puts the old values back, except where the field has changed again since. */
export function undoBulkEdit(store: Store, { key, changed }: BulkEdit): Promise<BulkEdit> {
  const back: Rule = (now, id) => {
    const step = changed.get(id);
    return same(now, step?.after) || same(now, step?.before) ? step?.before : undefined;
  };
  return store.write((writer) =>
    carryOut(store, writer, plan(store, [...changed.keys()], key, back)),
  );
}
