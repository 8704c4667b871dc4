import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { publishedIn, startLeaving, startMove } from '../../../core/archivelet/leaving.ts';
import type { LeavingChoice, Membership } from '../../../core/archivelet/tables.ts';
import { contactLink, quoteAdministrator } from '../wording/moderation.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { formatCount } from '../wording/formats.ts';
import { leavingNotice } from './leaving-notice.ts';
import { hostOf, nameOf } from '../wording/community-names.ts';
import { partingChoice } from './parting-choice.ts';
import { describeStanding, SafetyCache } from './standing.ts';
import { communityStyles } from './styles.ts';

/** One membership: how it stands, and the way to leave it. */
@customElement('community-card')
@localized()
export class CommunityCard extends ArchiveletElement {
  @property({ attribute: false }) membership!: Membership;
  /** Set while the author is asked how to leave. */
  @state() private parting: LeavingChoice | undefined;
  readonly #safeties = new SafetyCache();

  override render(): TemplateResult {
    const { archivelet, membership, parting } = this;
    const { store, link } = archivelet;
    const { id, origin, leaving, movingTo } = membership;
    const name = nameOf(store, membership);
    const { tone, label, detail, retry } = describeStanding(
      archivelet,
      id,
      this.#safeties.in(store, id),
    );
    const others = store.memberships.filter((each) => each.id !== id && !each.leaving);
    const mayLeave = others.length > 0 && !leaving && !movingTo;
    return html`<div class="card stack" role="group" aria-labelledby="name">
      <div class="stack tight">
        <div class="row spread">
          <h3 id="name" dir="auto">${name}</h3>
          <span class="badge ${tone}">${label}</span>
        </div>
        <div class="row spread small">
          <p class="muted">
            <a href="${origin}/" target="_blank" rel="noreferrer">${hostOf(origin)}</a> ·
            ${msg(str`Your papers there: ${formatCount(publishedIn(store, id).length)}`)}
          </p>
          ${retry ? html`<button class="compact" @click=${() => link.reconnect()}>${retry}</button>` : nothing}
          ${mayLeave && !parting ? html`<button id="leave" class="compact quiet" @click=${() => this.#ask('copies')}>${msg('Leave…')}</button>` : nothing}
        </div>
        ${this.#admission(detail)}
      </div>
      ${mayLeave && parting ? this.#question(name, parting, others) : nothing}
      ${leaving && !movingTo ? leavingNotice(archivelet, membership) : nothing}
    </div>`;
  }

  #admission(detail: string | undefined): TemplateResult | typeof nothing {
    const { store, link } = this.archivelet;
    const status = link.statusIn(this.membership.id);
    const code = 'code' in status ? status.code : undefined;
    const lines = [
      ...(status.state === 'deferred' && code === 'blocked'
        ? quoteAdministrator(status.reason)
        : []),
      detail,
      (code === 'invitation' || code === 'taken') &&
        msg('If the administrator sends you a link, paste it below.'),
    ].filter(Boolean);
    if (lines.length === 0) return nothing;
    return html`<p class="small">
      ${lines.join(' ')} ${code ? contactLink(store.profileOf(this.membership.id)) : nothing}
    </p>`;
  }

  #question(name: string, parting: LeavingChoice, others: Membership[]): TemplateResult {
    const { archivelet } = this;
    const { store } = archivelet;
    const { id } = this.membership;
    const act = async (work: () => Promise<void>): Promise<void> => {
      if (await archivelet.writePublicly(work)) this.parting = undefined;
    };
    const move = (to: Membership): Promise<void> =>
      act(() => startMove(store, id, to.id)).then(() => window.scrollTo(0, 0));
    const any = publishedIn(store, id).length > 0;
    return html`${any ? partingChoice(name, ['copies', 'withdraw'], parting, (chosen) => (this.parting = chosen)) : nothing}
      <div class="row">
        <button @click=${() => act(() => startLeaving(store, id, parting))}>
          ${msg(str`Leave ${name}`)}
        </button>
        ${(any ? others : []).map((to) => html`<button class="quiet" @click=${() => move(to)}>${msg(str`Move to ${nameOf(store, to)} instead`)}</button>`)}
        <button id="stay" class="quiet" @click=${() => this.#ask(undefined)}>${msg('Stay')}</button>
      </div>`;
  }

  async #ask(parting: LeavingChoice | undefined): Promise<void> {
    this.parting = parting;
    await this.focusOn(parting ? '#copies, #stay' : '#leave');
  }

  static override styles = communityStyles;
}
