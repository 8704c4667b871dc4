import { html, nothing, type TemplateResult } from 'lit';
import { needsNewKeys } from '../../../core/archivelet/rekeying.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import type { Archivelet } from '../state/archivelet.ts';

/** Whether the author has left the community whose app this is, and this library has stayed behind. */
export function hasMovedOut({ allMemberships, origin, settings }: Store): boolean {
  return (
    allMemberships.some((each) => each.origin === origin && each.left) && needsNewKeys(settings)
  );
}

/** The next step of a move, or the question after a restore at another community. */
export function communityReminder(
  archivelet: Archivelet,
): TemplateResult | undefined | typeof nothing {
  const { store, navigation } = archivelet;
  const { settings, memberships, allMemberships } = store;
  const from = memberships.find(({ movingTo }) => movingTo);
  const to = memberships.find(({ id }) => id === from?.movingTo);
  const own = allMemberships.find(({ origin }) => origin === store.origin);
  const ending = own && (needsNewKeys(settings) || (!own.left && settings.rekeyed));
  if (!to && !ending && own && !own.left) return undefined;
  if (navigation.route.view !== 'library' && navigation.route.view !== 'settings') return nothing;
  if (to) return html`<move-guide .archivelet=${archivelet} .from=${from} .to=${to}></move-guide>`;
  return ending
    ? html`<move-ending .archivelet=${archivelet}></move-ending>`
    : html`<arrival-prompt .archivelet=${archivelet}></arrival-prompt>`;
}
