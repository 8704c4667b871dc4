import type { Metadata } from '../../../core/metadata/metadata.ts';
import { type Facet, FACETS } from '../../../core/vocabulary.ts';

/** The value of the year facet for a record with no date. */
export const NO_YEAR = 'none';

/** A record's values for each facet, in the order of FACETS. */
export function facetValuesOf(source: string, metadata: Metadata): string[][] {
  const { creators, subjects, type, language, licence, date } = metadata;
  const values: Record<Facet, string[]> = {
    source: [source],
    author: creators.map(({ name }) => name),
    subject: subjects,
    type: [type],
    language: language.split('-', 1),
    licence: [licence],
    year: [date.slice(0, 4) || NO_YEAR],
  };
  return FACETS.map((facet) => values[facet].filter(Boolean));
}

/** Spellings with one key count as one value: "Noether, Emmy" and "emmy noether", for instance. */
export function facetKey(facet: Facet, value: string): string {
  const parts = facet === 'author' ? /^([^,]+),([^,]+)$/.exec(value) : null;
  return (parts ? `${parts[2]} ${parts[1]}` : value).trim().toLowerCase();
}
