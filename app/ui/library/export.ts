import { archiveletBaseUrl, fileUrlBeside } from '../../../core/addresses.ts';
import { writeBibliography } from '../../../core/bibliography/write.ts';
import { writeStaticRepository } from '../../../core/oai/static-repository.ts';
import { tidyMetadata } from '../../../core/profile.ts';
import { systemClock } from '../../../core/time.ts';
import type { Identity } from '../../../core/identity.ts';
import type { Row } from './shelves.ts';

const FILE_TYPES = {
  bibtex: ['bib', 'application/x-bibtex'],
  ris: ['ris', 'application/x-research-info-systems'],
  'csl-json': ['json', 'application/json'],
  static: ['xml', 'application/xml'],
} as const;

export type ExportFormat = keyof typeof FILE_TYPES;

function staticRepository(rows: Row[], { id, name, email }: Identity, community: string): string {
  const baseUrl = archiveletBaseUrl(community, id);
  const items = rows.flatMap((row) => {
    if (row.shelf !== 'published') return [];
    const { item, datestamp, unstamped } = row.record;
    return [{ item, datestamp: unstamped ? Math.max(datestamp, systemClock()) : datestamp }];
  });
  return writeStaticRepository({ name, adminEmail: email, baseUrl }, items, (file) =>
    fileUrlBeside(baseUrl, file),
  );
}

export function exportFile(
  format: ExportFormat,
  rows: Row[],
  identity: Identity,
  community: string,
): File {
  const text =
    format === 'static'
      ? staticRepository(rows, identity, community)
      : writeBibliography(
          format,
          rows.map(({ version }) => tidyMetadata(version.metadata)),
        );
  const [extension, type] = FILE_TYPES[format];
  return new File([text], `${identity.id}.${extension}`, { type });
}
