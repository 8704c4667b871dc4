import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { doisOf } from '../../../core/archivelet/dois.ts';
import { withdraw } from '../../../core/archivelet/publishing.ts';
import { discard } from '../editor/discard.ts';
import { confirmation } from '../forms/confirmation.ts';
import { describeLastingCitation } from '../record/record-dois.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { workProgress } from '../blocks/work-progress.ts';
import { baseStyles } from '../styles.ts';
import { formatCount } from '../wording/formats.ts';
import { publishDrafts, reportPublishing } from './bulk-publishing.ts';
import { inBatches, type Progress } from '../state/batches.ts';
import { exportMenu, exportStyles } from './export-menu.ts';
import type { Row } from './rows.ts';

function idsOf(rows: Row[]): string[] {
  return rows.map(({ id }) => id);
}

/**
 * Acts on the selected rows of the library. Fires `select-all` with whether to select or clear,
 * and `change-field`.
 */
@customElement('bulk-actions')
@localized()
export class BulkActions extends ArchiveletElement {
  @property({ attribute: false }) all: Row[] = [];
  @property({ attribute: false }) shown: Row[] = [];
  @property({ attribute: false }) selected: Row[] = [];
  @state() private progress: Progress | undefined;
  @state() private confirming = false;

  override willUpdate(): void {
    this.confirming &&= this.selected.some(({ group }) => group === 'published');
  }

  override render(): TemplateResult {
    if (this.progress) return workProgress(this.progress);
    const { shown, selected } = this;
    const published = selected.filter(({ group }) => group === 'published');
    if (this.confirming) return this.#confirmation(published);
    const drafts = selected.filter(({ group }) => group === 'drafts');
    const some = selected.length > 0;
    return html`<div class="row">
        <label class="row small">
          <input
            type="checkbox"
            .checked=${live(some && selected.length === shown.length)}
            .indeterminate=${live(some && selected.length < shown.length)}
            @change=${({ target }: { target: HTMLInputElement }) => this.#selectAll(target.checked)}
          />
          ${msg('Select all')}
        </label>
        <span class="tally small muted" role="status"
          >${some ? msg(str`${formatCount(selected.length)} selected`) : nothing}</span
        >
        ${this.#button(selected, msg('Change a field'), () => this.dispatchEvent(new Event('change-field')))}
        ${this.#button(drafts, msg('Publish selected'), () => this.publish(drafts))}
        ${this.#button(drafts, msg('Discard selected'), () => this.#discard(drafts))}
        ${this.#button(published, msg('Withdraw selected'), () => this.#confirm(true))}
        ${exportMenu(this.archivelet, some ? msg('Export selected') : msg('Export all'), some ? selected : this.#works())}
      </div>
      <bulk-placing .archivelet=${this.archivelet} .ids=${idsOf(published)}></bulk-placing>`;
  }

  async publish(drafts: Row[]): Promise<void> {
    const { archivelet } = this;
    await this.#run(drafts, async (advance) => {
      const refused = await publishDrafts(archivelet, idsOf(drafts), advance);
      reportPublishing(archivelet, drafts.length, refused);
    });
  }

  override focus(): void {
    void this.focusOn('input');
  }

  /** Each work once, whatever a search hides: without what is withdrawn, and without drafts that change a record. */
  #works(): Row[] {
    const { records } = this.archivelet.store;
    return this.all.filter((row) =>
      row.group === 'drafts' ? !records.has(row.draft.recordId) : row.group === 'published',
    );
  }

  #button(rows: Row[], label: string, act: () => unknown): TemplateResult | typeof nothing {
    if (rows.length === 0) return nothing;
    const { recovering } = this.archivelet.store;
    return html`<button class="compact" ?disabled=${recovering} @click=${act}>${label}</button>`;
  }

  #confirmation(published: Row[]): TemplateResult {
    const { store } = this.archivelet;
    const effect = msg(
      str`Records to withdraw: ${formatCount(published.length)}. Readers will no longer find them. They stay in this browser.`,
    );
    const hasDois = idsOf(published).some((id) => doisOf(store, id).length > 0);
    return confirmation({
      warning: hasDois ? `${effect} ${describeLastingCitation()}` : effect,
      label: msg('Withdraw'),
      onConfirm: () => this.#withdraw(published),
      onKeep: () => this.#confirm(false),
    });
  }

  async #confirm(confirming: boolean): Promise<void> {
    this.confirming = confirming;
    await this.focusOn(confirming ? '#keep' : 'input');
  }

  async #withdraw(published: Row[]): Promise<void> {
    const { store, notices } = this.archivelet;
    this.confirming = false;
    await this.#run(published, async (advance) => {
      for (const part of inBatches(idsOf(published))) {
        await withdraw(store, part);
        advance(part.length);
      }
      const text = msg(str`Records withdrawn: ${formatCount(published.length)}.`);
      notices.add({ tone: 'good', text });
    });
  }

  async #discard(rows: Row[]): Promise<void> {
    const { archivelet } = this;
    const drafts = rows.flatMap(({ id }) => archivelet.autosave.draft(id) ?? []);
    this.progress = { done: 0, total: rows.length };
    this.#finish(await archivelet.write(() => discard(archivelet, drafts)));
  }

  async #run(
    rows: Row[],
    work: (advance: (count: number) => void) => Promise<void>,
  ): Promise<void> {
    if (this.progress) return;
    const progress = { done: 0, total: rows.length };
    this.progress = progress;
    const advance = (count: number): void => {
      progress.done += count;
      this.requestUpdate();
    };
    this.#finish(await this.archivelet.writePublicly(() => work(advance)));
  }

  #finish(succeeded: boolean): void {
    this.progress = undefined;
    if (succeeded) this.#selectAll(false);
    void this.focusOn('input');
  }

  #selectAll(detail: boolean): void {
    this.dispatchEvent(new CustomEvent('select-all', { detail }));
  }

  static override styles = [
    baseStyles,
    exportStyles,
    css`
      label {
        gap: 0.85rem;
        min-height: 2rem;
        cursor: pointer;
      }
      input {
        width: 1.1rem;
        height: 1.1rem;
        margin: 0 0 0 0.25rem;
      }
      .tally {
        margin-right: auto;
      }
    `,
  ];
}
