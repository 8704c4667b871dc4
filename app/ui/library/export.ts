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
import { writeStaticRepository } from '../../../core/oai/static-repository.ts';
import { type FileEntry, type Version, withOwnFields } from '../../../core/record.ts';
import { systemClock } from '../../../core/time.ts';
import { formatCount } from '../wording/formats.ts';
import { translated } from '../wording/translate.ts';
import { staticBaseUrl } from './gateway.ts';
import type { Row } from './rows.ts';

const RECORDS_AT_ONCE = 250;

const FILE_TYPES = {
  bibtex: ['bib', 'application/x-bibtex'],
  ris: ['ris', 'application/x-research-info-systems'],
  'csl-json': ['json', 'application/json'],
  static: ['xml', 'application/xml'],
} as const;

export type ExportFormat = keyof typeof FILE_TYPES;

/** Each file's address in the portal, by its entry. */
function portalUrls(rows: Row[], { receipts }: Store, community: string): Map<FileEntry, string> {
  const urls = new Map<FileEntry, string>();
  for (const { id, version } of rows) {
    const path = receipts.get(id)?.path;
    for (const file of path ? version.files : []) {
      urls.set(file, `${community}${path}/${encodeURIComponent(file.name)}`);
    }
  }
  return urls;
}

function staticRepository(
  rows: Row[],
  store: Store,
  { id, name }: Identity,
  community: string,
): string {
  // Where the relay serves Arc alone, its own addresses would refuse every reader.
  const urls = isRestricted(store) ? portalUrls(rows, store, community) : undefined;
  const baseUrl = archiveletBaseUrl(community, id);
  const items = rows.flatMap((row) => {
    const publication = store.publicationsIn(store.home?.id ?? '').get(row.id);
    if (!publication || publication.item.withdrawn) return [];
    const { datestamp, unstamped } = publication;
    const content = withOwnFields(publication.item.content, shownOwnFields(store.profile));
    const item = { ...publication.item, content };
    return [{ item, datestamp: unstamped ? Math.max(datestamp, systemClock()) : datestamp }];
  });
  return writeStaticRepository(
    {
      name,
      adminEmail: store.profile.contact || NO_CONTACT,
      baseUrl: staticBaseUrl() ?? NO_GATEWAY,
    },
    items,
    (file) => urls?.get(file) ?? fileUrlBeside(baseUrl, file),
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
