import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { doisOf } from '../../../core/archivelet/dois.ts';
import type { Content, Version } from '../../../core/record.ts';
import type { StoredRecord } from '../../../core/archivelet/tables.ts';
import { jointProfile } from '../../../core/archivelet/joint-profile.ts';
import { contentOf } from '../../../core/archivelet/library.ts';
import { isUnderway } from '../../../core/archivelet/safety.ts';
import { leftBehindIn } from '../communities/record-summary.ts';
import { reviewMailPrompt } from '../mail/prompts.ts';
import { absentView } from '../blocks/absent-view.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatDate } from '../wording/formats.ts';
import { typeLabels } from '../wording/vocabulary.ts';
import './citation-choice.ts';
import { fileStyles } from './file-row.ts';
import { holdingPrompt } from './holding-prompt.ts';
import { moderationNotice } from '../wording/moderation.ts';
import { pendingNotice } from './pending-notice.ts';
import './record-actions.ts';
import { doiLine } from './record-dois.ts';
import { byline, recordDetails } from './record-details.ts';
import { recordFiles } from './record-files.ts';
import { describeReads, isWithdrawalPending, stateBadge } from './record-state.ts';

function section(heading: string, body: unknown): TemplateResult {
  return html`<section class="stack">
    <h2 class="ruled">${heading}</h2>
    ${body}
  </section>`;
}

function abstracts({ metadata }: Content): TemplateResult | typeof nothing {
  const texts = [
    [metadata.abstract, metadata.language],
    [metadata.secondAbstract, metadata.secondLanguage],
  ].filter(([text]) => text);
  const paragraphs = texts.map(
    ([text, lang]) =>
      html`<p class="abstract" dir="auto" lang=${lang || nothing} .textContent=${text}></p>`,
  );
  return texts.length > 0 ? section(msg('Abstract'), paragraphs) : nothing;
}

function versionName(index: number): string {
  return msg(str`Version ${index + 1}`);
}

function dateline({ metadata, earlier }: Content): string {
  const version = earlier.length > 0 && versionName(earlier.length);
  return [typeLabels()[metadata.type], formatDate(metadata.date), version]
    .filter(Boolean)
    .join(' · ');
}

@customElement('record-view')
@localized()
export class RecordView extends ArchiveletElement {
  @property({ attribute: false }) recordId = '';

  override render(): TemplateResult {
    const { store } = this.archivelet;
    const record = store.records.get(this.recordId);
    if (!record) {
      return absentView(
        msg('This record is not here'),
        msg(
          'If you published it on another device, it appears once this browser has caught up with the portal.',
        ),
      );
    }
    const content = contentOf(record);
    if (!content) {
      return absentView(
        msg('This record was withdrawn'),
        msg('This browser has neither its description nor its files.'),
        this.#citation(record),
      );
    }
    const { title, creators, language, secondTitle, secondLanguage } = content.metadata;
    const earlier = content.earlier.map((version, index) => this.#version(record, version, index));
    return html`<article class="stack wide">
      <div class="stack">
        <div class="stack tight">
          <p class="small muted">${dateline(content)}</p>
          <h1 dir="auto" lang=${language || nothing}>${title}</h1>
          ${secondTitle ? html`<p class="second-title" dir="auto" lang=${secondLanguage || nothing}>${secondTitle}</p>` : nothing}
        </div>
        ${creators.length > 0 ? byline(creators) : nothing} ${this.#standing(record)}
        ${doisOf(store, record.id).map((doi) => doiLine(store, doi))}
        ${this.archivelet.link.blocked ? nothing : [pendingNotice(store, record), store.memberships.length > 1 ? nothing : moderationNotice(store, record)]}
        ${this.archivelet.link.blocked ? nothing : reviewMailPrompt(this.archivelet, record.id)}
        <record-actions .archivelet=${this.archivelet} .record=${record}></record-actions>
        ${this.#citation(record)}
      </div>
      <record-places .archivelet=${this.archivelet} .record=${record}></record-places>
      ${section(msg('Files'), [recordFiles(this.archivelet, record, content), holdingPrompt(this.archivelet, record)])}
      ${abstracts(content)}
      ${section(msg('Details'), recordDetails(content, jointProfile(store.allMemberships.map(({ id }) => store.profileOf(id)))))}
      ${earlier.length > 0 ? section(msg('Earlier versions'), earlier.toReversed()) : nothing}
    </article>`;
  }

  #citation({ item }: StoredRecord): TemplateResult | undefined {
    if (!item.withdrawn) return undefined;
    return html`<citation-choice .archivelet=${this.archivelet} .item=${item}></citation-choice>`;
  }

  #standing(record: StoredRecord): TemplateResult {
    const { store, link, community } = this.archivelet;
    const { withdrawn } = record.item;
    const receipt = withdrawn || link.blocked ? undefined : store.receipts.get(record.id);
    const isUsed = store.memberships.some(
      ({ id }) => store.receiptsIn(id).get(record.id)?.usage?.length,
    );
    const withdrawal = isWithdrawalPending(store, record)
      ? msg('Readers may still find it until this browser has told the portal.')
      : leftBehindIn(store, record).length > 0
        ? msg('Readers may still find the copy in a community that you have left.')
        : msg('Readers can no longer find or read it.');
    return html`<p class="standing row small" aria-live="polite">
      ${stateBadge(this.archivelet, record)}
      ${withdrawn ? html`<span class="muted">${withdrawal}</span>` : nothing}
      ${receipt?.listed && isUnderway(store, record, store.home?.id) ? html`<span class="muted">${msg('Readers still see it as it was.')}</span>` : nothing}
      ${
        receipt?.listed
          ? html`<span class="muted">${describeReads(receipt.reads)}</span>
              <a href=${community + receipt.path} target="_blank">${msg('Public page')}</a>`
          : nothing
      }
      ${isUsed ? html`<a href="#usage&paper=${encodeURIComponent(record.id)}">${msg('Usage of this paper')}</a>` : nothing}
    </p>`;
  }

  #version(record: StoredRecord, version: Version, index: number): TemplateResult {
    const { title, date } = version.metadata;
    const formerTitle = title !== contentOf(record)?.metadata.title && title;
    return html`<div class="stack tight">
      <h3>${versionName(index)}</h3>
      <p class="small muted">${[formerTitle, formatDate(date)].filter(Boolean).join(' · ')}</p>
      ${recordFiles(this.archivelet, record, version)}
    </div>`;
  }

  static override styles = [
    baseStyles,
    fileStyles,
    css`
      h3 {
        font-size: 1.05rem;
      }
      .second-title {
        color: var(--muted);
        font: 1.3rem/1.3 var(--serif);
      }
      .byline {
        display: flex;
        flex-wrap: wrap;
        gap: 0.5rem 2rem;
      }
      .author {
        font: 1.15rem/1.4 var(--serif);
      }
      .standing {
        column-gap: 1.25rem;
      }
      .abstract {
        font: 1.1rem/1.6 var(--serif);
        white-space: pre-line;
      }
      dl {
        display: grid;
        grid-template-columns: minmax(6rem, 1fr) 4fr;
        gap: 0.4rem 1rem;
        font-size: 0.9375rem;
      }
      dt {
        color: var(--muted);
      }
      dd {
        overflow-wrap: anywhere;
      }
    `,
  ];
}
