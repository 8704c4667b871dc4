import { datacite } from '../formats/datacite.ts';
import type { MetadataFormat } from '../formats/format.ts';
import { kepler } from '../formats/kepler.ts';
import { oaiDc } from '../formats/oai-dc.ts';
import { typeOf } from '../record.ts';
import { formatTime } from '../time.ts';
import { element, type Markup } from '../xml/markup.ts';
import { OaiError } from './error.ts';
import type { Endpoint, StampedItem } from './repository.ts';

export const FORMATS: readonly MetadataFormat[] = [oaiDc, datacite, kepler];

export function requireFormat(prefix: string | undefined): MetadataFormat {
  const format = FORMATS.find((known) => known.prefix === prefix);
  if (format) return format;
  const known = FORMATS.map((each) => each.prefix).join(', ');
  throw new OaiError('cannotDisseminateFormat', `The formats here are ${known}.`);
}

export function writeHeader({ item, datestamp }: StampedItem, format: MetadataFormat): Markup {
  return element(
    'header',
    { status: item.withdrawn ? 'deleted' : undefined },
    element('identifier', {}, item.id),
    element('datestamp', {}, formatTime(datestamp)),
    element('setSpec', {}, typeOf(item)),
    item.withdrawn && format.annotateTombstone?.(item.lineage),
  );
}

export function writeRecord(
  stamped: StampedItem,
  format: MetadataFormat,
  { baseUrl, fileUrl }: Endpoint,
): Markup {
  const { item } = stamped;
  return element(
    'record',
    {},
    writeHeader(stamped, format),
    !item.withdrawn && element('metadata', {}, format.write({ ...item, baseUrl, fileUrl })),
  );
}
