import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Metadata } from '../../../core/record.ts';
import type { Draft, StoredRecord } from '../../store/database.ts';
import { contentOf } from '../../store/drafts.ts';
import { describeReads, stateBadge } from '../record/record-state.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { hrefOf, type Route } from '../state/navigation.ts';
import { baseStyles } from '../styles.ts';
import { formatCount } from '../wording/formats.ts';
import { titleOf, typeLabels } from '../wording/vocabulary.ts';
import { missingFiles } from './missing-files.ts';

const AUTHORS_SHOWN = 4;

function newestFirst<T extends { updated: number }>(entries: Iterable<T>): T[] {
  return [...entries].toSorted((a, b) => b.updated - a.updated);
}

function entry(route: Route, metadata: Metadata, aside: unknown): TemplateResult {
  const names = metadata.creators.map(({ name }) => name).filter(Boolean);
  // Names may hold commas of their own.
  const first = names.slice(0, AUTHORS_SHOWN).join('; ');
  const authors = names.length > AUTHORS_SHOWN ? msg(str`${first} and others`) : first;
  const summary = [authors, typeLabels()[metadata.type], metadata.date.slice(0, 4)];
  return html`<li class="entry">
    <div class="citation">
      <a href=${hrefOf(route)} dir="auto">${titleOf(metadata)}</a>
      <p class="small muted">${summary.filter(Boolean).join(' · ')}</p>
    </div>
    <div class="aside small muted">${aside}</div>
  </li>`;
}

function shelf(heading: string, entries: TemplateResult[]): TemplateResult | typeof nothing {
  if (entries.length === 0) return nothing;
  return html`<section>
    <div class="ruled row">
      <h2>${heading}</h2>
      <span class="small muted">${formatCount(entries.length)}</span>
    </div>
    <ul>
      ${entries}
    </ul>
  </section>`;
}

@customElement('library-view')
@localized()
export class LibraryView extends ArchiveletElement {
  override render(): TemplateResult {
    const { store, intake } = this.archivelet;
    const drafts = newestFirst(store.drafts.values()).map((draft) => this.#draft(draft));
    const records = newestFirst(store.records.values());
    const published = records.flatMap((record) =>
      record.item.withdrawn ? [] : this.#record(record),
    );
    const withdrawn = records.flatMap((record) =>
      record.item.withdrawn ? this.#record(record) : [],
    );
    const empty = drafts.length + published.length + withdrawn.length === 0;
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
      ${missingFiles(store)} ${empty && !store.settings.recovering ? this.#welcome() : nothing}
      ${shelf(msg('Drafts'), drafts)} ${shelf(msg('Published'), published)}
      ${shelf(msg('Withdrawn'), withdrawn)}
    </div>`;
  }

  #welcome(): TemplateResult {
    return html`<section class="welcome stack">
      <h2>${msg('Begin with a paper')}</h2>
      <p class="muted">
        ${msg('Drop a PDF or any other file on this page, or add one from your computer. It becomes a draft that only you can see, until you publish it.')}
      </p>
    </section>`;
  }

  #draft({ id, recordId, conflict, version }: Draft): TemplateResult {
    const { store, autosave } = this.archivelet;
    const note = store.records.has(recordId)
      ? msg('Changes to a record')
      : msg('Only in this browser');
    const badge = conflict
      ? html`<span class="badge caution">${msg('Needs your decision')}</span>`
      : html`<span class="badge">${note}</span>`;
    return entry({ view: 'draft', id }, (autosave.draft(id)?.version ?? version).metadata, badge);
  }

  /** A bare tombstone has nothing to list. */
  #record(record: StoredRecord): TemplateResult[] {
    const { store } = this.archivelet;
    const content = contentOf(record);
    if (!content) return [];
    const reads = record.item.withdrawn ? 0 : store.receipts.get(record.id)?.reads;
    const aside = html`${stateBadge(store, record)}${reads ? html`<span>${describeReads(reads)}</span>` : nothing}`;
    return [entry({ view: 'record', id: record.id }, content.metadata, aside)];
  }

  static override styles = [
    baseStyles,
    css`
      .top {
        justify-content: space-between;
        align-items: end;
      }
      .ruled {
        align-items: baseline;
      }
      .entry {
        display: flex;
        flex-wrap: wrap;
        align-items: baseline;
        gap: 0.15rem 1.5rem;
        padding-block: 0.85rem;
      }
      .entry + .entry {
        border-top: 1px solid var(--rule);
      }
      .citation {
        flex: 1 1 22rem;
        min-width: 0;
      }
      .citation a {
        font: 1.15rem/1.35 var(--serif);
        text-decoration: none;
      }
      .citation a:hover {
        text-decoration: underline;
      }
      .aside {
        display: flex;
        gap: 0.75rem;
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
