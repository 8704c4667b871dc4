// The first step of matching: which entries and records are one work.
import { later } from '../archivelet/embargo.ts';
import type { Signature } from '../archivelet/imports.ts';
import type { Held, Listed } from './inputs.ts';
import { Lookup } from './likeness.ts';
import { areDistinct, differ, exactKey, keysOf, shareName, signatureOf } from './signature.ts';

/** Past this many works under one key, comparing with all would make an import quadratic. */
export const MOST_COMPARED = 50;

export interface Work {
  held?: Held;
  /** Those of this import. */
  entries: Listed[];
  /** None for a record made from a file alone: only its file can say which entry is its own. */
  signatures: Signature[];
  /** The user has said that it is none of the works that it resembles. */
  apart?: true;
  /** The work that has turned out to be this record's. */
  became?: Work;
}

export function isFromFile({ imported, version }: Held): boolean {
  return imported?.entries.length === 0 && version.files.some((f) => imported.files[f.sha256]);
}

/** Whether an import gave the work this file, and its author has removed it since. */
export function hasRemoved({ held }: Work, sha256: string): boolean {
  if (!held?.imported || held.standing === 'withdrawn') return false;
  const { files, received = [] } = held.imported;
  if (!(sha256 in files) && !received.includes(sha256)) return false;
  return ![held.version, ...held.versions].some((each) =>
    each.files.some((f) => f.sha256 === sha256),
  );
}

/** The latest restriction of all the entries that the work has had. */
export function restrictionOf({ held, entries }: Work): string {
  const earlier = held && !isFromFile(held) ? (held.imported?.embargo ?? '') : '';
  return entries.map(({ embargo }) => embargo).reduce(later, earlier);
}

function signaturesOf(held: Held): Signature[] {
  if (held.replaced || isFromFile(held)) return [];
  return [...(held.imported?.entries ?? []), signatureOf(held.version.metadata)];
}

/** A repository's own identifier tells its records apart, however alike or changed they are. */
function originKeys({ origin }: Signature): string[] {
  return origin ? [`origin ${origin}`] : [];
}

function admits({ signatures, entries }: Work, { signature, source }: Listed): boolean {
  // One export does not list a work under two titles, so these are parts of one book or issue.
  const isSibling = (other: Listed): boolean =>
    other.source === source && differ(other.signature.title, signature.title);
  return !entries.some(isSibling) && !signatures.some((other) => areDistinct(other, signature));
}

/** Every work of the library, and then each new one, with the entries that describe it. */
export function worksOf(entries: Listed[], library: Held[], apart: ReadonlySet<string>): Work[] {
  const works: Work[] = [];
  const lookup = new Lookup<Work>();
  const list = (work: Work, signature: Signature): void =>
    lookup.add([exactKey(signature), ...keysOf(signature), ...originKeys(signature)], work);
  // A work that was withdrawn and deposited anew is found as the new record.
  const isGone = ({ standing }: Held): number => Number(standing === 'withdrawn');
  for (const held of library.toSorted((a, b) => isGone(a) - isGone(b))) {
    const work = { held, entries: [], signatures: signaturesOf(held) };
    works.push(work);
    if (entries.length > 0) for (const signature of work.signatures) list(work, signature);
  }
  const find = (entry: Listed): Work | undefined => {
    const { signature } = entry;
    const [same] = lookup.find(originKeys(signature), MOST_COMPARED);
    // What a repository has hidden must not join a work that is to be public.
    if (same || entry.arrival?.hidden) return same;
    const exact = lookup
      .find([exactKey(signature)], MOST_COMPARED)
      .filter(
        ({ signatures }) => !signatures.some((s) => differ(s.origin ?? '', signature.origin ?? '')),
      );
    const alike = exact.length > 0 ? [] : lookup.find(keysOf(signature), MOST_COMPARED);
    const fitting = [...exact, ...alike.filter((work) => admits(work, entry))];
    const namesSame = (work: Work): boolean => work.signatures.some((s) => shareName(s, signature));
    return fitting.find(namesSame) ?? fitting[0];
  };
  for (const entry of entries) {
    const isApart = apart.has(entry.key);
    let work = isApart ? undefined : find(entry);
    if (!work)
      works.push((work = { entries: [], signatures: [], ...(isApart && { apart: true }) }));
    work.entries.push(entry);
    const key = exactKey(entry.signature);
    const says = (known: Signature): boolean =>
      exactKey(known) === key &&
      known.origin === (entry.signature.origin ?? known.origin) &&
      entry.signature.names.every((name) => known.names.includes(name));
    if (work.signatures.some(says)) continue;
    work.signatures.push(entry.signature);
    if (!isApart) list(work, entry.signature);
  }
  return works;
}
