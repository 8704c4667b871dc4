import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { entrust, entrustable } from '../../../core/archivelet/entrusting.ts';
import type { StoredRecord } from '../../../core/archivelet/tables.ts';
import { namesOf } from '../wording/community-names.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { formatList } from '../wording/formats.ts';

/** For embargoed files that only this browser can open, such as all those of release 0.1.0. */
export function holdingPrompt(
  archivelet: Archivelet,
  record: StoredRecord,
): TemplateResult | typeof nothing {
  const { store } = archivelet;
  const names = new Set(entrustable(store, record).map(({ name }) => `“${name}”`));
  const holders = namesOf(store, record.communities);
  if (names.size === 0 || !holders) return nothing;
  const files = formatList([...names]);
  const accept = (): Promise<boolean> => archivelet.writePublicly(() => entrust(store, record.id));
  return html`<div class="row spread">
    <p id="holding" class="small muted">
      ${msg(str`The embargo ends only when Kepler is online here. ${holders} can hold ${files} closed instead, to open on the day without you.`)}
    </p>
    <button
      class="compact"
      aria-describedby="holding"
      ?disabled=${store.recovering}
      @click=${accept}
    >
      ${msg('Let the portal hold it')}
    </button>
  </div>`;
}
