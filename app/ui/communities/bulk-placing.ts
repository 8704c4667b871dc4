import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { publishIn, withdrawFrom } from '../../../core/archivelet/placement.ts';
import type { Membership } from '../../../core/archivelet/tables.ts';
import { confirmation } from '../forms/confirmation.ts';
import { inBatches } from '../state/batches.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { formatCount } from '../wording/formats.ts';
import { heldFilesNote } from './held-files.ts';
import { nameOf } from '../wording/community-names.ts';
import { communityStyles } from './styles.ts';

/** Publishes the selected records in one community, or withdraws them from it. */
@customElement('bulk-placing')
@localized()
export class BulkPlacing extends ArchiveletElement {
  @property({ attribute: false }) ids: string[] = [];
  /** The community from which the author is about to withdraw them. */
  @state() private asked: Membership | undefined;
  @state() private busy = false;

  override willUpdate(): void {
    if (this.asked && this.#split(this.asked).there.length === 0) this.asked = undefined;
  }

  override render(): TemplateResult | typeof nothing {
    const { store } = this.archivelet;
    const memberships = store.memberships.filter(({ leaving }) => !leaving);
    if (store.allMemberships.length < 2 || this.ids.length === 0) return nothing;
    if (this.asked) return this.#confirmation(this.asked);
    const unplaced = memberships.flatMap((each) => this.#split(each).absent);
    return html`<div class="row">${memberships.map((each) => this.#buttons(each))}</div>
      ${heldFilesNote(store, unplaced)}`;
  }

  #split({ id: community }: Membership): { there: string[]; absent: string[] } {
    const { records } = this.archivelet.store;
    const isThere = (id: string): boolean =>
      records.get(id)?.communities.includes(community) === true;
    return { there: this.ids.filter(isThere), absent: this.ids.filter((id) => !isThere(id)) };
  }

  #buttons(membership: Membership): TemplateResult {
    const { store } = this.archivelet;
    const { there, absent } = this.#split(membership);
    const name = nameOf(store, membership);
    const locked = this.busy || membership.behind === 'recovering';
    return html`${absent.length > 0 ? html`<button class="compact" ?disabled=${locked} @click=${() => this.#run(publishIn, absent, membership)}>${msg(str`Publish in ${name}`)}</button>` : nothing}
    ${there.length > 0 && store.memberships.length > 1 ? html`<button class="compact" ?disabled=${locked} @click=${() => this.#ask(membership)}>${msg(str`Withdraw from ${name}`)}</button>` : nothing}`;
  }

  #confirmation(membership: Membership): TemplateResult {
    const { there } = this.#split(membership);
    const name = nameOf(this.archivelet.store, membership);
    return confirmation({
      warning: msg(
        str`Records to withdraw from ${name}: ${formatCount(there.length)}. They stay in your library and your other communities.`,
      ),
      label: msg('Withdraw'),
      onConfirm: () => this.#run(withdrawFrom, there, membership),
      onKeep: () => this.#ask(undefined),
    });
  }

  async #ask(membership: Membership | undefined): Promise<void> {
    this.asked = membership;
    await this.focusOn(membership ? '#keep' : 'button');
  }

  async #run(work: typeof publishIn, ids: string[], membership: Membership): Promise<void> {
    const { store, notices } = this.archivelet;
    const name = nameOf(store, membership);
    [this.asked, this.busy] = [undefined, true];
    await this.archivelet.writePublicly(async () => {
      for (const part of inBatches(ids)) await work(store, part, membership.id);
      const sent = ids.filter((id) => store.records.get(id)?.communities.includes(membership.id));
      const text =
        work === publishIn
          ? msg(
              str`Records on their way to ${name}: ${formatCount(sent.length)} of ${formatCount(ids.length)}.`,
            )
          : msg(str`Records being withdrawn from ${name}: ${formatCount(ids.length)}.`);
      notices.add({ tone: 'good', text });
    });
    this.busy = false;
    await this.focusOn('button');
  }

  static override styles = [
    communityStyles,
    css`
      :host > * {
        justify-content: end;
        margin-top: 0.5rem;
      }
    `,
  ];
}
