import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { cancelMove } from '../../../core/archivelet/leaving.ts';
import { leave } from '../../../core/archivelet/memberships.ts';
import type { Membership } from '../../../core/archivelet/tables.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { nameOf } from '../wording/community-names.ts';

/** While a community that the author is leaving has yet to confirm. Its server may be gone for good. */
export function leavingNotice(archivelet: Archivelet, membership: Membership): TemplateResult {
  const { store } = archivelet;
  const { id } = membership;
  return html`<div class="stack tight">
    <p role="status">
      ${msg(str`You leave ${nameOf(store, membership)} as soon as it has confirmed your last changes. If you do not wait, readers there keep what they have, and files that only it holds do not come back.`)}
    </p>
    <div class="row">
      <button class="compact" @click=${() => archivelet.write(() => leave(store, id))}>
        ${msg('Leave without waiting')}
      </button>
      <button class="compact quiet" @click=${() => archivelet.write(() => cancelMove(store, id))}>
        ${msg('Stay')}
      </button>
    </div>
  </div>`;
}
