import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import { awaitingConfirmation } from '../notices/tasks.ts';
import { post } from '../page/actions.ts';
import { sourceLink } from '../page/blocks.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome } from '../page/router.ts';

export function heldFilesNotice(context: AdminContext): Markup | undefined {
  const { overview } = context.t;
  const sources = awaitingConfirmation(context);
  if (sources.length === 0) return undefined;
  return html`<div class="notice caution">
    <p><strong>${overview.heldQuestion}</strong></p>
    <p>${overview.heldReason}</p>
    <ul>
      ${sources.map((id) => html`<li>${sourceLink(context, id)}</li>`)}
    </ul>
    ${post(context, '/admin/held-files', [
      html`<input type="hidden" name="sources" value="${sources.join(' ')}" />`,
      html`<button>${overview.heldOpen}</button>`,
    ])}
  </div>`;
}

export function confirmHeldFiles({ catalogue, form }: AdminContext): Outcome {
  for (const source of form.text('sources').split(' ')) catalogue.confirmDays(source);
  return { done: (t) => t.overview.heldOpened, about: '/admin' };
}
