import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import {
  addressIn,
  cancelMove,
  publishedIn,
  startLeaving,
  startMove,
} from '../../../core/archivelet/leaving.ts';
import type { LeavingChoice, Membership } from '../../../core/archivelet/tables.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { formatCount } from '../wording/formats.ts';
import { leavingNotice } from './leaving-notice.ts';
import { moveSteps, stepStyles } from './move-steps.ts';
import { nameOf } from '../wording/community-names.ts';
import { partingChoice } from './parting-choice.ts';
import { describeStanding, SafetyCache } from './standing.ts';
import { communityStyles, reminderStyles } from './styles.ts';

/** The first half of a move. Its state is all in the store, so it goes on after a reload. */
@customElement('move-guide')
@localized()
export class MoveGuide extends ArchiveletElement {
  @property({ attribute: false }) from!: Membership;
  @property({ attribute: false }) to!: Membership;
  @state() private parting: LeavingChoice = 'copies';
  /** The author has chosen not to wait for what the new community holds back. */
  @state() private goingOn = false;
  readonly #safeties = new SafetyCache();

  override render(): TemplateResult {
    const { archivelet, from, to } = this;
    const { store, link } = archivelet;
    const name = nameOf(store, to);
    if (from.leaving) return moveSteps(name, 'leave', leavingNotice(archivelet, from));
    const ids = publishedIn(store, from.id);
    const unseen = ids.filter((id) => !addressIn(store, id, to.id));
    const { underway, faults } = this.#safeties.in(store, to.id);
    const settled = link.statusIn(to.id).state === 'online' && !underway;
    return settled && (unseen.length + faults.length === 0 || this.goingOn)
      ? moveSteps(name, 'leave', this.#leaving(unseen.length))
      : moveSteps(name, 'publish', this.#publishing(ids.length, unseen, settled));
  }

  #publishing(total: number, unseen: string[], settled: boolean): TemplateResult {
    const { archivelet, from, to } = this;
    const { store } = archivelet;
    const { tone, label, detail } = describeStanding(
      archivelet,
      to.id,
      this.#safeties.in(store, to.id),
    );
    const unsent = unseen.some((id) => !store.records.get(id)?.communities.includes(to.id));
    const again = (): Promise<boolean> =>
      archivelet.writePublicly(() => startMove(store, from.id, to.id));
    const seen = total - unseen.length;
    return html`<p id="seen" role="status">
        ${msg(str`Papers that readers can see there: ${formatCount(seen)} of ${formatCount(total)}.`)}
      </p>
      <progress aria-labelledby="seen" max=${total || 1} value=${seen}></progress>
      <p><span class="badge ${tone}">${label}</span> <span class="small">${detail}</span></p>
      ${settled ? html`<p>${msg('The rest await review or are held back, or a file could not be copied. Each record’s page says which. You can close this tab and go on later.')}</p>` : nothing}
      <div class="row">
        ${unsent ? html`<button @click=${again}>${msg('Publish the rest there')}</button>` : nothing}
        ${settled ? html`<button @click=${() => (this.goingOn = true)}>${msg('Go on without them')}</button>` : nothing}
        ${this.#cancel()}
      </div>`;
  }

  #leaving(unseen: number): TemplateResult {
    const { archivelet, from, to, parting } = this;
    const { store } = archivelet;
    const name = nameOf(store, from);
    const early = this.#safeties.in(store, to.id).faults.length > 0;
    const notes = [
      unseen > 0 &&
        msg(
          str`Papers that readers cannot see in the new community, and that stay as copies: ${formatCount(unseen)}.`,
        ),
      parting === 'pointers' &&
        early &&
        msg('Some files have no copy in the new community yet, so the old copies have to stay.'),
      parting === 'pointers' &&
        store.aboutAt(from.origin)?.review &&
        msg(
          str`${name} reviews its records, so it shows these links only if it harvests the new community. Ask its administrator.`,
        ),
    ].filter(Boolean);
    const leave = (): Promise<boolean> =>
      archivelet.writePublicly(() => startLeaving(store, from.id, parting));
    return html`${partingChoice(name, ['copies', 'pointers'], parting, (chosen) => (this.parting = chosen))}
      ${notes.map((note) => html`<p class="notice caution">${note}</p>`)}
      <div class="row">
        <button class="primary" ?disabled=${parting === 'pointers' && early} @click=${leave}>
          ${msg(str`Leave ${name}`)}
        </button>
        ${this.#cancel()}
      </div>`;
  }

  #cancel(): TemplateResult {
    const { archivelet, from } = this;
    return html`<button
      class="quiet"
      @click=${() => archivelet.write(() => cancelMove(archivelet.store, from.id))}
    >
      ${msg('Stay in both')}
    </button>`;
  }

  static override styles = [communityStyles, reminderStyles, stepStyles];
}
