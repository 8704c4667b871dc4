import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { type BulkEdit, planBulkEdit } from '../../../core/archivelet/bulk-edit.ts';
import {
  blankValue,
  type Entry,
  type FieldChange,
  type FieldKey,
  ownIdOf,
  specAt,
  tidyValue,
} from '../../../core/archivelet/field-change.ts';
import { jointProfile } from '../../../core/archivelet/joint-profile.ts';
import { Memo } from '../../../core/archivelet/memo.ts';
import type { Profile } from '../../../core/community.ts';
import { isBlank } from '../../../core/metadata/metadata.ts';
import { isPlain } from '../../../core/metadata/spec.ts';
import { blankEntry, EntryLists, entryStyles } from '../forms/entry-lists.ts';
import { fieldStyles, selectField } from '../forms/fields.ts';
import { ownControl, plainControl, wordsControl } from '../forms/value-control.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatCount } from '../wording/formats.ts';
import { changeField } from './bulk-changing.ts';
import { actionChoices, fieldChoices } from './bulk-choices.ts';
import { describePlan, describeRefusals } from './bulk-wording.ts';
import type { Row } from './rows.ts';

function startOf(key: FieldKey): FieldChange {
  const spec = specAt(key);
  const value = spec.kind === 'entries' ? [blankEntry({ spec, entries: [] })] : blankValue(key);
  return { key, action: isPlain(spec) ? 'set' : 'add', value };
}

/** Changes one field in the selected rows of the library. Fires `close`. */
@customElement('bulk-editor')
@localized()
export class BulkEditor extends ArchiveletElement {
  @property({ attribute: false }) rows: Row[] = [];
  @state() private change: FieldChange | undefined;
  @state() private busy = false;
  readonly #lists = new EntryLists(this);
  readonly #profile = new Memo<Profile>();
  readonly #plan = new Memo<BulkEdit | undefined>();

  override focus(): void {
    void this.focusOn('#field');
  }

  override render(): TemplateResult {
    const { store } = this.archivelet;
    const { change } = this;
    const profiles = store.memberships.map(({ id }) => store.profileOf(id));
    const profile = this.#profile.of([profiles.length, ...profiles], () => jointProfile(profiles));
    const fields = fieldChoices(profile, this.rows);
    const label = fields.find(([key]) => key === change?.key)?.[1] ?? '';
    const plan = this.#planned(profile);
    const count = plan?.changed.size ?? 0;
    return html`<fieldset class="stack" aria-labelledby="heading" ?disabled=${this.busy}>
      <h2 id="heading">${msg('Change a field')}</h2>
      <div class="fields">
        ${selectField({ id: 'field', label: msg('Field'), value: change?.key ?? '', choices: [['', msg('Choose…')], ...fields], onInput: (key) => (this.change = key ? startOf(key as FieldKey) : undefined) })}
        ${change ? selectField({ id: 'action', label: msg('What to do'), value: change.action, choices: actionChoices(change.key), onInput: (action) => this.#set({ action: action as FieldChange['action'] }) }) : nothing}
        ${change && change.action !== 'clear' ? this.#value(change, profile) : nothing}
      </div>
      <div class="stack tight small" role="status">
        ${plan ? describePlan(store, plan).map((line) => html`<p>${line}</p>`) : nothing}
        ${plan ? describeRefusals(store, plan).map((line) => html`<p class="refused">${line}</p>`) : nothing}
      </div>
      <div class="row">
        <button class="primary" ?disabled=${count === 0} @click=${() => this.#apply(label)}>
          ${count > 0 ? msg(str`Change ${formatCount(count)}`) : msg('Change')}
        </button>
        <button class="quiet" @click=${() => this.dispatchEvent(new Event('close'))}>
          ${msg('Cancel')}
        </button>
      </div>
    </fieldset>`;
  }

  /** Nothing until there is a value, so that an empty box never clears a field. */
  #planned(profile: Profile): BulkEdit | undefined {
    const { store } = this.archivelet;
    const { change } = this;
    const ids = this.rows.map(({ id }) => id);
    const { records, drafts, publications } = store.editions;
    return this.#plan.of([change, ids.join(), records, drafts, publications, profile], () => {
      const ready =
        change && (change.action === 'clear' || !isBlank(tidyValue(change.key, change.value)));
      return ready ? planBulkEdit(store, ids, change) : undefined;
    });
  }

  #set(changes: Partial<FieldChange>): void {
    this.change &&= { ...this.change, ...changes };
  }

  #value({ key, value }: FieldChange, profile: Profile): TemplateResult {
    const spec = specAt(key);
    const frame = { id: 'value', label: msg('Value') };
    if (spec.kind === 'words') {
      return wordsControl(frame, value as string[], (words) => this.#set({ value: words }));
    }
    if (spec.kind === 'entries') {
      const rows = this.#lists.render({
        id: key,
        spec,
        profile,
        entries: value as Entry[],
        problemAt: () => undefined,
        change: (_path, to) => this.#set({ value: to(this.change?.value as Entry[]) }),
        focusOn: (selector) => void this.focusOn(selector),
      });
      return html`<div class="whole stack">${rows}</div>`;
    }
    const onInput = (text: string): void => this.#set({ value: text });
    const field = { ...frame, value: value as string, blank: msg('Choose…'), onInput };
    const own = profile.extraFields.find(({ id }) => id === ownIdOf(key));
    return own ? ownControl(own, field) : plainControl(spec, field, profile);
  }

  async #apply(label: string): Promise<void> {
    if (this.busy || !this.change) return;
    this.busy = true;
    const done = await changeField(
      this.archivelet,
      this.rows.map(({ id }) => id),
      this.change,
      label,
    );
    this.busy = false;
    if (done) this.dispatchEvent(new Event('close'));
  }

  static override styles = [
    baseStyles,
    fieldStyles,
    entryStyles,
    css`
      :host {
        container-type: inline-size;
        margin-bottom: 1.5rem;
        padding: 1rem;
        border: 1px solid var(--rule);
        border-radius: var(--radius);
        background: var(--surface);
      }
      select {
        /* The library's bar of actions stays at the top, and must not cover what has the focus. */
        scroll-margin-top: 12rem;
      }
      .refused {
        color: var(--caution);
      }
    `,
  ];
}
