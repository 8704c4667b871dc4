import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import {
  changeDraft,
  discardDrafts,
  isUntouched,
  resolved,
} from '../../../core/archivelet/drafts.ts';
import type { Draft } from '../../../core/archivelet/tables.ts';
import type { Profile } from '../../../core/community.ts';
import { FIELD_SPECS } from '../../../core/metadata/metadata.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { formatList } from '../wording/formats.ts';
import { fieldOf, labelOf } from '../wording/problems.ts';
import { clashValue } from '../wording/clash-values.ts';
import type { DraftForm } from './draft-form.ts';
import type { Part } from '../blocks/part.ts';

/** A value outlives its field's place in the profile, and then goes by its id. */
function nameOf(path: string, profile: Profile): string {
  return labelOf(path, profile) ?? fieldOf(path).replace(/^extra\./, '');
}

function isProse(path: string): boolean {
  return FIELD_SPECS.some(
    ([field, { kind }]) => kind === 'paragraphs' && path === `metadata.${field}`,
  );
}

/** Stands beside Publish while publishing would settle clashes in the draft's favour. */
export function clashWarning({ draft, profile }: DraftForm): Part {
  if (draft.clashes.length === 0) return nothing;
  const fields = formatList(draft.clashes.map((path) => nameOf(path, profile)));
  return html`<p id="overwriting" class="notice caution">
    ${msg(str`Publishing now puts yours in place of the other change to: ${fields}.`)}
  </p>`;
}

/** The fields that both a draft and its record have changed, side by side. */
@customElement('clash-view')
@localized()
export class ClashView extends ArchiveletElement {
  @property({ attribute: false }) draft!: Draft;

  override render(): TemplateResult {
    return html`<ul class="stack">
      ${this.draft.clashes.map((path, index) => this.#clash(path, `clash-${index}`))}
    </ul>`;
  }

  #clash(path: string, id: string): Part {
    const { version, base } = this.draft;
    if (!base) return nothing;
    const { profile, records } = this.archivelet.store;
    const withdrawn = records.get(this.draft.recordId)?.item.withdrawn;
    return html`<li class="stack tight">
      <h2 id=${id}>${nameOf(path, profile)}</h2>
      <div class="sides ${isProse(path) ? 'prose' : ''}">
        <div class="side">
          <h3>${msg('Yours')}</h3>
          ${clashValue(path, version, base.version)}
          <button class="compact" aria-describedby=${id} @click=${() => this.#keep(path, 'draft')}>
            ${msg('Keep yours')}
          </button>
        </div>
        <div class="side">
          <h3>${withdrawn ? msg('Withdrawn') : msg('Published')}</h3>
          ${clashValue(path, base.version, version)}
          <button class="compact" aria-describedby=${id} @click=${() => this.#keep(path, 'record')}>
            ${msg('Keep the other')}
          </button>
        </div>
      </div>
      ${path === 'files' ? html`<p class="small muted">${msg('Keeping yours makes a new version, so the other files stay too. Keeping the other removes yours from this browser.')}</p>` : nothing}
    </li>`;
  }

  async #keep(path: string, side: 'draft' | 'record'): Promise<void> {
    const { archivelet } = this;
    const { store, autosave, navigation, notices } = archivelet;
    const { id, recordId } = this.draft;
    const title = (this.getRootNode() as ShadowRoot).querySelector<HTMLElement>('#title');
    await archivelet.write(async () => {
      // A keystroke still on its way would otherwise undo the choice.
      if (!(await autosave.flush())) return;
      await changeDraft(store, id, (draft) => resolved(draft, path, side));
      const draft = autosave.draft(id);
      if (!draft) return;
      if (draft.clashes.length > 0) return this.focusOn('button');
      if (!isUntouched(draft)) return title?.focus();
      navigation.replace({ view: 'record', id: recordId });
      await discardDrafts(store, [id]);
      const text = msg('Nothing differs any more, so the record stays as it is.');
      notices.add({ tone: 'good', text });
    });
  }

  static override styles = [
    baseStyles,
    css`
      h2 {
        font-size: 1.1rem;
      }
      h3 {
        color: var(--muted);
        font: 600 0.8125rem var(--sans);
      }
      .sides {
        display: grid;
        grid-template-columns: 1fr 1fr;
        gap: 0.5rem;
      }
      .prose {
        grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
      }
      .side {
        display: grid;
        grid-template: auto 1fr auto / minmax(0, 1fr);
        justify-items: start;
        gap: 0.5rem;
        min-width: 0;
        padding: 0.75rem;
        border: 1px solid var(--rule);
        border-radius: var(--radius);
        background: var(--surface);
      }
      .value {
        font-size: 0.9375rem;
        overflow-wrap: anywhere;
      }
      p.value {
        white-space: pre-line;
      }
      .value li + li {
        margin-top: 0.25rem;
      }
      mark {
        background: var(--caution-wash);
        color: inherit;
      }
    `,
  ];
}
