import type { Store } from '../../../core/archivelet/store.ts';
import type { Membership, Publication } from '../../../core/archivelet/tables.ts';
import type { PublishedItem } from '../../../core/record.ts';

/** A record in the first community that is served it, which is the one at home if that is. */
export function firstServed(
  store: Store,
  id: string,
): { membership: Membership; publication: Publication; item: PublishedItem } | undefined {
  for (const membership of store.memberships) {
    const publication = store.publicationsIn(membership.id).get(id);
    if (publication?.item.withdrawn === false)
      return { membership, publication, item: publication.item };
  }
  return undefined;
}
