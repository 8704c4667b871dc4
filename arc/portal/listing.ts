import { otherDoi } from '../../core/doi.ts';
import { type Access, accessOf, accessTo } from '../../core/formats/access.ts';
import { doiUrl, isWebUrl } from '../../core/identifiers.ts';
import type { Metadata } from '../../core/metadata/metadata.ts';
import { type FileEntry, openFiles, type Version, versionsOf } from '../../core/record.ts';
import { parseKey, versionKey } from '../catalogue/keys.ts';
import { isOver } from '../catalogue/opening.ts';
import type { ListedRecord } from '../catalogue/record.ts';
import type { Source } from '../catalogue/sources.ts';
import type { Hidden } from '../catalogue/visibility.ts';
import type { WebDeps } from '../web/deps.ts';

/** `overdue` is a file whose embargo is over, and that its author has yet to hand in. */
export type Availability =
  'cached' | 'live' | 'offline' | 'embargoed' | 'overdue' | 'closed' | 'link';

/** One version of a published record, as it stands for readers at this moment. */
export interface Listing extends Version {
  entry: ListedRecord;
  /** The record's key, or the version's own if a version was asked for. */
  key: string;
  number: number;
  /** The community's DOI. It leads to the latest version, so a version's own address has none. */
  registeredDoi: string | undefined;
  versions: Version[];
  source: Source;
  online: boolean;
  availability: Availability;
  availabilityOf(file: FileEntry): Availability;
}

/** An open record is as available as its least available open file. */
const WORST_FIRST: Availability[] = ['overdue', 'offline', 'live', 'cached'];

/** Undefined for a version that does not exist. */
function listingOf(deps: WebDeps, entry: ListedRecord, number?: number): Listing | undefined {
  const { sources, copies, claims, calendar } = deps;
  const versions = versionsOf(entry.content);
  const version = versions[(number ?? versions.length) - 1];
  const source = sources.find(entry.source);
  if (!version || !source) return undefined;

  const shutBy = ({ level, opens }: Access): Availability | undefined => {
    if (level === 'embargoed') return isOver(opens, calendar.today) ? 'overdue' : level;
    return level === 'closed' ? level : undefined;
  };
  const availabilityOf = (file: FileEntry): Availability => {
    const shut = shutBy(accessTo(file, version));
    if (shut) return shut;
    if (copies.serves(entry.id, file)) return 'cached';
    const live = sources.serves(source.id, file.sha256) && claims.isInTab(entry.id, file);
    if (live) return 'live';
    // Its day came before its copy did.
    return file.heldBy ? 'overdue' : 'offline';
  };
  const states = new Set(openFiles(version).map(availabilityOf));
  return {
    ...version,
    entry,
    key: number === undefined ? entry.key : versionKey(entry.key, number),
    number: number ?? versions.length,
    registeredDoi: number === undefined ? entry.doi : undefined,
    versions,
    source,
    online: sources.announcement(source.id) !== undefined,
    availability:
      shutBy(accessOf(version)) ?? WORST_FIRST.find((state) => states.has(state)) ?? 'link',
    availabilityOf,
  };
}

export function findListing(deps: WebDeps, text: string): Listing | Hidden | undefined {
  const { key, version } = parseKey(text);
  const entry = deps.records.byKey(key);
  return entry?.hidden ? entry.hidden : entry && listingOf(deps, entry, version);
}

export function listingsOf(deps: WebDeps, entries: ListedRecord[]): Listing[] {
  return entries.flatMap((entry) => listingOf(deps, entry) ?? []);
}

/** The publisher's DOI comes first, since the community's never takes its place. */
export function doisOf({ metadata, registeredDoi }: Listing): string[] {
  return [otherDoi(metadata, registeredDoi), registeredDoi ?? ''].filter(Boolean);
}

/** The description with the DOI to cite. */
export function withCitedDoi(listing: Listing): Metadata {
  return { ...listing.metadata, doi: doisOf(listing)[0] ?? '' };
}

/** Where else the paper can be read. Only http and https addresses may become links. */
export function outsideUrl({ url, doi, arxivId }: Metadata): string {
  return [url, doi && doiUrl(doi), arxivId && arxivUrl(arxivId)].find(isWebUrl) ?? '';
}

function arxivUrl(id: string): string {
  return `https://arxiv.org/abs/${id}`;
}

export function sourcePath({ id, kind }: Pick<Source, 'id' | 'kind'>): string {
  return `/${kind === 'archivelet' ? 'archivelets' : 'repositories'}/${id}`;
}

/** A route whose path has a record's key. */
export interface Keyed {
  Params: { key: string };
}
