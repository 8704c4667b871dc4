import { localized, msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { needsNewKeys, rekey } from '../../../core/archivelet/rekeying.ts';
import type { Membership } from '../../../core/archivelet/tables.ts';
import '../account/backup-saver.ts';
import { saveKeyButton } from '../account/save-key.ts';
import { ArchiveletElement } from '../state/archivelet-element.ts';
import { moveSteps, stepStyles } from './move-steps.ts';
import { hostOf, nameOf } from '../wording/community-names.ts';
import { communityStyles, reminderStyles } from './styles.ts';

/** The second half of a move, which begins in the old community's app and ends in the new one's. */
@customElement('move-ending')
@localized()
export class MoveEnding extends ArchiveletElement {
  override render(): TemplateResult | typeof nothing {
    const { store, link } = this.archivelet;
    const { home } = store;
    if (!home) return nothing;
    const name = nameOf(store, home);
    if (home.origin === store.origin) return moveSteps(name, 'rekey', this.#rekeying(home));
    const url = `${home.origin}/app/`;
    const way = html`<p><a href=${url} target="_blank" rel="noreferrer">${url}</a></p>`;
    const { status } = link;
    if (status.state === 'refused' && status.code === 'taken') {
      return html`<section class="notice stack tight">
        <h2>${msg(str`You have moved to ${name}`)}</h2>
        <p>
          ${msg('Your archivelet has a new key there, so this copy of your library no longer connects. Once you have checked that all has arrived, clear this site’s data in your browser.')}
        </p>
        ${way}
      </section>`;
    }
    return moveSteps(
      name,
      'carry',
      html`<p>
          ${msg(str`This browser keeps your library under ${hostOf(store.origin)}. Save a backup, which has your drafts and closed files too. Then open the new address, and choose “Restore a backup” there.`)}
        </p>
        <backup-saver .archivelet=${this.archivelet}></backup-saver>${way}`,
    );
  }

  #rekeying(home: Membership): TemplateResult {
    const { archivelet } = this;
    const { store, link } = archivelet;
    if (!needsNewKeys(store.settings)) {
      return html`<p role="status">
          ${msg('Your archivelet has a new key. Save the new recovery key, since the old one no longer works.')}
        </p>
        <div class="row">${saveKeyButton(archivelet)}</div>`;
    }
    // Once the old secret is dropped, what another device sealed with it would count as a stranger's.
    const ready = link.status.state === 'online' && !home.behind;
    return html`<p>
        ${msg('The server that you left supplied the app that held your keys. New ones shut it out. Your other devices then need the new recovery key.')}
      </p>
      <div class="row">
        <button
          class="primary"
          ?disabled=${!ready}
          @click=${() => archivelet.writePublicly(() => rekey(store))}
        >
          ${msg('Make a new key')}
        </button>
        ${ready ? nothing : html`<span class="small muted">${msg('This goes on once this browser is connected to the portal.')}</span>`}
      </div>`;
  }

  static override styles = [communityStyles, reminderStyles, stepStyles];
}
