import { msg, str } from '@lit/localize';
import { archiveletBaseUrl, fileUrlBeside } from '../../../core/addresses.ts';
import { isRestricted } from '../../../core/archivelet/moderation.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import { citableOf } from '../../../core/bibliography/citable.ts';
import { countLosses, lossesOf } from '../../../core/bibliography/losses.ts';
import { writeInPieces } from '../../../core/bibliography/write.ts';
import { NO_CONTACT, shownOwnFields } from '../../../core/community.ts';
import type { Identity } from '../../../core/identity.ts';
import { tidyMetadata } from '../../../core/metadata/tidy.ts';
import { NO_GATEWAY } from '../../../core/oai/gateway.ts';
import type { StampedItem } from '../../../core/oai/repository.ts';
import { writeStaticRepository } from '../../../core/oai/static-repository.ts';
import { publicContent } from '../../../core/public-content.ts';
import { allFiles, type FileEntry, type Version } from '../../../core/record.ts';
import { systemClock } from '../../../core/time.ts';
import { formatCount } from '../wording/formats.ts';
import { translated } from '../wording/translate.ts';
import { staticBaseUrl } from './gateway.ts';
import { firstServed } from './first-served.ts';
import type { Row } from './rows.ts';

const RECORDS_AT_ONCE = 250;

const FILE_TYPES = {
  bibtex: ['bib', 'application/x-bibtex'],
  ris: ['ris', 'application/x-research-info-systems'],
  'csl-json': ['json', 'application/json'],
  static: ['xml', 'application/xml'],
} as const;

export type ExportFormat = keyof typeof FILE_TYPES;

type Served = StampedItem & { urls: (readonly [FileEntry, string])[] };

/** A record as its first community gets it, with the address of each file there. */
function servedOf(store: Store, row: Row, home: string, restricted: Set<string>): Served[] {
  const served = firstServed(store, row.id);
  if (!served) return [];
  const { membership, item, publication } = served;
  const origin = membership.id === store.home?.id ? home : membership.origin;
  const path = store.receiptsIn(membership.id).get(row.id)?.path;
  const baseUrl = archiveletBaseUrl(origin, membership.identity.id);
  // Where the relay serves Arc alone, its own addresses would refuse every reader.
  const urlOf = (file: FileEntry): string =>
    path && restricted.has(membership.id)
      ? `${origin}${path}/${encodeURIComponent(file.name)}`
      : fileUrlBeside(baseUrl, file);
  const content = publicContent(item.content, shownOwnFields(store.profileOf(membership.id)));
  const { datestamp, unstamped } = publication;
  return [
    {
      item: { ...item, content },
      datestamp: unstamped ? Math.max(datestamp, systemClock()) : datestamp,
      urls: allFiles(content).map((file) => [file, urlOf(file)] as const),
    },
  ];
}

function staticRepository(rows: Row[], store: Store, { name }: Identity, home: string): string {
  const restricted = new Set(
    store.memberships.map(({ id }) => id).filter((id) => isRestricted(store, id)),
  );
  const items = rows.flatMap((row) => servedOf(store, row, home, restricted));
  const urls = new Map(items.flatMap((each) => each.urls));
  return writeStaticRepository(
    {
      name,
      adminEmail: store.profile.contact || NO_CONTACT,
      baseUrl: staticBaseUrl() ?? NO_GATEWAY,
    },
    items,
    (file) => urls.get(file) ?? '',
    store.profile.extraFields,
  );
}

function tidyVersion({ version }: Row): Version {
  return { ...version, metadata: tidyMetadata(version.metadata) };
}

/** Lets the page answer clicks while a large library is written or checked. */
async function pauseAt(place: number): Promise<void> {
  if (place % RECORDS_AT_ONCE === RECORDS_AT_ONCE - 1) await new Promise((go) => setTimeout(go));
}

async function bibliography(format: Exclude<ExportFormat, 'static'>, rows: Row[]): Promise<string> {
  const pieces: string[] = [];
  for (const piece of writeInPieces(format, rows.map(tidyVersion).map(citableOf))) {
    await pauseAt(pieces.length);
    pieces.push(piece);
  }
  return pieces.join('');
}

/** What the format leaves out of these records, a line for each thing. */
export async function describeLosses(format: ExportFormat, rows: Row[]): Promise<string[]> {
  if (format === 'static') return [];
  const losses: string[] = [];
  for (const [place, row] of rows.entries()) {
    await pauseAt(place);
    losses.push(...lossesOf(format, tidyVersion(row)));
  }
  return countLosses(losses).map(([english, records]) => {
    const [label, count] = [translated(english), formatCount(records)];
    if (rows.length === 1) return label;
    return records === 1
      ? msg(str`${label}, in 1 record`)
      : msg(str`${label}, in ${count} records`);
  });
}

export async function exportFile(
  format: ExportFormat,
  rows: Row[],
  store: Store,
  identity: Identity,
  community: string,
): Promise<File> {
  const text =
    format === 'static'
      ? staticRepository(rows, store, identity, community)
      : await bibliography(format, rows);
  const [extension, type] = FILE_TYPES[format];
  return new File([text], `${identity.id}.${extension}`, { type });
}
