import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Part } from '../blocks/part.ts';
import { type Choice, type Field, fieldStyles, selectField, textField } from '../forms/fields.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { hrefOf } from '../state/navigation.ts';
import { baseStyles } from '../styles.ts';
import './bulk-actions.ts';
import type { BulkActions } from './bulk-actions.ts';
import { citationStyles, listHeading } from './citation.ts';
import { leftCitations } from './left-citations.ts';
import { libraryRow } from './library-row.ts';
import { longList, longListStyles } from './long-list.ts';
import { missingFiles } from './missing-files.ts';
import { type Order, ORDERS, type Row, type Group, GROUPS, LibraryRows } from './rows.ts';

function groupLabels(): Record<Group, string> {
  return { drafts: msg('Drafts'), published: msg('Published'), withdrawn: msg('Withdrawn') };
}

function orderLabels(): Record<Order, string> {
  return {
    changed: msg('Last changed'),
    newest: msg('Newest first'),
    oldest: msg('Oldest first'),
    alphabet: msg('A to Z'),
    author: msg('First author'),
    reads: msg('Most read'),
  };
}

@customElement('library-view')
@localized()
export class LibraryView extends ArchiveletElement {
  @property({ attribute: false }) selection = new Set<string>();
  @query('bulk-actions') private actions!: BulkActions;
  #changingField = false;
  readonly #rows = new LibraryRows();

  override render(): TemplateResult {
    const { store, intake, navigation } = this.archivelet;
    const order = ORDERS.find((known) => known === navigation.parameter('sort')) ?? 'changed';
    const rows = this.#rows.all(store, order);
    const empty = store.recovering ? nothing : this.#welcome();
    return html`<div class="stack wide">
      <div class="top row">
        <div class="stack tight">
          <h1>${msg('Library')}</h1>
          <p class="muted">${msg(str`The archivelet of ${store.identity?.name}`)}</p>
        </div>
        <button
          class="compact"
          @click=${() => this.archivelet.write(() => intake.startWithoutFile())}
        >
          ${msg('New record without a file')}
        </button>
      </div>
      ${this.#waitingImport()} ${missingFiles(store)}
      ${rows.length > 0 ? this.#listing(rows) : empty} ${leftCitations(store)}
    </div>`;
  }

  #welcome(): TemplateResult {
    return html`<section class="welcome stack">
      <h2>${msg('Begin with a paper')}</h2>
      <p class="muted">
        ${msg('Drop a PDF or any other file on this page, or add one from your computer. It becomes a draft that only you can see, until you publish it.')}
      </p>
      <p class="muted">
        ${msg('To bring all your work at once, drop a BibTeX, RIS, CSL-JSON or CSV export, with its PDFs if you have them.')}
      </p>
    </section>`;
  }

  #waitingImport(): Part {
    if (!this.archivelet.intake.unfinished) return nothing;
    return html`<p class="notice">
      ${msg('An import is not finished.')}
      <a href=${hrefOf({ view: 'import' })}>${msg('Go back to it.')}</a>
    </p>`;
  }

  #listing(rows: Row[]): TemplateResult {
    const { store, navigation } = this.archivelet;
    const setting = (id: string, label: string): Field => ({
      id,
      label,
      value: navigation.parameter(id),
      onInput: (value) => navigation.refine(id, value),
    });
    const heldOnly = navigation.parameter('show') === 'held';
    const among = heldOnly ? this.#rows.held(store, rows) : rows;
    const found = this.#rows.find(among, navigation.parameter('q'));
    const anyHeld = heldOnly || this.#rows.held(store, rows).length > 0;
    const shows: Choice[] = [['', msg('Everything')], ...Object.entries(groupLabels())];
    if (anyHeld) shows.push(['held', msg('Held back')]);
    const only = GROUPS.find((group) => group === navigation.parameter('show'));
    const groups = only ? [only] : GROUPS;
    const shown = groups.flatMap((group) => found[group]);
    // What a search hides is never acted on, though it stays selected.
    const selected = shown.filter(({ id }) => this.selection.has(id));
    this.#changingField &&= selected.length > 0;
    const selectAll = ({ detail }: CustomEvent<boolean>): void => {
      this.selection.clear();
      for (const { id } of detail ? shown : []) this.selection.add(id);
      this.requestUpdate();
    };
    return html`<div>
      <div class="search-bar" role="search">
        ${textField({ ...setting('q', msg('Search')), type: 'search' })}
        ${selectField({ ...setting('show', msg('Show')), choices: shows })}
        ${selectField({ ...setting('sort', msg('Sort by')), choices: Object.entries(orderLabels()) })}
      </div>
      <bulk-actions
        .archivelet=${this.archivelet}
        .all=${rows}
        .shown=${shown}
        .selected=${selected}
        @select-all=${selectAll}
        @change-field=${() => this.#changeField()}
      ></bulk-actions>
      ${this.#changingField ? html`<bulk-editor .archivelet=${this.archivelet} .rows=${selected} @close=${() => this.#closeEditor()}></bulk-editor>` : nothing}
      <div aria-live="polite">
        ${shown.length === 0 ? html`<p class="welcome muted">${msg('Nothing in your library matches.')}</p>` : nothing}
      </div>
      <div class="stack wide">${groups.map((group) => this.#group(group, found[group]))}</div>
    </div>`;
  }

  #changeField(): void {
    this.#changingField = true;
    this.requestUpdate();
    void this.focusOn('bulk-editor');
  }

  #closeEditor(): void {
    this.#changingField = false;
    this.requestUpdate();
    this.actions.focus();
  }

  #group(group: Group, rows: Row[]): Part {
    if (rows.length === 0) return nothing;
    const publishAll = html`<button
      class="compact"
      ?disabled=${this.archivelet.store.recovering}
      @click=${() => this.actions.publish(rows)}
    >
      ${msg('Publish all')}
    </button>`;
    const control = group === 'drafts' && rows.length > 1 ? publishAll : nothing;
    return html`<section>
      ${listHeading(groupLabels()[group], rows.length, control)}
      ${longList(rows, (row) => this.#row(row))}
    </section>`;
  }

  #row(row: Row): TemplateResult {
    const toggle = (): void => {
      if (!this.selection.delete(row.id)) this.selection.add(row.id);
      this.requestUpdate();
    };
    return html`<input
        type="checkbox"
        aria-label=${msg('Select')}
        aria-describedby=${row.id}
        .checked=${live(this.selection.has(row.id))}
        @change=${toggle}
      />
      ${libraryRow(this.archivelet, row)}`;
  }

  static override styles = [
    baseStyles,
    fieldStyles,
    longListStyles,
    citationStyles,
    css`
      .top {
        justify-content: space-between;
        align-items: end;
      }
      .search-bar {
        display: flex;
        flex-wrap: wrap;
        gap: 0.75rem;
      }
      .search-bar .field {
        flex: 1 1 8rem;
      }
      .search-bar .field:first-child {
        flex: 5 1 16rem;
      }
      bulk-actions {
        position: sticky;
        top: var(--notices, 0);
        z-index: 1;
        margin-block: 0.25rem 0.5rem;
        padding-block: 0.75rem;
        background: var(--paper);
      }
      .welcome {
        justify-items: center;
        padding: clamp(2.5rem, 12vh, 6rem) 1.5rem;
        border: 1px dashed var(--edge);
        border-radius: 10px;
        text-align: center;
      }
      .welcome h2 {
        font-size: 1.5rem;
      }
      .welcome p {
        max-width: 28rem;
      }
    `,
  ];
}
