import { localized, msg } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { archiveletBaseUrl } from '../../../core/addresses.ts';
import { isRestricted } from '../../../core/archivelet/moderation.ts';
import '../account/backup-picker.ts';
import '../account/backup-saver.ts';
import '../account/contact-form.ts';
import '../account/key-picker.ts';
import { saveKeyButton } from '../account/save-key.ts';
import { communitiesSection } from '../communities/communities-section.ts';
import { mailSection } from '../mail/prompts.ts';
import { safariMode, safariMoveSteps } from '../blocks/safari.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import './caching-choice.ts';
import './storage-use.ts';

@customElement('settings-view')
@localized()
export class SettingsView extends ArchiveletElement {
  override render(): TemplateResult {
    return html`<div class="stack wide">
      <h1>${msg('Settings')}</h1>
      <section class="stack">
        <h2 class="ruled">${msg('About you')}</h2>
        <contact-form .archivelet=${this.archivelet}></contact-form>
      </section>
      ${mailSection(this.archivelet)}
      <section class="stack">
        <h2 class="ruled">${msg('Copies of your files')}</h2>
        <caching-choice .archivelet=${this.archivelet}></caching-choice>
      </section>
      ${communitiesSection(this.archivelet)} ${this.#backup()} ${this.#recovery()}
      ${this.#thisBrowser()} ${this.#forLibrarians()}
    </div>`;
  }

  #backup(): TemplateResult {
    return html`<section class="stack">
      <h2 class="ruled">${msg('Backup')}</h2>
      <p class="muted">
        ${msg('One zip of everything here, drafts and closed files included. You can read it without Kepler.')}
      </p>
      <backup-saver .archivelet=${this.archivelet}></backup-saver>
      <p class="muted">${msg('Restoring adds what is missing, and overwrites nothing newer.')}</p>
      <backup-picker .archivelet=${this.archivelet}></backup-picker>
    </section>`;
  }

  #recovery(): TemplateResult {
    const { records, settings } = this.archivelet.store;
    const outdated = this.archivelet.store.memberships.some((m) => m.keyOutcome === 'refused');
    return html`<section class="stack">
      <h2 class="ruled">${msg('Recovery')}</h2>
      <p class="muted">
        ${msg('With your key, any browser can become this archivelet and fetch its records and copied files from the portal. It does not bring back drafts or closed files. Keep it private: whoever has it can publish as you.')}
      </p>
      <div class="row">
        ${saveKeyButton(this.archivelet)}
        <span class="badge ${settings.recoveryKeySaved ? 'good' : 'caution'}"
          >${settings.recoveryKeySaved ? msg('You have saved it') : msg('Not saved yet')}</span
        >
      </div>
      ${
        records.size === 0 || outdated
          ? html`<p class="muted">
                ${outdated ? msg('If this archivelet has been given a new key, choose that here.') : msg('Did you have an archivelet before? Choose its key, and it takes the place of this one.')}
              </p>
              <key-picker .archivelet=${this.archivelet}></key-picker>`
          : nothing
      }
    </section>`;
  }

  #thisBrowser(): TemplateResult {
    const { installed, offered } = this.archivelet.installation;
    const way = offered
      ? msg('To get it, press Install beside the link to the portal.')
      : msg('Look for Install or Add to Home Screen in your browser’s menu.');
    return html`<section class="stack">
      <h2 class="ruled">${msg('Storage')}</h2>
      <storage-use .archivelet=${this.archivelet}></storage-use>
      ${safariMode() === 'tab' ? safariMoveSteps() : nothing}
      ${installed || safariMode() ? nothing : html`<p class="muted">${msg('As an installed app, Kepler has its own window, and browsers take more care of its storage.')} ${way}</p>`}
    </section>`;
  }

  #forLibrarians(): TemplateResult {
    const { store, community } = this.archivelet;
    const id = store.identity?.id ?? '';
    const [endpoint, url] = isRestricted(store)
      ? [
          msg(
            'The community’s OAI-PMH base URL. Your own answers the portal alone while records are reviewed, or any of yours is held back.',
          ),
          `${community}/oai`,
        ]
      : [
          msg('OAI-PMH base URL, which answers while Kepler is open here'),
          archiveletBaseUrl(community, id),
        ];
    return html`<section class="stack">
      <h2 class="ruled">${msg('For librarians')}</h2>
      <dl class="small">
        <dt class="muted">${msg('Archivelet id')}</dt>
        <dd><code>${id}</code></dd>
        <dt class="muted">${endpoint}</dt>
        <dd><code>${url}</code></dd>
      </dl>
    </section>`;
  }

  static override styles = [
    baseStyles,
    css`
      contact-form {
        max-width: 30rem;
      }
      dd {
        margin-bottom: 0.75rem;
      }
      code {
        font-family: var(--mono);
        overflow-wrap: anywhere;
        user-select: all;
      }
    `,
  ];
}
