import { type DoiRules, reservedDoi } from '../doi.ts';
import type { Receipt } from '../tunnel/receipts.ts';
import type { Store } from './store.ts';
import type { Membership } from './tables.ts';

/** The DOI that one community could give one record. */
export interface DoiOption {
  membership: Membership;
  rules: DoiRules;
  /** Unknown until the registry has accepted the archivelet, since its id may change until then. */
  reserved: string | undefined;
}

export type GivenDoi = NonNullable<Receipt['doi']> & { membership: Membership };

/** Those of the communities that register DOIs, as they last said. */
export function doiOptions(store: Store, communities: string[], recordId: string): DoiOption[] {
  return store.memberships.flatMap((membership) => {
    const { id, origin, identity, registered } = membership;
    const rules = communities.includes(id) && store.aboutAt(origin)?.dois;
    if (!rules) return [];
    const reserved = registered ? reservedDoi(rules.prefix, identity.id, recordId) : undefined;
    return { membership, rules, reserved };
  });
}

/** A community's DOI is only in its receipt, so that it never reaches another community. */
export function doisOf(store: Store, recordId: string): GivenDoi[] {
  return store.memberships.flatMap((membership) => {
    const doi = store.receiptsIn(membership.id).get(recordId)?.doi;
    return doi ? { ...doi, membership } : [];
  });
}
