import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keepAbout } from '../../../core/archivelet/about.ts';
import { communityAddressIn } from '../../../core/archivelet/community-address.ts';
import { publishedIn, startMove } from '../../../core/archivelet/leaving.ts';
import { changeAddress, join } from '../../../core/archivelet/memberships.ts';
import type { Membership } from '../../../core/archivelet/tables.ts';
import { takeAccessToken } from '../account/links.ts';
import { fieldStyles, textField } from '../forms/fields.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { heldFilesNote } from './held-files.ts';
import { describeTerms, type Found, lookUp } from './look-up.ts';
import { hostOf, nameOf, plainName } from '../wording/community-names.ts';
import { communityStyles } from './styles.ts';

/** Takes a community's address or one of its links, and shows whose it is before anything is sent. */
@customElement('join-form')
@localized()
export class JoinForm extends ArchiveletElement {
  @state() private typed = '';
  @state() private outcome: Found | string | undefined;
  @state() private looking = false;

  override render(): TemplateResult {
    const { outcome } = this;
    return html`<form @submit=${(event: Event) => this.#submit(event)}>
        ${textField({
          id: 'address',
          label: msg('Join another community'),
          hint: msg('Its address, or a link that its administrator sent you.'),
          value: this.typed,
          problem: typeof outcome === 'string' ? outcome : undefined,
          onInput: (value) =>
            ([this.typed, this.outcome, this.looking] = [value, undefined, false]),
        })}
        <button>${this.looking ? msg('Looking…') : msg('Find it')}</button>
      </form>
      ${typeof outcome === 'object' ? this.#offer(outcome) : nothing}`;
  }

  #offer(found: Found): TemplateResult {
    const { store } = this.archivelet;
    const { origin, about, invitation } = found;
    const former = store.memberships.find((each) => about.hosts.includes(hostOf(each.origin)));
    const { home } = store;
    const shut =
      about.admission === 'invitation' &&
      !invitation &&
      !store.allMemberships.some((each) => each.origin === origin);
    return html`<div id="found" class="notice stack" tabindex="-1">
      <div class="stack tight">
        <h3 dir="auto">${plainName(about.profile.name)}</h3>
        <p class="small">${hostOf(origin)}</p>
        ${about.profile.description ? html`<p dir="auto">${about.profile.description}</p>` : nothing}
        <p class="small">${describeTerms(about, Boolean(invitation)).join(' ')}</p>
      </div>
      ${former ? this.#sameCommunity(found, former) : nothing}
      <div class="row">
        <button class="primary" ?disabled=${shut} @click=${() => this.#join(found)}>
          ${msg('Join')}
        </button>
        ${home ? html`<button ?disabled=${shut || store.recovering} @click=${() => this.#join(found, home)}>${msg(str`Move there from ${nameOf(store, home)}`)}</button>` : nothing}
      </div>
      <p class="small">
        ${msg('Joining publishes nothing. Moving publishes your papers there, and then helps you leave.')}
      </p>
      ${home ? heldFilesNote(store, publishedIn(store, home.id)) : nothing}
    </div>`;
  }

  /** Any server can say so, and it would then be served the other's papers. So the author decides. */
  #sameCommunity({ origin, about }: Found, former: Membership): TemplateResult {
    const { archivelet } = this;
    const follow = async (): Promise<void> => {
      await keepAbout(archivelet.store, origin, about);
      await changeAddress(archivelet.store, former.id, origin);
      this.#clear();
    };
    return html`<div class="row spread">
      <p>
        ${msg(str`It says that it is your community at ${hostOf(former.origin)}, under a new address. If you know that to be true, your papers there can follow.`)}
      </p>
      <button @click=${() => archivelet.writePublicly(follow)}>
        ${msg('Use the new address')}
      </button>
    </div>`;
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const { typed } = this;
    this.looking = true;
    const outcome = await this.#read(typed);
    if (this.typed !== typed) return;
    [this.outcome, this.looking] = [outcome, false];
    if (outcome === undefined) this.#clear();
    else await this.focusOn(typeof outcome === 'object' ? '#found' : 'input');
  }

  /** A link from a community that the author is in already is taken at once. */
  async #read(typed: string): Promise<Found | string | undefined> {
    const { archivelet } = this;
    const { origin, token } = communityAddressIn(typed) ?? {};
    if (!origin) return msg('Please give an address like papers.example.org.');
    if (token?.kind === 'damaged')
      return msg('That link is incomplete. Please copy all of it, and try again.');
    const memberAt = (address: string): Membership | undefined =>
      archivelet.store.memberships.find((each) => each.origin === address);
    if (token?.kind === 'rebind' && memberAt(origin)?.identity.id !== token.id) {
      return msg(
        'That link gives a new key to an archivelet that is not in this library. Open it in its own tab instead.',
      );
    }
    if (token && memberAt(origin)) {
      await archivelet.write(() => takeAccessToken(archivelet, token, origin));
      // The offer of a new key stands above the settings.
      if (token.kind === 'rebind') window.scrollTo(0, 0);
      return undefined;
    }
    const found = memberAt(origin) ? { origin } : await lookUp(origin, token?.token);
    if (typeof found === 'string' || ('about' in found && !memberAt(found.origin))) return found;
    return msg('You are in this community already.');
  }

  async #join({ origin, about, invitation }: Found, from?: Membership): Promise<void> {
    const { store, notices } = this.archivelet;
    await this.archivelet.writePublicly(async () => {
      await keepAbout(store, origin, about);
      const joined = await join(store, origin, invitation);
      this.#clear();
      if (from) {
        await startMove(store, from.id, joined.id);
        return window.scrollTo(0, 0);
      }
      const text = msg(
        str`${nameOf(store, joined)} is now among your communities. Save your recovery key again, so that it covers this one.`,
      );
      notices.add({ tone: 'good', text });
    });
  }

  #clear(): void {
    [this.typed, this.outcome] = ['', undefined];
  }

  static override styles = [
    communityStyles,
    fieldStyles,
    css`
      form {
        display: grid;
        grid-template-columns: minmax(0, 30rem) auto;
        justify-content: start;
        align-items: start;
        gap: 0.75rem;
      }
      form button {
        height: 2.625rem;
        margin-top: calc(0.875lh + 0.25rem);
        white-space: nowrap;
      }
    `,
  ];
}
