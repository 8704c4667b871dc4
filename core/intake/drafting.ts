// The drafts that a plan comes to.
import { canonical } from '../metadata/canonical.ts';
import { currentDraft, draftOf, startDraft } from '../archivelet/drafts.ts';
import { withOwnEmbargo } from '../archivelet/embargo.ts';
import type { Imported } from '../archivelet/imports.ts';
import { contentOf } from '../archivelet/library.ts';
import type { Store } from '../archivelet/store.ts';
import { type Doubt, type Draft, isHidden, type StoredRecord } from '../archivelet/tables.ts';
import { withFormerAddresses } from '../former-addresses.ts';
import { closed, type Restrictions } from './closing.ts';
import { digestsOf } from './description.ts';
import { doubtsOf, firstDraft } from './first-draft.ts';
import type { Move } from './moves.ts';
import type { Outcome } from './outcome.ts';

function flawsOf(doubts: Doubt[] = []): Doubt[] {
  return doubts.filter((doubt) => doubt === 'empty' || doubt === 'unreadable');
}

/** The duty to withdraw the record that was made from a file goes with the file. */
function replacedWith({ records }: Store, { holder, entry }: Move): NonNullable<Draft['replaces']> {
  const { replaces = [] } = holder?.held?.draft ?? {};
  return replaces.filter(({ id }) => records.get(id)?.hashes.includes(entry.sha256));
}

/** `record` is the outcome's as it is now, which may be with files that were closed a moment ago. */
export function draftOfOutcome(
  store: Store,
  { held, entries, version, fields, gained, addresses, hidden, replaces }: Outcome,
  record: StoredRecord | undefined = held?.record,
): Draft {
  const content = contentOf(record);
  const records = new Map(record && [[record.id, record]]);
  const before = held?.draft
    ? currentDraft({ records }, held.draft)
    : record && content
      ? draftOf(record, content)
      : startDraft(store, version);
  const doubts = new Set([
    ...(hidden ? [hidden] : (before.doubts ?? []).filter(isHidden)),
    ...(entries.length > 0 && fields.length > 0 ? flawsOf(before.doubts) : (before.doubts ?? [])),
    ...gained.flatMap(({ added, holder }) => added?.flaw ?? flawsOf(holder?.held?.draft?.doubts)),
  ]);
  const published = replaces.flatMap(({ id, record: its, version: { metadata } }) =>
    its ? [{ id, description: canonical(metadata) }] : [],
  );
  published.push(...gained.flatMap((move) => replacedWith(store, move)));
  return {
    ...withFormerAddresses(before, [...(before.formerAddresses ?? []), ...addresses]),
    version,
    doubts: [...doubts],
    filled: before.filled.filter((field) => !fields.includes(`metadata.${field}`)),
    ...(published.length > 0 && { replaces: [...(before.replaces ?? []), ...published] }),
  };
}

/** A record of its own for a file, with what to remember of it. */
export function draftOfFile(
  store: Store,
  move: Move,
  restrictions: Restrictions,
): { draft: Draft; imported: Imported } {
  const { entry, added, clues, chosen } = move;
  const file = { stated: {}, ...added, entry: withOwnEmbargo(entry, '') };
  const first = firstDraft(store, file);
  const version = closed(first.version, restrictions);
  const doubts = doubtsOf(file, store.profile, version.metadata.type);
  const imported = {
    id: first.recordId,
    entries: [],
    embargo: version.embargo,
    filled: digestsOf(version.metadata),
    files: chosen ? {} : { [entry.sha256]: clues },
  };
  const replaces = replacedWith(store, move);
  return { draft: { ...first, version, doubts, ...(replaces[0] && { replaces }) }, imported };
}
