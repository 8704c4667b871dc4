import { doiOptions, doisOf } from '../../core/archivelet/dois.ts';
import type { Store } from '../../core/archivelet/store.ts';
import { earnsDoi } from '../../core/doi.ts';
import { RECORD_FILE } from '../../core/folder/record-file.ts';
import type { Version } from '../../core/record.ts';
import { UserError } from '../../core/user-error.ts';
import type { DoiReport, Said } from './ledger.ts';

/** The entry's version, with its `requestDoi` put to the first of its communities that takes requests. */
export function withDoiRequest(
  store: Store,
  id: string,
  [base, now]: [Said | undefined, Said],
  requested: boolean | undefined,
): Version {
  const before = base?.version.doiPrefix;
  // An absent field would leave the record's as it is.
  if (!requested) return before === undefined ? now.version : { ...now.version, doiPrefix: '' };
  const prefixes = doiOptions(store, now.communities, id)
    .filter(({ rules }) => rules.onRequest || rules.types.includes(now.version.metadata.type))
    .map(({ rules }) => rules.prefix);
  const doiPrefix = before || prefixes[0];
  if (doiPrefix) return { ...now.version, doiPrefix };
  if (now.withdrawn) return now.version;
  throw new UserError(
    `${RECORD_FILE}, requestDoi: No community of this record gives DOIs on request. Ask its administrator, or remove the field.`,
  );
}

/** The DOIs that this version would get once it is published. */
export function reservedDois(
  store: Store,
  id: string,
  { version, communities }: Said,
): DoiReport[] {
  return doiOptions(store, communities, id).flatMap(({ membership, rules, reserved }) =>
    reserved && earnsDoi(rules, version, reserved)
      ? { community: membership.origin, doi: reserved, state: 'reserved' }
      : [],
  );
}

/** What the communities have confirmed, and else what was reserved when the entry was last read. */
export function reportDois(store: Store, id: string, reserved: DoiReport[] = []): DoiReport[] {
  const given = doisOf(store, id).map(({ membership, name, registered }): DoiReport => ({
    community: membership.origin,
    doi: name,
    state: registered ? 'registered' : 'reserved',
  }));
  // The DOI is compared too, since a reservation keeps a community's former address.
  const isOpen = ({ community, doi }: DoiReport): boolean =>
    !given.some((each) => each.community === community || each.doi === doi);
  return [...given, ...reserved.filter(isOpen)];
}
