import { msg } from '@lit/localize';
import { isPending, moderationStatusOf } from '../../../core/archivelet/moderation.ts';
import type { StoredRecord } from '../../../core/archivelet/tables.ts';
import { describeModeration } from '../wording/moderation.ts';
import type { Archivelet } from '../state/archivelet.ts';
import { describeLink } from '../wording/link.ts';

export interface PlaceState {
  tone: string;
  label: string;
  notes: string[];
}

/** How a record stands in one community, as that community last confirmed it. */
export function placeState(
  { store, link }: Archivelet,
  record: StoredRecord,
  community: string,
): PlaceState {
  const publication = store.publicationsIn(community).get(record.id);
  if (!publication) return { tone: '', label: msg('Not published here'), notes: [] };
  const { item, foreign } = publication;
  const receipt = store.receiptsIn(community).get(record.id);
  const status = link.statusIn(community);
  if (status.state === 'deferred' && status.code === 'blocked' && !item.withdrawn) {
    return { tone: 'bad', label: msg('Hidden from readers'), notes: [] };
  }
  if (foreign) return { tone: 'bad', label: msg('Differs from yours'), notes: [] };
  const held = moderationStatusOf(store, record, community);
  if (held) {
    const { label, why, remedy } = describeModeration(held, store.profileOf(community));
    const seen = receipt?.listed ? [msg('Readers still see it as it was.')] : [];
    return { tone: held.kind === 'review' ? '' : 'bad', label, notes: [...why, remedy, ...seen] };
  }
  if (!isPending(store, record, community)) {
    return item.withdrawn
      ? { tone: '', label: msg('Withdrawal confirmed'), notes: [] }
      : { tone: 'good', label: msg('Confirmed'), notes: [] };
  }
  const change = receipt?.listed ? msg('Change pending') : msg('Publication pending');
  const waiting = item.withdrawn ? msg('Withdrawal pending') : change;
  return {
    tone: 'caution',
    label: status.state === 'online' ? waiting : `${waiting} · ${describeLink(status).label}`,
    notes: receipt?.listed ? [msg('Readers still see it as it was.')] : [],
  };
}
