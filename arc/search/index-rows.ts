// What the embedded index holds for a description. It needs no catalogue, so any thread can work it out.
import type { Metadata } from '../../core/metadata/metadata.ts';
import type { IndexRows } from '../catalogue/new-rows.ts';
import type { RecordHead } from '../catalogue/record.ts';
import { titleNumber } from '../catalogue/words.ts';
import { authorshipRows } from '../people/authorships.ts';
import { packed, valueHashes } from './facets/packing.ts';
import { facetValuesOf } from './facets/values.ts';
import { metadataWords } from './metadata-words.ts';
import { wordsRow } from './search-documents.ts';

type Place = Pick<RecordHead, 'source' | 'local' | 'work'>;

/** The columns that `facetsRow` gives. */
export const FACET_COLUMNS =
  'work, local, date, title, facet_values, title_length, abstract_length, packed';

/** `metadata` is undefined for a record that is not listed. */
export function facetsRow({ source, local, work }: Place, metadata?: Metadata): unknown[] {
  const { date = '', title = '', abstract = '' } = metadata ?? {};
  const lists = metadata && facetValuesOf(source, metadata);
  const row = {
    work,
    local,
    date: Number(date.replaceAll('-', '').padEnd(8, '0')),
    title: titleNumber(title),
    titleLength: title.length,
    abstractLength: abstract.length,
  };
  const bytes = packed(row, lists && valueHashes(lists));
  const values = lists ? JSON.stringify(lists) : null;
  return [work, local, row.date, row.title, values, title.length, abstract.length, bytes];
}

/** For a listed record that has no files. */
export function indexRows(place: Place, metadata: Metadata): IndexRows {
  return [
    wordsRow(Object.assign(metadataWords(metadata), { text: '' }), metadata),
    facetsRow(place, metadata),
    authorshipRows(metadata.creators),
  ];
}
