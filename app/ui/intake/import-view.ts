import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { Memo } from '../../../core/archivelet/memo.ts';
import type { Decisions, Destination } from '../../../core/intake/inputs.ts';
import { heldIn } from '../../../core/intake/library.ts';
import type { FileEntry } from '../../../core/record.ts';
import type { Batch } from '../../import/batch.ts';
import { citationStyles } from '../library/citation.ts';
import { longListStyles } from '../library/long-list.ts';
import { absentView } from '../blocks/absent-view.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { workProgress } from '../blocks/work-progress.ts';
import { baseStyles } from '../styles.ts';
import { titleOf } from '../wording/vocabulary.ts';
import { closingList, knownList, removedList, withheldList } from './file-lists.ts';
import './file-mover.ts';
import type { Place } from './file-mover.ts';
import { importHeading } from './import-heading.ts';
import { importStyles } from './import-styles.ts';
import type { Listing } from './list-parts.ts';
import type { Part } from '../blocks/part.ts';
import { type Preview, previewOf } from './preview.ts';
import { noteList, sourceList, unreadableList } from './source-lists.ts';
import { changeList, draftList, duplicateList, entryList } from './work-lists.ts';

/** Shows what a batch of files would do to the library, before any entry is stored. */
@customElement('import-view')
@localized()
export class ImportView extends ArchiveletElement {
  @state() private moving: { file: FileEntry; places: Place[] } | undefined;
  /** What the last move came to, for those who cannot see a row change its place. */
  @state() private moved = '';
  readonly #preview = new Memo<Preview>();

  override render(): TemplateResult {
    const { batch, storing } = this.archivelet.intake;
    if (storing) {
      return html`<div class="stack">
        <h1>${msg('Import')}</h1>
        ${workProgress(storing)}
      </div>`;
    }
    if (batch) return this.#lists(batch);
    return absentView(
      msg('No import is waiting'),
      msg('A preview lasts only while its page is open. Drafts that it made are in your library.'),
    );
  }

  #lists(batch: Batch): TemplateResult {
    const { store, autosave, intake } = this.archivelet;
    const { records, drafts, imports } = store.editions;
    const preview = this.#preview.of([batch, records, drafts, imports, intake.today], () =>
      previewOf(store, batch, intake.today),
    );
    const listing: Listing = {
      store,
      batch,
      preview,
      decide: (list, keys, on) => {
        const chosen = new Set(batch.decisions[list]);
        for (const key of keys) chosen[on ? 'add' : 'delete'](key);
        void this.#decide({ [list]: chosen });
      },
      move: (file, from) => (this.moving = { file, places: this.#placesFor(preview, from) }),
    };
    const unmatched = preview.draftIds.flatMap((id) => autosave.draft(id) ?? []);
    return html`<div class="stack wide">
        ${importHeading(this.archivelet, batch, preview)} ${closingList(listing)}
        ${sourceList(listing, intake)} ${unreadableList(listing)} ${changeList(listing)}
        ${withheldList(listing)} ${removedList(listing)} ${knownList(listing)}
        ${draftList(listing, unmatched)} ${duplicateList(listing)} ${noteList(listing)}
        ${entryList(listing)}
      </div>
      <p class="visually-hidden" aria-live="polite">${this.moved}</p>
      ${this.#mover(batch)}`;
  }

  /** The entries come before the rest of the library, and those without a file first of all. */
  #placesFor({ plan }: Preview, from: string | undefined): Place[] {
    const gone = plan.outcomes.flatMap(({ replaces }) => replaces.map(({ id }) => id));
    const seen = new Set([from, ...gone]);
    const library = heldIn(this.archivelet.store).map((held) => ({
      key: held.id,
      held,
      version: held.version,
    }));
    const hasFile = ({ version }: Place): number => Number(version.files.length > 0);
    return [...plan.outcomes.toSorted((a, b) => hasFile(a) - hasFile(b)), ...library].filter(
      ({ key, held }) =>
        held?.standing !== 'withdrawn' && !held?.replaced && !seen.has(key) && seen.add(key),
    );
  }

  #mover({ decisions }: Batch): Part {
    if (!this.moving) return nothing;
    const { file, places } = this.moving;
    const { name, sha256 } = file;
    const answered = ({ detail: to }: CustomEvent<Destination | null>): void => {
      this.moving = undefined;
      if (!to) return;
      const place = places.find(({ key }) => to !== 'own' && key === to.work);
      this.moved = place
        ? msg(str`“${name}” now goes with “${titleOf(place.version.metadata)}”.`)
        : msg(str`“${name}” becomes a record of its own.`);
      void this.#decide({ moves: new Map(decisions.moves).set(sha256, to) }, sha256);
    };
    return html`<file-mover .name=${name} .places=${places} @answer=${answered}></file-mover>`;
  }

  /** The focus follows a file that has moved, and is not lost with a row that has gone. */
  async #decide(changes: Partial<Decisions>, hash?: string): Promise<void> {
    const { intake } = this.archivelet;
    const { batch } = intake;
    if (!batch) return;
    intake.update({ batch: { ...batch, decisions: { ...batch.decisions, ...changes } } });
    await this.updateComplete;
    const button = this.renderRoot.querySelector<HTMLElement>(`[data-file="${hash}"]`);
    if (button) button.focus();
    else if (!this.shadowRoot?.activeElement) {
      this.renderRoot.querySelector('h1')?.focus({ preventScroll: true });
    }
  }

  static override styles = [baseStyles, longListStyles, citationStyles, importStyles];
}
