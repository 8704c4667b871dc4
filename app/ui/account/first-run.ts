import { localized, msg } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { elsewhereHint } from './elsewhere-hint.ts';
import { brand, brandStyles } from '../blocks/brand.ts';
import { languageSwitch } from '../blocks/language-switch.ts';
import { safariArrival, safariMode } from '../blocks/safari.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import './backup-picker.ts';
import './contact-form.ts';
import './invitation-form.ts';
import './key-picker.ts';
import './rebind-prompt.ts';

@customElement('first-run')
@localized()
export class FirstRun extends ArchiveletElement {
  override render(): TemplateResult {
    const { profile, about, settings, invitation } = this.archivelet.store;
    const uninvited = about?.admission === 'invitation' && !invitation;
    const moving = safariMode() === 'installed';
    const purpose = about?.review
      ? msg(
          'An archivelet is a small archive of your own. Your papers stay with you, and readers find them in your community’s portal once its administrator has reviewed them.',
        )
      : msg(
          'An archivelet is a small archive of your own. Your papers stay with you, and readers find them in your community’s portal as soon as you publish.',
        );
    return html`
      <div class="stack wide">
        <div class="masthead">
          ${brand(profile.name, about?.logo)} ${languageSwitch(this.archivelet)}
        </div>
        <div class="stack">
          <h1>${msg('Publish your papers from this browser')}</h1>
          <p class="lead muted">${purpose}</p>
          <p class="lead muted">${this.#terms()}</p>
        </div>
      </div>
      <div class="stack wide">
        ${moving ? this.#waysBack(moving) : nothing}
        ${uninvited && !settings.rebind ? html`<invitation-form .archivelet=${this.archivelet}></invitation-form>` : nothing}
        ${settings.rebind ? html`<rebind-prompt .archivelet=${this.archivelet}></rebind-prompt>` : html`<contact-form .archivelet=${this.archivelet}></contact-form>`}
        ${moving ? nothing : this.#waysBack(moving)} ${elsewhereHint(this.archivelet.store)}
      </div>
    `;
  }

  #waysBack(moving: boolean): TemplateResult {
    const [heading, advice] = moving
      ? safariArrival()
      : [
          msg('Been here before?'),
          msg('Choose the backup or the key file that you saved, and your papers come back.'),
        ];
    return html`<section class="stack ${moving ? 'notice' : ''}">
      <div class="stack tight">
        <h2>${heading}</h2>
        <p class="small ${moving ? '' : 'muted'}">${advice}</p>
      </div>
      <backup-picker .archivelet=${this.archivelet}></backup-picker>
      <key-picker .archivelet=${this.archivelet}></key-picker>
    </section>`;
  }

  #terms(): string {
    const { about, invitation } = this.archivelet.store;
    if (invitation) return msg('You have an invitation, and need no password.');
    if (about?.admission === 'approval') {
      return msg(
        'The administrator approves each new author. You can add your papers while you wait.',
      );
    }
    return about?.admission === 'invitation' || about?.review
      ? msg('There is no password.')
      : msg('There is no password, and nobody to wait for.');
  }

  static override styles = [
    baseStyles,
    brandStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr));
        gap: 2rem 4.5rem;
        padding-top: clamp(0rem, 14vw - 4rem, 14vh);
      }
      .masthead {
        display: flex;
        align-items: center;
        justify-content: space-between;
        gap: 1rem;
      }
      .language {
        flex: none;
      }
      h1 {
        font-size: clamp(2rem, 1.4rem + 2.4vw, 2.9rem);
        line-height: 1.12;
        text-wrap: balance;
      }
      h1:lang(zh) {
        line-height: 1.3;
      }
      h2 {
        font-size: 1.05rem;
      }
      .lead {
        font: 1.15rem/1.55 var(--serif);
      }
      contact-form {
        padding: clamp(1.1rem, 4vw, 1.75rem);
        border: 1px solid var(--rule);
        border-radius: 10px;
        background: var(--surface);
      }
      code {
        font-family: var(--mono);
        overflow-wrap: anywhere;
        user-select: all;
      }
      section.stack {
        padding-inline: clamp(1.1rem, 4vw, 1.75rem);
      }
    `,
  ];
}
