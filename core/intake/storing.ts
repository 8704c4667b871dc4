import { same } from '../metadata/canonical.ts';
import { currentDraft, needsDecision } from '../archivelet/drafts.ts';
import { later, withVersions } from '../archivelet/embargo.ts';
import { authoredContent, putRecord, putRevision, supply } from '../archivelet/library.ts';
import { isRedirected, publisherIn } from '../archivelet/publishing.ts';
import type { Store } from '../archivelet/store.ts';
import type { Draft } from '../archivelet/tables.ts';
import type { Writer } from '../archivelet/writer.ts';
import { revise } from '../revision.ts';
import { closed, type Closing, type Restrictions } from './closing.ts';
import { digestsOf } from './description.ts';
import { draftOfFile, draftOfOutcome } from './drafting.ts';
import type { Held } from './inputs.ts';
import type { Plan } from './matching.ts';
import { altersWork, type Outcome } from './outcome.ts';
import { isFromFile } from './works.ts';

/** Another tab or device has changed a work since the plan was made. */
export class LibraryChanged extends Error {}

export interface StoringOptions {
  publishing: boolean;
  /** The bytes of the added files, by SHA-256. */
  bytes: ReadonlyMap<string, Blob>;
  /** Orders all parts of one import as one. */
  began?: number;
  /** Whether the author is about to see the draft of a file, which then needs no doubts. */
  seen?: boolean;
  /** Whether a draft that the library had must be looked at before it is published. */
  waits?: (draft: Draft) => boolean;
}

export interface Stored {
  published: number;
  /** The ids of what is now a draft. */
  drafts: string[];
}

function heldOf({ held, replaces, gained }: Outcome): Held[] {
  return [held, ...replaces, ...gained.map(({ holder }) => holder?.held)].flatMap((h) => h ?? []);
}

/**
 * The plan in parts that can each be stored alone. The first has all that touches the library, so
 * that no file is lost between two records and none stays open after a failure.
 */
export function partsOf(plan: Plan, size: number): Plan[] {
  const touching = plan.outcomes.filter((outcome) => heldOf(outcome).length > 0);
  const fresh = plan.outcomes.filter((outcome) => heldOf(outcome).length === 0);
  const parts = [{ ...plan, outcomes: touching }];
  for (let start = 0; start < fresh.length; start += size) {
    parts.push({ ...plan, loose: [], closings: [], outcomes: fresh.slice(start, start + size) });
  }
  return parts;
}

/** An edit that the author has begun is theirs to publish. */
export function staysDraft({ held }: Outcome, draft: Draft): boolean {
  if (draft.doubts?.length || needsDecision(draft, held?.record)) return true;
  return held?.record !== undefined && held.draft !== undefined;
}

function checkUnchanged(store: Store, writer: Writer, { id, record, draft }: Held): void {
  const now = writer.get('records', id);
  const stored = draft && writer.get('drafts', draft.id);
  const sameDraft = same(stored && currentDraft(store, stored).version, draft?.version);
  if (!sameDraft || now?.item.lineage.revision !== record?.item.lineage.revision) {
    throw new LibraryChanged();
  }
}

function close(writer: Writer, { held, until }: Closing, restrictions: Restrictions): void {
  const { imported } = held;
  if (imported && isFromFile(held) && held.version.embargo === '') {
    writer.put('imports', { ...imported, embargo: later(imported.embargo, until) });
  }
  const record = writer.get('records', held.id);
  const before = authoredContent(record);
  const content = before && withVersions(before, (version) => closed(version, restrictions));
  if (!record || !content || same(content, before)) return;
  const { item, communities } = record;
  if (item.withdrawn) return putRecord(writer, { ...record, withdrawnContent: content });
  const next = { ...item, lineage: revise(item.lineage), content };
  putRevision(writer, { item: next, communities }, false);
}

/** Stores a plan in one transaction. Files are closed at once, whether or not it is `publishing`. */
export function storePlan(store: Store, plan: Plan, options: StoringOptions): Promise<Stored> {
  const { outcomes, loose, closings, restrictions } = plan;
  return store.write((writer) => {
    writer.now = options.began ?? writer.now;
    const touched = [...outcomes.flatMap(heldOf), ...closings.map(({ held }) => held)];
    for (const held of touched) checkUnchanged(store, writer, held);
    for (const closing of closings) close(writer, closing, restrictions);
    for (const draft of closings.length > 0 ? writer.all('drafts') : []) {
      const version = closed(draft.version, restrictions);
      if (version !== draft.version) writer.put('drafts', { ...draft, version });
    }

    const stored: Stored = { published: 0, drafts: [] };
    const publish = publisherIn(store, writer);
    const keep = (draft: Draft, waits: boolean): void => {
      const isReady = options.publishing && !waits && !isRedirected(store, draft);
      if (isReady && publish(draft).length === 0) stored.published++;
      else {
        writer.put('drafts', { ...draft, updated: writer.now });
        stored.drafts.push(draft.id);
      }
      for (const { sha256 } of draft.version.files) {
        const bytes = options.bytes.get(sha256);
        if (bytes) supply(writer, sha256, bytes);
      }
    };
    for (const outcome of outcomes) {
      const { held, imported, version } = outcome;
      if (held && !altersWork(outcome)) {
        const row = { ...imported, id: held.id };
        if (!same(row, held.imported)) writer.put('imports', row);
        continue;
      }
      const draft = draftOfOutcome(store, outcome, writer.get('records', outcome.key));
      const filled = held ? imported.filled : digestsOf(version.metadata);
      writer.put('imports', { ...imported, id: draft.recordId, filled });
      for (const { id, draft: unpublished } of outcome.replaces) {
        if (!unpublished) continue;
        writer.remove('drafts', unpublished.id);
        writer.remove('imports', id);
      }
      const waits = held?.draft !== undefined && options.waits?.(draft) === true;
      keep(draft, waits || staysDraft(outcome, draft));
    }
    for (const move of loose) {
      const { draft, imported } = draftOfFile(store, move, restrictions);
      writer.put('imports', imported);
      keep(options.seen ? { ...draft, doubts: [] } : draft, Boolean(draft.doubts?.length));
    }
    return stored;
  });
}
