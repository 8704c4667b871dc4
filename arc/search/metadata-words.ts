// The words of a record's metadata, by the column `index` of the table of fields.
import { isArxivId, isDoi, isIsbn } from '../../core/identifiers.ts';
import { FIELD_SPECS, type Metadata } from '../../core/metadata/metadata.ts';
import type { PlainSpec, Spec } from '../../core/metadata/spec.ts';
import type { TextField } from './fields.ts';
import { identifierWord, indexable } from '../catalogue/words.ts';

type Words = Record<Exclude<TextField, 'text'>, string>;

const INDEXED = FIELD_SPECS.filter(([, spec]) => spec.index);
const HYPHENATED_NUMBER = /\d+(-[\dX]+){1,4}/g;

/** Identifiers are indexed as `tokensOf` asks for them. */
function plainWords(spec: PlainSpec, text = ''): string {
  if (spec.kind === 'choice') return spec.choices[text] ?? '';
  if (!spec.syntax) return text;
  if (isDoi(text) || isArxivId(text)) return identifierWord(text);
  // People search for "ISBN 978…" as they find it printed.
  return /^[A-Z]+$/.test(spec.label) ? `${spec.label} ${text}` : text;
}

function wordsIn(spec: Spec, value: unknown): string {
  if (spec.kind === 'words') return (value as string[]).join('\n');
  if (spec.kind !== 'entries') return plainWords(spec, value as string);
  // A search for an author must not find their affiliation.
  const parts = Object.entries(spec.parts).slice(0, spec.index === 'details' ? undefined : 1);
  return (value as Record<string, string>[])
    .map((entry) => parts.map(([name, part]) => plainWords(part, entry[name])).join('\n'))
    .join('\n');
}

export function metadataWords(metadata: Metadata, registeredDoi?: string): Words {
  const details = [metadata.date.slice(0, 4), ...Object.values(metadata.extra ?? {})].join('\n');
  const words: Words = { title: '', creators: '', subjects: '', abstract: '', details };
  for (const [field, spec] of INDEXED) {
    const [part, value] = [spec.index ?? 'details', metadata[field]];
    if (value) words[part] += (words[part] && '\n') + indexable(wordsIn(spec, value));
  }
  if (registeredDoi) words.details += `\n${identifierWord(registeredDoi)}`;
  // An ISBN is sought without its hyphens, wherever it has them.
  const isbns = words.details.match(HYPHENATED_NUMBER)?.filter((number) => isIsbn(number)) ?? [];
  words.details = indexable(
    [words.details, ...isbns.map((isbn) => isbn.replaceAll('-', ''))].join('\n'),
  );
  return words;
}
