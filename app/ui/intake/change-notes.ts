// What an import does to a record or draft that the library has.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { altersWork, type Outcome } from '../../../core/intake/outcome.ts';
import { inWords } from '../../../core/metadata/in-words.ts';
import type { Metadata, MetadataField } from '../../../core/metadata/metadata.ts';
import type { FileEntry } from '../../../core/record.ts';
import { formatList } from '../wording/formats.ts';
import { fieldOf, labelOf } from '../wording/problems.ts';
import { translated } from '../wording/translate.ts';
import { titleOf } from '../wording/vocabulary.ts';
import { type Listing, note } from './list-parts.ts';
import type { Part } from '../blocks/part.ts';

function valueAt(metadata: Metadata, path: string): string {
  const [field = '', own] = fieldOf(path).split('.');
  return own
    ? (metadata.extra?.[own] ?? '')
    : inWords(metadata, field as MetadataField, translated);
}

function differences({ store }: Listing, { held, fields, version }: Outcome): Part {
  if (!held || fields.length === 0) return nothing;
  const label = (path: string): string => labelOf(path, store.profile) ?? path;
  const row = (path: string): TemplateResult => {
    const [before, after] = [held.version, version].map(({ metadata }) => valueAt(metadata, path));
    return html`<dt class="muted">${label(path)}</dt>
      <dd dir="auto">
        ${before ? html`<del class="muted">${before}</del>` : nothing}
        ${after ? html`<ins>${after}</ins>` : nothing}
      </dd>`;
  };
  return html`<details class="small">
    <summary>${msg(str`From the entry: ${formatList(fields.map(label))}`)}</summary>
    <dl class="differences">${fields.map(row)}</dl>
  </details>`;
}

/** The published records that lose their file to this one. A draft that goes needs no mention. */
export function replacementNotes({ replaces }: Outcome): Part[] {
  return replaces.map(({ record, version }) => {
    const title = titleOf(version.metadata);
    const text = msg(
      str`Publishing this withdraws “${title}”, which was made from one of its files.`,
    );
    return record ? html`<p class="badge caution">${text}</p>` : nothing;
  });
}

export function changeNotes(listing: Listing, outcome: Outcome): unknown[] {
  const { held, key, entries, fields, addresses, lost } = outcome;
  const gained = [...outcome.gained, ...outcome.attached.map((entry) => ({ entry }))];
  const { decide } = listing;
  const names = (moves: { entry: FileEntry }[]): string =>
    formatList(moves.map(({ entry }) => entry.name));
  let standing = held?.record ? msg('This published record changes.') : msg('This draft changes.');
  if (!altersWork(outcome)) standing = msg('It stays as it is.');
  const summary = [
    standing,
    gained.length > 0 ? msg(str`It gains ${names(gained)}.`) : '',
    addresses.length > 0 ? msg('It gains the addresses that it had in its former repository.') : '',
    lost.length > 0 ? msg(str`It loses ${names(lost)}.`) : '',
  ];
  const isKept = listing.batch.decisions.kept.has(key);
  const keep = html`<button
    class="quiet compact inline"
    @click=${() => decide('kept', [key], !isKept)}
  >
    ${isKept ? msg('Take the entry’s description') : msg('Keep its description')}
  </button>`;
  const apart = html`<button
    class="quiet compact inline"
    @click=${() => decide('apart', [entries[0]?.key ?? ''], true)}
  >
    ${msg('The entry is another work')}
  </button>`;
  return [
    note(summary.join(' ')),
    replacementNotes(outcome),
    differences(listing, outcome),
    entries.length > 0
      ? html`<p class="file">${fields.length > 0 || isKept ? keep : nothing} ${apart}</p>`
      : nothing,
  ];
}
