import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { changeSettings } from '../../../core/archivelet/memberships.ts';
import { rebind } from '../../../core/archivelet/rebinding.ts';
import { KeyRefused } from '../../../core/archivelet/recovery-key.ts';
import type { Identity } from '../../../core/identity.ts';
import { ERASED_REASON } from '../../../core/storage/erasure.ts';
import { Refusal } from '../../../core/tunnel/events.ts';
import { describeErasedArchivelet, quoteAdministrator } from '../wording/moderation.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { baseStyles } from '../styles.ts';
import { describeFailure } from '../wording/failures.ts';
import { describeOtherArchivelet } from './links.ts';

function describeRebindFailure(error: unknown): string {
  if (error instanceof KeyRefused) return describeOtherArchivelet();
  if (error instanceof DOMException) return describeFailure(error);
  if (!(error instanceof Refusal)) return msg('The server cannot be reached. Please try again.');
  if (error.message === ERASED_REASON) return describeErasedArchivelet();
  return error.code === 'blocked'
    ? [msg('This archivelet is blocked.'), ...quoteAdministrator(error.message)].join(' ')
    : msg(str`Please try again later. The server said: ${error.message}`);
}

/** Asks before the administrator's one-time link for a new key is used up. */
@customElement('rebind-prompt')
@localized()
export class RebindPrompt extends ArchiveletElement {
  @state() private busy = false;
  @state() private failure: { error: unknown } | undefined;

  override render(): TemplateResult | typeof nothing {
    const { settings, allMemberships } = this.archivelet.store;
    if (!settings.rebind) return nothing;
    const { identity, token } = settings.rebind;
    const { id } = identity;
    const effect = allMemberships.some((each) => each.identity.id === id)
      ? msg('This link gives your archivelet a new key. Your papers stay as they are.')
      : msg(
          str`This link makes this browser the archivelet ${id}, and brings its papers back from the portal.`,
        );
    return html`<section class="notice stack">
      <div class="stack tight">
        <h2>${msg('A new key for your archivelet')}</h2>
        <p>${effect} ${msg('It works once, and the old key then stops working.')}</p>
      </div>
      <div class="row">
        <button
          class="primary"
          ?disabled=${this.busy}
          @click=${() => this.#accept(identity, token)}
        >
          ${msg('Make a new key')}
        </button>
        <button class="quiet" ?disabled=${this.busy} @click=${() => this.#drop()}>
          ${msg('Cancel')}
        </button>
      </div>
      ${this.failure ? html`<p class="notice bad" role="alert">${describeRebindFailure(this.failure.error)}</p>` : nothing}
    </section>`;
  }

  async #accept(identity: Identity, token: string): Promise<void> {
    const { store, link, notices } = this.archivelet;
    this.busy = true;
    this.failure = undefined;
    try {
      await rebind(store, identity, token);
      link.reconnect();
      const text = msg(
        'Your archivelet has a new key. Save the new recovery key, since the old one no longer works.',
      );
      notices.add({ tone: 'good', text });
    } catch (error) {
      if (error instanceof Refusal && error.code === 'rebind') {
        const text = msg(
          'That link has been used or is out of date, so nothing was changed. Ask the administrator for a new one.',
        );
        notices.add({ tone: 'bad', text });
        await this.#drop();
      } else {
        this.failure = { error };
      }
    }
    this.busy = false;
  }

  #drop(): Promise<boolean> {
    const { archivelet } = this;
    return archivelet.write(() => changeSettings(archivelet.store, { rebind: undefined }));
  }

  static override styles = baseStyles;
}
