import type { FieldKey } from '../../core/archivelet/field-change.ts';
import { venueInLine } from '../../core/formats/dublin-core/venue.ts';
import { venueLine } from '../../core/formats/oai-dc.ts';
import { blankMetadata, type Metadata, personNamed } from '../../core/metadata/metadata.ts';

/** Enough to check a reference to a withdrawn record, and no more. */
export interface Citation {
  type: Metadata['type'];
  title: string;
  creators: string[];
  date: string;
  venue: string;
  doi: string;
}

/** The fields that a citation is made of. */
export const CITED: readonly FieldKey[] = [
  'type',
  'title',
  'creators',
  'date',
  'venue',
  'volume',
  'issue',
  'pages',
  'doi',
];

export function describedBy({ creators, venue, ...given }: Citation): Metadata {
  return {
    ...blankMetadata(),
    ...given,
    ...venueInLine(venue),
    creators: creators.map(personNamed),
  };
}

export function citationOf(metadata: Metadata): Citation {
  const { type, title, creators, date, doi } = metadata;
  return {
    type,
    title,
    creators: creators.map(({ name }) => name),
    date,
    venue: venueLine(metadata),
    doi,
  };
}
