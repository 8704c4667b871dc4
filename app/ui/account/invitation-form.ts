import { localized, msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { accessTokenIn } from '../../../core/archivelet/access-token.ts';
import { communityAddressIn } from '../../../core/archivelet/community-address.ts';
import { fieldStyles, textField } from '../forms/fields.ts';
import { contactLink } from '../wording/moderation.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { takeAccessToken } from './links.ts';

/** Takes a pasted link, since an installed app has no address bar to open one in. */
@customElement('invitation-form')
@localized()
export class InvitationForm extends ArchiveletElement {
  @state() private typed = '';
  @state() private refusal: string | undefined;

  override render(): TemplateResult {
    const { store } = this.archivelet;
    const { profile, home } = store;
    const invitation = store.invitationAt(home?.origin ?? store.origin);
    const need = invitation
      ? msg(
          'That invitation has expired or been revoked. Please ask the administrator for a new one.',
        )
      : msg(
          'Publishing here takes an invitation. Open the link that the administrator sent you, or paste it below.',
        );
    return html`<form class="notice caution stack" @submit=${(event: Event) => this.#submit(event)}>
      <p>${need}</p>
      ${textField({
        id: 'invitation',
        label: msg('Invitation link'),
        value: this.typed,
        problem: this.refusal,
        onInput: (value) => {
          this.typed = value;
          this.refusal = undefined;
        },
      })}
      <div class="row"><button>${msg('Use invitation')}</button>${contactLink(profile)}</div>
    </form>`;
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const accessToken = accessTokenIn(this.typed);
    const { store } = this.archivelet;
    const origin = store.home?.origin ?? store.origin;
    // Another community's token must not reach this one's server.
    const named = communityAddressIn(this.typed)?.origin ?? origin;
    if (!accessToken || accessToken.kind === 'damaged') {
      this.refusal = msg('This is not an invitation link. Please paste all of it.');
    } else if (named === origin) {
      await this.archivelet.write(() => takeAccessToken(this.archivelet, accessToken, origin));
    } else {
      this.refusal = msg(str`This link is for another community, at ${new URL(named).host}.`);
    }
    if (this.refusal) await this.focusOn('input');
  }

  static override styles = [baseStyles, fieldStyles];
}
