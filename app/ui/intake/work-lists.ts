// The lists of works: what is added, changed, closed, and there already.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { problemsOfDraft } from '../../../core/archivelet/publishing.ts';
import { type Draft, isHidden } from '../../../core/archivelet/tables.ts';
import { closed } from '../../../core/intake/closing.ts';
import { draftOfFile, draftOfOutcome } from '../../../core/intake/drafting.ts';
import type { Move } from '../../../core/intake/moves.ts';
import type { Outcome } from '../../../core/intake/outcome.ts';
import { staysDraft } from '../../../core/intake/storing.ts';
import { citation } from '../library/citation.ts';
import { hrefOf } from '../state/navigation.ts';
import { describeDoubts } from '../wording/doubts.ts';
import { formatList } from '../wording/formats.ts';
import { labelOf } from '../wording/problems.ts';
import { titleOf } from '../wording/vocabulary.ts';
import { changeNotes, replacementNotes } from './change-notes.ts';
import {
  fileLines,
  type Listing,
  note,
  placeOf,
  restrictionNote,
  routeOf,
  section,
} from './list-parts.ts';
import type { Part } from '../blocks/part.ts';
import type { Duplicate } from './preview.ts';

interface Row {
  draft: Draft;
  outcome?: Outcome;
  notes?: unknown;
}

function workRow(listing: Listing, { draft, outcome, notes }: Row): TemplateResult {
  const { store } = listing;
  const { id, version, recordId } = draft;
  const paths = problemsOfDraft(store, draft).map(({ path }) => path);
  const fields = [...new Set(paths.flatMap((path) => labelOf(path, store.profile) ?? []))];
  const doubts = describeDoubts(draft);
  let waits = outcome && staysDraft(outcome, draft) ? msg('Joins your unpublished edit') : '';
  if (doubts) waits = msg('Stays a draft until you have opened it');
  if (paths.length > 0) waits = msg('Stays a draft until it is corrected');
  if (draft.doubts?.some(isHidden)) waits = msg('Stays a draft unless you publish it on its own');
  const held = outcome?.held;
  return citation({
    metadata: version.metadata,
    route: held ? routeOf(held) : store.drafts.has(id) ? { view: 'draft', id } : undefined,
    below: [
      fileLines(listing, version, outcome?.key ?? recordId, outcome?.attached),
      restrictionNote(version.embargo),
      note(fields.length > 0 && msg(str`To correct: ${formatList(fields)}`)),
      note(doubts),
      notes,
    ],
    aside: waits ? html`<span class="badge caution">${waits}</span>` : nothing,
  });
}

function rivalNote(move: Move | undefined): Part {
  if (!move?.rivals.length) return nothing;
  return note(msg('It is not certain which entry this file belongs to. Move it to the right one.'));
}

export function draftList(listing: Listing, drafts: Draft[]): Part {
  const { store, batch, preview } = listing;
  const { loose, unsure, restrictions } = preview.plan;
  const heading =
    batch.bibliographies.length > 0
      ? msg('Drafts of files that match no entry')
      : msg('New drafts');
  return section<Draft | Move>(heading, [...drafts, ...loose], (item) => {
    if (!('version' in item)) {
      return workRow(listing, { draft: draftOfFile(store, item, restrictions).draft });
    }
    const notes = rivalNote(unsure.find(({ holder }) => holder?.held?.id === item.recordId));
    return workRow(listing, {
      draft: { ...item, version: closed(item.version, restrictions) },
      notes,
    });
  });
}

export function entryList(listing: Listing): Part {
  return section(msg('New entries'), listing.preview.additions, (outcome) => {
    const draft = draftOfOutcome(listing.store, outcome);
    // A draft that its file made a moment ago does not yet say what this row does.
    const row = { draft: { ...draft, id: '' }, outcome: { ...outcome, held: undefined } };
    return workRow(listing, { ...row, notes: replacementNotes(outcome) });
  });
}

export function changeList(listing: Listing): Part {
  return section(msg('Changes to your library'), listing.preview.changes, (outcome) => {
    const draft = draftOfOutcome(listing.store, outcome);
    return workRow(listing, { draft, outcome, notes: changeNotes(listing, outcome) });
  });
}

function duplicateRow({ batch, decide }: Listing, { entry, outcome }: Duplicate): TemplateResult {
  const { held, entries, awaited, imported } = outcome;
  const [first = entry] = entries;
  const wanted = batch.decisions.apart.has(entry.key);
  const id = `duplicate-${entry.key}`;
  let same: unknown = msg(str`The same as ${placeOf(batch, first.source, first.line)}`);
  if (wanted) same = msg('Added as a new record');
  else if (held && first === entry) {
    const text =
      held.standing === 'withdrawn'
        ? msg('Withdrawn, and stays so')
        : msg('Already in your library');
    same = html`<a href=${hrefOf(routeOf(held))} title=${titleOf(held.version.metadata)}
      >${text}</a
    >`;
  }
  const below = [
    note(html`${placeOf(batch, entry.source, entry.line)} · ${same}`),
    note(awaited.length > 0 && msg(str`Takes ${formatList(awaited)} when you add it later.`)),
    restrictionNote(entry.embargo && imported.embargo),
  ];
  const aside = html`<label class="row">
    <input
      type="checkbox"
      aria-describedby=${id}
      .checked=${live(wanted)}
      @change=${() => decide('apart', [entry.key], !wanted)}
    />
    ${msg('Add anyway')}
  </label>`;
  return citation({ metadata: entry.metadata, id, below, aside });
}

export function duplicateList(listing: Listing): Part {
  const { batch, preview, decide } = listing;
  const keys = preview.duplicates.map(({ entry }) => entry.key);
  const all = keys.every((key) => batch.decisions.apart.has(key));
  const control = html`<button class="quiet compact" @click=${() => decide('apart', keys, !all)}>
    ${all ? msg('Leave them out') : msg('Add them all the same')}
  </button>`;
  return section(msg('Duplicates'), preview.duplicates, (d) => duplicateRow(listing, d), control);
}
