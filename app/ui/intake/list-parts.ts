// What the lists of the preview are made of.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Store } from '../../../core/archivelet/store.ts';
import type { Decisions, Held } from '../../../core/intake/inputs.ts';
import { embargoOn, type FileEntry, NO_END, type Version } from '../../../core/record.ts';
import type { Batch } from '../../import/batch.ts';
import type { Part } from '../blocks/part.ts';
import { listHeading } from '../library/citation.ts';
import { longList } from '../library/long-list.ts';
import type { Route } from '../state/navigation.ts';
import { formatDate } from '../wording/formats.ts';
import type { Preview } from './preview.ts';

/** What a list shows, and what its controls do. */
export interface Listing {
  store: Store;
  batch: Batch;
  preview: Preview;
  decide: (list: keyof Omit<Decisions, 'moves'>, keys: string[], on: boolean) => void;
  /** Asks where a file should go. `from` is the key of the work that it is with. */
  move: (file: FileEntry, from?: string) => void;
}

export function section<T>(
  heading: string,
  items: T[],
  row: (item: T) => TemplateResult,
  control?: TemplateResult,
): Part {
  if (items.length === 0) return nothing;
  return html`<section aria-label=${heading}>
    ${listHeading(heading, items.length, control)} ${longList(items, row)}
  </section>`;
}

export function note(text: unknown): Part {
  return text ? html`<p class="small muted">${text}</p>` : nothing;
}

export function placeOf({ bibliographies }: Batch, source: string, at: number): string {
  const { file, places } = bibliographies.find(({ id }) => id === source) ?? {};
  const { path, line } = places?.[at] ?? { line: at };
  const name = [...new Set([file?.name, path])].filter(Boolean).join(' › ');
  return msg(str`${name}, line ${line}`);
}

export function routeOf({ id, draft }: Held): Route {
  return draft ? { view: 'draft', id: draft.id } : { view: 'record', id };
}

export function describeClosure(day: string): string {
  return day === NO_END ? msg('Closed with no end') : msg(str`Closed until ${formatDate(day)}`);
}

export function restrictionNote(day: string): Part {
  if (!day) return nothing;
  const text =
    day === NO_END
      ? msg('Its files stay closed, with no end')
      : msg(str`Its files stay closed until ${formatDate(day)}`);
  return html`<p class="badge caution">${text}</p>`;
}

export function moveButton({ move }: Listing, file: FileEntry, from?: string): TemplateResult {
  return html`<button
    class="quiet compact inline"
    aria-label=${msg(str`Move ${file.name}`)}
    aria-haspopup="dialog"
    data-file=${file.sha256}
    @click=${() => move(file, from)}
  >
    ${msg('Move…')}
  </button>`;
}

/** A line for each file. A lone file with nowhere else to go has no button, nor has one within an entry. */
export function fileLines(
  listing: Listing,
  version: Version,
  from: string,
  attached: FileEntry[] = [],
): Part[] {
  const { store, batch } = listing;
  const hasOthers = batch.bibliographies.length > 0 || store.records.size + store.drafts.size > 1;
  return version.files.map((file) => {
    const isMovable = hasOthers && !attached.some(({ sha256 }) => sha256 === file.sha256);
    const day = embargoOn(file, version);
    return html`<p class="small muted file">
      <span>${msg(str`With ${file.name}`)}</span>
      ${day === version.embargo ? nothing : html`<span class="badge caution">${describeClosure(day)}</span>`}
      ${isMovable ? moveButton(listing, file, from) : nothing}
    </p>`;
  });
}
