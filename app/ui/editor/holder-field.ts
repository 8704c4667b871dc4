import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { targetsOf } from '../../../core/archivelet/publishing.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import type { Draft } from '../../../core/archivelet/tables.ts';
import { embargoOn, type FileEntry, NO_END } from '../../../core/record.ts';
import { namesOf } from '../wording/community-names.ts';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

export function isLinkOnly({ settings }: Store, { caching }: Draft): boolean {
  return (caching ?? settings.caching) === 'link';
}

/** What is preselected for a file that gets a day. One that is closed already keeps its holder. */
export function startsHeld(store: Store, draft: Draft, { sha256 }: FileEntry): boolean {
  const before = draft.base?.version;
  const published = before?.files.find((file) => file.sha256 === sha256);
  if (before && published && embargoOn(published, before)) return published.heldBy !== undefined;
  return !isLinkOnly(store, draft);
}

export function holdersOf(
  files: FileEntry[],
  isHeld: (file: FileEntry) => boolean,
): Record<string, boolean> {
  return Object.fromEntries(files.map((file) => [file.sha256, isHeld(file)]));
}

/** A few words for a closed file whose own fields are out of sight. */
export function describeHolder(store: Store, draft: Draft, file: FileEntry): string {
  return file.heldBy && !isLinkOnly(store, draft)
    ? msg('Held by the portal')
    : msg('Stays in this browser');
}

function describeHeld(names: string, hasDay: boolean): string {
  return hasDay
    ? msg(
        str`Sent to ${names} when you publish. Only its staff can read it before the day, and it opens without you.`,
      )
    : msg(
        str`Sent to ${names} when you publish. Only its staff can read it, and your recovery key brings it back.`,
      );
}

interface Holders {
  /** Unique in the form. */
  id: string;
  /** The closed files that the choice is for. */
  files: FileEntry[];
  day: string;
  onChoice?: (held: boolean) => void;
}

/** Who has some closed files until they open. Where those differ, neither choice is marked. */
export function holderField(store: Store, form: DraftForm, holders: Holders): Part {
  const { id, files, day, onChoice } = holders;
  if (files.length === 0) return nothing;
  const hasDay = day !== NO_END;
  const targets = targetsOf(store, form.draft);
  const strict = hasDay ? targets.filter((each) => store.profileOf(each).holdsEmbargoed) : [];
  const rule = strict.length > 0 ? msg(str`Not accepted by ${namesOf(store, strict)}.`) : undefined;
  const kept = hasDay
    ? msg('It opens only when Kepler is next online here, on or after the day.')
    : msg('Nobody else has it, so save a backup.');
  if (isLinkOnly(store, form.draft)) {
    return html`<p class="whole small muted">
      ${msg('With Link only, a closed file stays in this browser.')} ${kept} ${rule}
    </p>`;
  }
  const option = (held: boolean, label: string, effect: unknown): Part => {
    const choose = (): void => {
      onChoice?.(held);
      form.edit('files', { held: holdersOf(files, () => held) });
    };
    return html`<div class="holder">
      <input
        type="radio"
        name=${id}
        id="${id}-${held}"
        aria-describedby="${id}-${held}-effect"
        .checked=${live(files.every(({ heldBy }) => Boolean(heldBy) === held))}
        @change=${choose}
      />
      <label for="${id}-${held}">${label}</label>
      <p id="${id}-${held}-effect" class="small muted">${effect}</p>
    </div>`;
  };
  const atPortal = hasDay
    ? msg('The portal holds it closed, and opens it on the day')
    : msg('The portal holds it closed');
  return html`<fieldset class="whole">
    <legend class="caption">${msg('Who keeps the file meanwhile')}</legend>
    ${option(true, atPortal, describeHeld(namesOf(store, targets), hasDay))}
    ${option(false, msg('It stays in this browser'), html`${kept} ${rule}`)}
  </fieldset>`;
}
