import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Store } from '../../../core/archivelet/store.ts';
import type { Membership, StoredRecord } from '../../../core/archivelet/tables.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { nameOf } from '../wording/community-names.ts';
import { placeState } from './place-state.ts';

/** The communities that the author has left, and that may still show the record. */
export function leftBehindIn(store: Store, record: StoredRecord): Membership[] {
  return store.allMemberships.filter(({ id, left }) => {
    const receipt = store.receiptsIn(id).get(record.id);
    return left && (receipt ? receipt.listed : record.communities.includes(id));
  });
}

/** Takes the place of a record's usual badge, where that would mislead. */
export function placementBadge(store: Store, record: StoredRecord): TemplateResult | undefined {
  const publications = store.memberships.map(({ id }) => store.publicationsIn(id).get(record.id));
  if (publications.some((each) => each?.foreign)) {
    return html`<span class="badge bad">${msg('Differs from yours')}</span>`;
  }
  const placed = store.memberships.some(({ id }) => record.communities.includes(id));
  if (placed || record.item.withdrawn) return undefined;
  return html`<span class="badge caution">${msg('In none of your communities')}</span>`;
}

/** For the library of an author in several communities: where a record is, and what waits there. */
export function placesLine(
  archivelet: Archivelet,
  record: StoredRecord,
): TemplateResult | undefined {
  const { store } = archivelet;
  if (store.memberships.length < 2) return undefined;
  const places = store.memberships.flatMap((membership) => {
    const { tone, label } = placeState(archivelet, record, membership.id);
    const there = !record.item.withdrawn && record.communities.includes(membership.id);
    if (!there && !tone) return [];
    const name = nameOf(store, membership);
    return tone === 'good' ? name : `${name} (${label})`;
  });
  return html`<p class="small muted">${places.join(' · ')}</p>`;
}
