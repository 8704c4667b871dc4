// What the entries of another repository's export bring along: their own files and addresses.
import { later, withOwnEmbargo } from '../archivelet/embargo.ts';
import { contentOf } from '../archivelet/library.ts';
import { addressesBeyond, type FormerAddress, withFormerAddresses } from '../former-addresses.ts';
import { LIMITS } from '../limits.ts';
import type { FileEntry } from '../record.ts';
import type { Arrival, MovedEntry } from './inputs.ts';
import type { Work } from './works.ts';

/** A record that its repository has hidden since the last import adds nothing to ours. */
function arrivalsOf({ held, entries }: Work): Arrival[] {
  const all = entries.flatMap(({ arrival }) => arrival ?? []);
  return held?.standing === 'withdrawn'
    ? []
    : all.filter(({ hidden }) => !(hidden && held?.record));
}

/** Why the work's draft is left out of “Publish all”, if it is. */
export function hiddenOf(work: Work): Arrival['hidden'] {
  return arrivalsOf(work).find(({ hidden }) => hidden)?.hidden;
}

/**
 * The files that came inside the work's entries. They need no matching, and other works may have
 * the same bytes. `current` gives nothing for an embargo that has ended.
 */
export function attachedTo(work: Work, current: (day: string) => string): FileEntry[] {
  const files = new Map<string, FileEntry>();
  const had = new Set(work.held?.version.files.map(({ sha256 }) => sha256));
  // An export's silence does not close again a file that its record has already.
  const arrived = arrivalsOf(work).flatMap(({ files: its, unstated }) =>
    its.map((file, place) =>
      unstated.includes(place) && had.has(file.sha256) ? withOwnEmbargo(file, '') : file,
    ),
  );
  for (const file of arrived) {
    const first = files.get(file.sha256);
    const day = later(first?.embargo ?? '', current(file.embargo ?? ''));
    files.set(file.sha256, withOwnEmbargo(first ?? file, day));
  }
  return [...files.values()];
}

/** The entry with those files open of which its export says nothing. */
export function withUnstatedOpen<T extends MovedEntry>(entry: T): T {
  const { arrival } = entry;
  if (!arrival) return entry;
  const files = arrival.files.map((file, place) =>
    arrival.unstated.includes(place) ? withOwnEmbargo(file, '') : file,
  );
  return { ...entry, arrival: { ...arrival, files, unstated: [] } };
}

/** Those that neither its record nor its draft has. */
export function newAddressesOf(work: Work): FormerAddress[] {
  const { record, draft } = work.held ?? {};
  const content = contentOf(record);
  const had = [content, draft].flatMap((each) => each?.formerAddresses ?? []);
  const given = arrivalsOf(work).flatMap(({ formerAddresses }) => formerAddresses);
  const added = addressesBeyond(withFormerAddresses({}, given), { formerAddresses: had });
  return added.slice(0, Math.max(0, LIMITS.formerAddresses - had.length));
}
