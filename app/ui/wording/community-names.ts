import type { Store } from '../../../core/archivelet/store.ts';
import type { Membership } from '../../../core/archivelet/tables.ts';
import { DEFAULT_PROFILE } from '../../../core/community.ts';
import { formatList } from './formats.ts';

export function hostOf(origin: string): string {
  return new URL(origin).host;
}

/** Without the invisible characters that could reorder the sentence around it. */
export function plainName(name: string): string {
  return name.replace(/[\p{Cc}\p{Cf}]/gu, '').trim();
}

/** A community chooses its own name, so one that another has too comes with its host. */
export function nameOf(store: Store, { origin }: Pick<Membership, 'origin'>): string {
  const nameAt = (address: string): string => plainName(store.aboutAt(address)?.profile.name ?? '');
  const name = nameAt(origin);
  if (!name || name === DEFAULT_PROFILE.name) return hostOf(origin);
  const shared = store.allMemberships.some(
    (other) => other.origin !== origin && nameAt(other.origin) === name,
  );
  return shared ? `${name} (${hostOf(origin)})` : name;
}

/** Those of these memberships that the author is in, as a list in words. */
export function namesOf(store: Store, ids: string[]): string {
  const joined = store.memberships.filter(({ id }) => ids.includes(id));
  return formatList(joined.map((each) => nameOf(store, each)));
}
