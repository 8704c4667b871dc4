import { localized, msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { allows } from '../../../core/archivelet/standard.ts';
import { ERASED_REASON } from '../../../core/storage/erasure.ts';
import '../account/backup-saver.ts';
import '../account/invitation-form.ts';
import '../account/rebind-prompt.ts';
import { saveKeyButton } from '../account/save-key.ts';
import { communityReminder, hasMovedOut } from '../communities/community-reminder.ts';
import { contactLink, quoteAdministrator } from '../wording/moderation.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { hrefOf } from '../state/navigation.ts';
import { baseStyles } from '../styles.ts';
import { cachingLabels } from '../wording/vocabulary.ts';
import { conflictAlert } from './conflict-alert.ts';
import { correctionReminder } from './correction-reminder.ts';
import { recoveryReminder } from './recovery-reminder.ts';
import { safariReminder } from '../blocks/safari.ts';

type Reminder = TemplateResult | typeof nothing;

/** Conditions that last until the author or the link has dealt with them. None is modal. */
@customElement('app-reminders')
@localized()
export class AppReminders extends ArchiveletElement {
  override render(): TemplateResult {
    const { link, store, otherAddress } = this.archivelet;
    const refused = link.status.state === 'refused' && link.status.code === 'origin';
    const misplaced =
      (refused && store.home?.origin === store.origin) || otherAddress !== undefined;
    const moving = communityReminder(this.archivelet);
    return html`${this.#update()}${misplaced ? this.#wrongAddress() : [this.#admission(), moving, hasMovedOut(store) ? nothing : recoveryReminder(this.archivelet, this.#inSettings), conflictAlert(this.archivelet), correctionReminder(this.archivelet), this.#caching(), moving ? nothing : [this.#key(), this.#safari()]]}`;
  }

  /** The settings have a button of their own. */
  get #inSettings(): boolean {
    return this.archivelet.navigation.route.view === 'settings';
  }

  #update(): Reminder {
    const { worker, intake } = this.archivelet;
    if (!worker.updateWaiting) return nothing;
    if (intake.unfinished) {
      return html`<p class="notice">
        ${msg('A new release of Kepler is ready. You can update once your import is finished or cancelled.')}
      </p>`;
    }
    return html`<div class="notice row">
      <p>${msg('A new release of Kepler is ready. Your drafts are kept.')}</p>
      <button @click=${() => worker.acceptUpdate()}>${msg('Update now')}</button>
    </div>`;
  }

  #wrongAddress(): Reminder {
    const { otherAddress } = this.archivelet;
    const url = otherAddress && `${otherAddress}/app/`;
    return html`<div class="notice caution stack">
      <h2>${msg('Your community is at another address')}</h2>
      <p>
        ${msg(str`This browser keeps your archivelet under ${location.host}, and it cannot connect from there. Save a backup, open the new address and restore the backup there.`)}
      </p>
      ${this.#inSettings ? nothing : html`<backup-saver .archivelet=${this.archivelet}></backup-saver>`}
      <div class="row">
        ${url ? html`<a href=${url} target="_blank">${url}</a>` : msg('Ask whoever runs this server for the new address.')}
      </div>
    </div>`;
  }

  #admission(): Reminder {
    const { archivelet } = this;
    const { status } = archivelet.link;
    const { settings, profile } = archivelet.store;
    if (settings.rebind) return html`<rebind-prompt .archivelet=${archivelet}></rebind-prompt>`;
    if (status.state === 'refused' && status.code === 'invitation') {
      return html`<invitation-form .archivelet=${archivelet}></invitation-form>`;
    }
    if (status.state !== 'deferred' || status.code !== 'blocked') return nothing;
    const erased = status.reason === ERASED_REASON;
    return html`<div class="notice bad stack tight">
      <h2>
        ${erased ? msg('This archivelet has been erased') : msg('The administrator has blocked this archivelet')}
      </h2>
      ${quoteAdministrator(status.reason).map((line) => html`<p>${line}</p>`)}
      <p>
        ${msg('Readers cannot see your records. Everything stays in this browser.')}
        ${contactLink(profile)}
      </p>
    </div>`;
  }

  #caching(): Reminder {
    const { profile, settings, recovering } = this.archivelet.store;
    if (allows(profile.caching, settings.caching) || recovering || this.#inSettings) {
      return nothing;
    }
    const mode = cachingLabels()[settings.caching];
    return html`<p class="notice caution">
      ${msg(str`Your usual choice for copies, “${mode}”, is not allowed in this community. What you have published stays as it is.`)}
      <a href=${hrefOf({ view: 'settings' })}>${msg('Choose another.')}</a>
    </p>`;
  }

  #key(): Reminder {
    const { records, settings, home } = this.archivelet.store;
    if (records.size === 0 || home?.keyOutcome === 'refused') return nothing;
    if (settings.recoveryKeySaved || this.#inSettings) return nothing;
    return html`<div class="notice caution row">
      <p>
        ${msg('Browsers sometimes clear their storage. One small file lets you get your papers back, here or on another computer.')}
      </p>
      ${saveKeyButton(this.archivelet)}
    </div>`;
  }

  #safari(): Reminder {
    const { records, drafts } = this.archivelet.store;
    if (records.size + drafts.size === 0 || this.#inSettings) return nothing;
    return safariReminder(() => this.requestUpdate());
  }

  static override styles = [
    baseStyles,
    css`
      :host > * {
        margin-bottom: 1.75rem;
      }
      .ways {
        align-items: start;
      }
      :host > :is(arrival-prompt, move-guide, move-ending) {
        margin-bottom: 0;
      }
      h2 {
        font-size: 1.1rem;
      }
    `,
  ];
}
