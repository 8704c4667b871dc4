import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { lastCopiesAtStake } from '../../../core/archivelet/copies.ts';
import type { Safety } from '../../../core/archivelet/safety.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import { COPY_FAULTS } from '../../../core/tunnel/receipts.ts';
import type { Part } from '../blocks/part.ts';
import { hrefOf } from '../state/navigation.ts';
import { formatCount } from '../wording/formats.ts';
import { copyFaults } from '../wording/vocabulary.ts';
import { copyProgress } from './copy-progress.ts';

/** Each record's own view lists all its files. */
const FILES_SHOWN = 3;

export function note(text: string | undefined): Part {
  return text ? html`<p class="note">${text}</p>` : nothing;
}

function linkNote(href: string, text: string): Part {
  return html`<p class="note"><a href=${href}>${text}</a></p>`;
}

function andMore(total: number): Part {
  const rest = total - FILES_SHOWN;
  return note(rest > 0 ? msg(str`Further files: ${formatCount(rest)}`) : undefined);
}

function onlyHere(count: number): Part {
  if (count === 0) return nothing;
  return note(
    count === 1
      ? msg('1 file exists only in this browser.')
      : msg(str`${formatCount(count)} files exist only in this browser.`),
  );
}

function pending(count: number): Part {
  if (count === 0) return nothing;
  return note(
    count === 1
      ? msg('1 change has yet to reach the portal.')
      : msg(str`${formatCount(count)} changes have yet to reach the portal.`),
  );
}

function copying(files: Safety['copying']): TemplateResult {
  return html`${files.slice(0, FILES_SHOWN).map(
    ({ file, received }) =>
      html`<div class="note">
        <p class="name">${file.name}</p>
        ${copyProgress(file, received)}
      </div>`,
  )}
  ${andMore(files.length)}`;
}

function faults(all: Safety['faults']): Part[] {
  return COPY_FAULTS.map((kind) => {
    const files = all.filter(({ fault }) => fault === kind);
    if (files.length === 0) return nothing;
    return html`${files.slice(0, FILES_SHOWN).map(
      ({ record, file }) =>
        html`<p class="note name">
          <a href=${hrefOf({ view: 'record', id: record.id })}>${file.name}</a>
        </p>`,
    )}
    ${andMore(files.length)} ${note(copyFaults()[kind])}`;
  });
}

function returning(store: Store, count: number): Part[] {
  if (count === 0) return [];
  const holdsUp = store.memberships.some(({ id }) => lastCopiesAtStake(store, id).size > 0);
  const why = msg('Your changes wait, since one would delete the last copy of such a file.');
  return [
    note(msg(str`Files still to come back from the portal: ${formatCount(count)}.`)),
    holdsUp ? note(why) : nothing,
  ];
}

function conflicts({ drafts }: Store, count: number): Part {
  const first = count > 0 && [...drafts.values()].find(({ conflict }) => conflict);
  if (!first) return nothing;
  const text = msg(str`Edits that readers do not get: ${formatCount(count)}`);
  return linkNote(hrefOf({ view: 'draft', id: first.id }), text);
}

function foreign(store: Store, count: number): Part {
  if (count === 0) return nothing;
  const all = store.memberships.flatMap(({ id }) => [...store.publicationsIn(id).values()]);
  const id = all.find((publication) => publication.foreign)?.item.id ?? '';
  const text = msg(str`Records that a portal has changed without you: ${formatCount(count)}`);
  return linkNote(hrefOf({ view: 'record', id }), text);
}

/** Whether a key or backup has come here, and none of these portals has said yet what it holds. */
export function isUnchecked(
  store: Store,
  communities = store.memberships.map(({ id }) => id),
): boolean {
  const isSilent = (id: string): boolean =>
    store.membership(id)?.behind !== undefined && store.receiptsIn(id).size === 0;
  return communities.length > 0 && communities.every(isSilent);
}

/** Words for every reason that closing is not safe, and for what stays in this browser alone. */
export function safetyNotes(store: Store, safety: Safety): Part[] {
  const waits = safety.behind && safety.returning === 0;
  // Without receipts, every record would seem unsent and every file uncopied.
  const sending: Part[] = isUnchecked(store)
    ? []
    : [pending(safety.pendingRecords), copying(safety.copying)];
  const lacksFiles = store.missing.size > safety.returning && !safety.behind;
  return [
    waits ? note(msg('The portal may have newer work, and may lack changes made here.')) : nothing,
    ...returning(store, safety.returning),
    ...sending,
    ...faults(safety.faults),
    conflicts(store, safety.conflicts),
    foreign(store, safety.foreign),
    safety.heldBack > 0 || safety.unaccepted
      ? linkNote('#show=held', msg('See what is held back'))
      : nothing,
    safety.underway || safety.behind ? nothing : onlyHere(safety.onlyHere),
    lacksFiles
      ? linkNote(hrefOf({ view: 'library' }), msg('See which files are missing'))
      : nothing,
  ];
}
