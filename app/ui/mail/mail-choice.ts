import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Membership } from '../../../core/archivelet/tables.ts';
import { askForMail, type MailStanding, type Wish } from '../../../core/subscription.ts';
import { nameOf } from '../wording/community-names.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';

const CHANGED = 'mail-choice';

function describeTrouble(trouble: MailStanding['trouble']): string | undefined {
  const texts = {
    limit: msg(
      'Too many confirmations have been asked for, so none was sent. Please try again later.',
    ),
    address: msg('Mail cannot be sent to this address. Please correct it in Settings.'),
    blocked: msg('The administrator has blocked this archivelet, so it cannot ask for mail.'),
    undelivered: msg(
      'The last mail could not be delivered. Please check your address in Settings.',
    ),
  };
  return trouble && texts[trouble];
}

function describeStanding({ state: stage, address }: MailStanding): string {
  return {
    off: msg(str`No mail is sent. If you ask for it, it goes to ${address}.`),
    unconfirmed: msg(str`To confirm, open the link in the mail to ${address}.`),
    on: msg(str`Decisions are mailed to ${address}.`),
  }[stage];
}

/** Whether one community tells the author of its decisions by mail. Only the community keeps that. */
@customElement('mail-choice')
@localized()
export class MailChoice extends ArchiveletElement {
  /** The membership's id. */
  @property() community = '';
  /** Beside something that waits, it only offers, and shows nothing where it cannot. */
  @property({ type: Boolean }) brief = false;
  @state() private standing: MailStanding | undefined;
  @state() private failed = false;
  @state() private busy = false;
  /** What the standing was last asked for with. */
  #asked = '';
  #turn = 0;

  get #membership(): Membership | undefined {
    return this.archivelet.store.membership(this.community);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The link in the mail is opened elsewhere, and this may be on the page twice.
    const look = (): void => void (this.busy || this.#ask('look'));
    for (const event of ['focus', CHANGED])
      window.addEventListener(event, look, this.whileConnected);
  }

  override willUpdate(): void {
    const { link, language } = this.archivelet;
    const { identity, contactChanged } = this.#membership ?? {};
    const { state: linked } = link.statusIn(this.community);
    const asked = [identity?.id, identity?.email, contactChanged, linked, language.current].join();
    if (asked !== this.#asked && !this.busy) {
      this.#asked = asked;
      void this.#ask('look');
    }
  }

  override render(): TemplateResult | typeof nothing {
    const { store } = this.archivelet;
    const { standing, brief } = this;
    const membership = this.#membership;
    if (!membership || (brief && !standing)) return nothing;
    const name = store.memberships.length > 1 && nameOf(store, membership);
    const trouble = this.failed
      ? msg('This needs a connection to the community. Please try again when you are online.')
      : describeTrouble(standing?.trouble);
    const told = standing && !(brief && standing.state === 'off') && describeStanding(standing);
    return html`<div class="stack tight ${brief ? 'small' : ''}">
      ${name ? html`<strong dir="auto">${name}</strong>` : nothing}
      <div aria-live="polite">
        ${told ? html`<p class="muted">${told}</p>` : nothing}
        ${trouble ? html`<p class="notice caution">${trouble}</p>` : nothing}
      </div>
      ${this.#buttons()}
    </div>`;
  }

  #buttons(): TemplateResult | typeof nothing {
    const stage = this.standing?.state;
    if (!stage || (this.brief && stage !== 'off')) return nothing;
    const button = (wish: Wish, label: string): TemplateResult =>
      html`<button class=${this.brief ? 'compact' : ''} @click=${() => this.#choose(wish)}>
        ${label}
      </button>`;
    const start = stage === 'off' ? msg('Tell me by email') : msg('Send the link again');
    return html`<div class="row">
      ${stage === 'on' ? nothing : button('start', start)}
      ${stage === 'off' ? nothing : button('stop', msg('Stop the mail'))}
    </div>`;
  }

  async #choose(wish: Wish): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await this.#ask(wish);
    window.dispatchEvent(new Event(CHANGED));
    this.busy = false;
  }

  async #ask(wish: Wish): Promise<void> {
    const { store, language } = this.archivelet;
    const [membership, turn] = [this.#membership, ++this.#turn];
    const answer = await (membership && !store.settings.offline
      ? askForMail(membership.origin, membership.identity, wish, language.current).catch(
          () => undefined,
        )
      : undefined);
    if (turn !== this.#turn) return;
    this.failed = !answer && (wish !== 'look' || !this.brief);
    if (answer) this.standing = answer;
  }

  static override styles = [
    baseStyles,
    css`
      p {
        overflow-wrap: anywhere;
      }
      p + p {
        margin-top: 0.5rem;
      }
    `,
  ];
}
