import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { publishIn, withdrawFrom } from '../../../core/archivelet/placement.ts';
import type { Membership, StoredRecord } from '../../../core/archivelet/tables.ts';
import type { Part } from '../blocks/part.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { correctionNotice, correctionStyles } from './correction-notice.ts';
import { foreignNotice } from './foreign-notice.ts';
import { heldFilesNote } from './held-files.ts';
import { nameOf } from '../wording/community-names.ts';
import { placeState } from './place-state.ts';
import { leftBehindIn } from './record-summary.ts';
import { communityStyles } from './styles.ts';
import { describeUnsent } from './unsent-fields.ts';

/** Where a record is published. With one community, it shows only what differs there. */
@customElement('record-places')
@localized()
export class RecordPlaces extends ArchiveletElement {
  @property({ attribute: false }) record!: StoredRecord;

  override render(): TemplateResult {
    const { archivelet, record } = this;
    const { memberships } = archivelet.store;
    const left = leftBehindIn(archivelet.store, record);
    const notices = memberships.map((each) => [
      foreignNotice(archivelet, record, each),
      correctionNotice(archivelet, record, each),
    ]);
    const placed = memberships.some(({ id }) => record.communities.includes(id));
    if (memberships.length + left.length < 2 && placed) return html`${notices}`;
    const elsewhere = memberships.filter(({ id }) => !record.communities.includes(id));
    return html`${notices}
      <section class="stack tight">
        <h2 class="ruled">${msg('Where it is published')}</h2>
        <ul>
          ${memberships.map((each) => this.#place(each))}
          ${left.map((each) => this.#leftBehind(each))}
        </ul>
        ${elsewhere.length > 0 ? heldFilesNote(archivelet.store, [record.id]) : nothing}
      </section>`;
  }

  #row(
    membership: Membership,
    badge: TemplateResult,
    notes: string[],
    action: Part,
  ): TemplateResult {
    const { store } = this.archivelet;
    const receipt = store.receiptsIn(membership.id).get(this.record.id);
    const url = receipt?.listed && membership.origin + receipt.path;
    return html`<li class="row spread">
      <div>
        <p class="row"><strong dir="auto">${nameOf(store, membership)}</strong> ${badge}</p>
        ${url ? html`<p class="small"><a href=${url} target="_blank" rel="noreferrer">${url}</a></p>` : nothing}
        ${notes.map((note) => html`<p class="small muted">${note}</p>`)}
      </div>
      ${action}
    </li>`;
  }

  #place(membership: Membership): TemplateResult {
    const { tone, label, notes } = placeState(this.archivelet, this.record, membership.id);
    const badge = html`<span class="badge ${tone}" aria-live="polite">${label}</span>`;
    const { store } = this.archivelet;
    const { unsent = [] } = store.publicationsIn(membership.id).get(this.record.id) ?? {};
    return this.#row(
      membership,
      badge,
      [...notes, ...describeUnsent(store, unsent)],
      this.#action(membership),
    );
  }

  #leftBehind(membership: Membership): TemplateResult {
    const note = msg(
      'You have left this community, so no edit or withdrawal reaches its copy. Join it again to change that.',
    );
    return this.#row(
      membership,
      html`<span class="badge">${msg('Copy left behind')}</span>`,
      [note],
      nothing,
    );
  }

  #action(membership: Membership): Part {
    const { archivelet, record } = this;
    const { store } = archivelet;
    const { id, leaving, behind } = membership;
    const there = record.communities.includes(id);
    const others = store.memberships.some(
      (each) => each.id !== id && record.communities.includes(each.id),
    );
    if (record.item.withdrawn || leaving || (there && !others)) return nothing;
    const name = nameOf(store, membership);
    const act = (): Promise<boolean> =>
      archivelet.writePublicly(() => (there ? withdrawFrom : publishIn)(store, [record.id], id));
    return html`<button class="compact" ?disabled=${behind === 'recovering'} @click=${act}>
      ${there ? msg(str`Withdraw from ${name}`) : msg(str`Publish in ${name}`)}
    </button>`;
  }

  static override styles = [
    communityStyles,
    correctionStyles,
    css`
      li {
        padding-block: 0.6rem;
      }
      li + li {
        border-top: 1px solid var(--rule);
      }
      li.spread > :first-child {
        flex-basis: 20rem;
      }
      p.row {
        align-items: baseline;
        row-gap: 0;
      }
      strong {
        font-weight: 600;
      }
      a {
        display: inline-block;
        padding-block: 0.15rem;
      }
    `,
  ];
}
