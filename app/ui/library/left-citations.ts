import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Store } from '../../../core/archivelet/store.ts';
import { hrefOf } from '../state/navigation.ts';

/**
 * Withdrawn records that left a citation, and whose description is not in this browser. No group
 * lists them, and their author needs a way to take the citation off again.
 */
export function leftCitations({ records, receipts }: Store): TemplateResult | typeof nothing {
  const left = [...records.values()].filter(
    ({ item, withdrawnContent }) => item.withdrawn && item.cited && !withdrawnContent,
  );
  if (left.length === 0) return nothing;
  return html`<section class="stack tight">
    <h2 class="ruled">${msg('Citations left in the portal')}</h2>
    <p class="small muted">
      ${msg('These withdrawn records are not in this browser, so they are listed by their address.')}
    </p>
    <ul class="stack tight small">
      ${left.map(
        ({ id }) =>
          html`<li>
            <a href=${hrefOf({ view: 'record', id })}>${receipts.get(id)?.path ?? id}</a>
          </li>`,
      )}
    </ul>
  </section>`;
}
