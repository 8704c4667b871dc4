import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { invitationUrl, rebindUrl } from '../../../core/addresses.ts';
import type { Store } from '../../../core/archivelet/store.ts';

/**
 * An administrator's link opens this community's app, which cannot see a library that the browser
 * keeps under another's address. The link has left the address bar, so it is given again here.
 */
export function elsewhereHint({
  origin,
  invitation,
  settings,
}: Store): TemplateResult | typeof nothing {
  const { rebind } = settings;
  const url = rebind
    ? rebindUrl(origin, rebind.identity.id, rebind.token)
    : invitation && invitationUrl(origin, invitation);
  if (!url) return nothing;
  return html`<section class="stack tight">
    <h2>${msg('Already in another community?')}</h2>
    <p class="small muted">
      ${msg('Keep one library for both: open your app there, and paste this link under Communities in its settings.')}
    </p>
    <p class="small"><code>${url}</code></p>
  </section>`;
}
