// Where the app offers mail. The element itself loads with the later views.
import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Membership } from '../../../core/archivelet/tables.ts';
import type { Archivelet } from '../state/archivelet.ts';

/** Nothing where none of those communities sends mail. */
function choices(
  archivelet: Archivelet,
  brief: boolean,
  isMeant: (membership: Membership) => boolean,
): unknown {
  const { store } = archivelet;
  const offering = store.memberships.filter(
    (each) => store.aboutAt(each.origin)?.mail && isMeant(each),
  );
  if (offering.length === 0) return nothing;
  return repeat(
    offering,
    ({ id }) => id,
    ({ id }) =>
      html`<mail-choice .archivelet=${archivelet} community=${id} ?brief=${brief}></mail-choice>`,
  );
}

export function mailSection(archivelet: Archivelet): TemplateResult | typeof nothing {
  const all = choices(archivelet, false, () => true);
  if (all === nothing) return nothing;
  return html`<section class="stack">
    <h2 class="ruled">${msg('Mail about decisions')}</h2>
    <p class="muted">
      ${msg('Hear when a record is approved, rejected, corrected or taken down, also while Kepler is closed.')}
    </p>
    ${all}
  </section>`;
}

/** For a record, in each community where it awaits review. */
export function reviewMailPrompt(archivelet: Archivelet, record: string): unknown {
  const { store } = archivelet;
  const waits = ({ id }: Membership): boolean =>
    store.receiptsIn(id).get(record)?.hold?.kind === 'review';
  return choices(archivelet, true, waits);
}

/** While the community at home has yet to admit the author. */
export function admissionMailPrompt(archivelet: Archivelet): unknown {
  const { status } = archivelet.link;
  const waits = status.state === 'deferred' && status.code === 'waiting';
  return choices(archivelet, true, ({ id }) => waits && id === archivelet.store.home?.id);
}
