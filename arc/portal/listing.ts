import { doiUrl, isWebUrl } from '../../core/identifiers.ts';
import { type FileEntry, type Metadata, type Version, versionsOf } from '../../core/record.ts';
import type { Entry } from '../catalogue/catalogue.ts';
import { parseKey, versionKey } from '../catalogue/keys.ts';
import type { Source } from '../catalogue/sources.ts';
import type { PortalParts } from './parts.ts';

export type Availability = 'cached' | 'live' | 'offline' | 'embargoed' | 'link';

/** One version of a published record, as it stands for readers at this moment. */
export interface Listing extends Version {
  entry: Entry;
  /** The record's key, or the version's own if a version was asked for. */
  key: string;
  number: number;
  versions: Version[];
  source: Source;
  online: boolean;
  availability: Availability;
  availabilityOf(file: FileEntry): Availability;
}

/** A record is as available as its least available file. */
const WORST_FIRST: Availability[] = ['embargoed', 'offline', 'live', 'cached'];

/** Undefined for a withdrawn record, and for a version that does not exist. */
function listingOf(parts: PortalParts, entry: Entry, number?: number): Listing | undefined {
  const { sources, cache } = parts;
  const versions = entry.item.withdrawn ? [] : versionsOf(entry.item.content);
  const version = versions[(number ?? versions.length) - 1];
  const source = sources.find(entry.source);
  if (!version || !source) return undefined;

  const availabilityOf = (file: FileEntry): Availability => {
    if (version.embargo) return 'embargoed';
    if (cache.holds(entry.id, file)) return 'cached';
    return sources.serves(source.id, file.sha256) ? 'live' : 'offline';
  };
  const states = new Set(version.files.map(availabilityOf));
  return {
    ...version,
    entry,
    key: number === undefined ? entry.key : versionKey(entry.key, number),
    number: number ?? versions.length,
    versions,
    source,
    online: sources.announcement(source.id) !== undefined,
    availability: WORST_FIRST.find((state) => states.has(state)) ?? 'link',
    availabilityOf,
  };
}

export function findListing(parts: PortalParts, text: string): Listing | 'withdrawn' | undefined {
  const { key, version } = parseKey(text);
  const entry = parts.catalogue.byKey(key);
  return entry?.item.withdrawn ? 'withdrawn' : entry && listingOf(parts, entry, version);
}

export function listingsOf(parts: PortalParts, entries: Entry[]): Listing[] {
  return entries.flatMap((entry) => listingOf(parts, entry) ?? []);
}

/** Where else the paper can be read. Only http and https addresses may become links. */
export function outsideUrl({ url, doi, arxivId }: Metadata): string {
  return [url, doi && doiUrl(doi), arxivId && arxivUrl(arxivId)].find(isWebUrl) ?? '';
}

export function arxivUrl(id: string): string {
  return `https://arxiv.org/abs/${id}`;
}

export function sourcePath({ id, baseUrl }: Pick<Source, 'id' | 'baseUrl'>): string {
  return `/${baseUrl === null ? 'archivelets' : 'repositories'}/${id}`;
}
