// From a value as a file writes it to one that its row in the table of fields allows.
import { isWebUrl } from '../identifiers.ts';
import { FIELD_SPECS, type Metadata, type MetadataField } from '../metadata/metadata.ts';
import type { ChoiceSpec, EntriesSpec, PlainSpec, Syntax } from '../metadata/spec.ts';
import { DATE, DOI, ISBN, ISSN, LANGUAGE, WEB_ADDRESS } from '../metadata/syntax.ts';
import { normaliseDate } from '../normalise/date.ts';
import { doiIn, isbnIn, issnIn, normaliseDoi } from '../text/find-identifiers.ts';
import { normaliseLanguage } from '../normalise/language.ts';
import { normaliseLicence } from '../normalise/licence.ts';
import { quoted, type Reason } from './remarks.ts';

type Parts = Record<string, string | undefined>;
type Degree = NonNullable<Metadata['degree']>;

const NO_VALUE = /^(#?n\/?a|n\.? ?d\.?|null|none|-|\[no \w+( \w+)? (available|found)\])$/i;

const DEGREES: [Degree, RegExp][] = [
  ['habilitation', /habilitation/i],
  ['master', /master|\bm\.? ?(sc?|a|eng|phil)\b|mathesis|magist|mestrado|maestr[ií]a|硕士/i],
  ['bachelor', /bachelor|\bb\.? ?(sc?|a|eng)\b|undergraduate|学士|本科/i],
  ['doctoral', /do[ck]tor|doutor|ph\.? ?d|\bd\.? ?phil|博士/i],
];

/** The text, unless it only says that there is none. */
export function given(text = ''): string {
  const trimmed = text.trim();
  return NO_VALUE.test(trimmed) ? '' : trimmed;
}

/** A name or label in small letters, with only its letters and digits. */
export function keyOf(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
}

export function degreeIn(text: string): Degree {
  return DEGREES.find(([, words]) => words.test(text.normalize('NFKC')))?.[0] ?? '';
}

function firstLink(text: string): string {
  const links = text
    .replaceAll('&amp;', '&')
    .replace(/^www\./, 'https://www.')
    .split(/;?\s+|[;|](?=https?:)/);
  return links.find(isWebUrl) ?? '';
}

function firstLanguage(text: string): string {
  return normaliseLanguage(text) || normaliseLanguage(text.split(/[;,]/, 1)[0] ?? '');
}

const READERS = new Map<Syntax, (text: string) => string>([
  [DATE, normaliseDate],
  [DOI, (text) => normaliseDoi(text) || doiIn(text)],
  [ISBN, isbnIn],
  [ISSN, issnIn],
  [LANGUAGE, firstLanguage],
  [WEB_ADDRESS, firstLink],
]);

function choiceIn(text: string, { choices }: ChoiceSpec): string {
  const key = keyOf(text.replace(/^info:eu-repo\/semantics\//, ''));
  const fits = ([id, label]: [string, string]): boolean =>
    [id, label, `${id} version`].some((name) => keyOf(name) === key);
  return Object.hasOwn(choices, text) ? text : (Object.entries(choices).find(fits)?.[0] ?? '');
}

function readValue(field: MetadataField, spec: PlainSpec, text: string): string {
  if (spec.kind !== 'choice') {
    const { syntax } = spec;
    const value = (syntax && READERS.get(syntax)?.(text)) || (syntax?.tidy?.(text) ?? text);
    return !syntax || syntax.test(value) ? value : '';
  }
  if (field === 'licence') return normaliseLicence(text) || choiceIn(text, spec);
  return choiceIn(text, spec) || (field === 'degree' ? degreeIn(text) : '');
}

/** Empty, with a note, for a value that the field cannot hold. */
export function understandValue(
  field: MetadataField,
  spec: PlainSpec,
  text: string,
  notes: Reason[],
): string {
  const value = readValue(field, spec, text);
  // A copyright line names no licence, so nothing is lost with it.
  const isCopyright = field === 'licence' && !/\bcc(\b|by)|creative ?commons/i.test(text);
  if (!value && !isCopyright) notes.push({ reason: 'unknown-value', field, value: quoted(text) });
  return value;
}

function understandEntry(
  field: MetadataField,
  { parts }: EntriesSpec,
  entry: Parts,
  notes: Reason[],
): Parts[] {
  const read: Parts = {};
  for (const name in parts) {
    const spec = parts[name] as PlainSpec;
    // "Na" and "Null" are names, so only a whole name can say that there is none.
    const text = spec.stored || spec.needed ? given(entry[name]) : entry[name]?.trim();
    const value = text ? understandValue(field, spec, text, notes) : '';
    if (spec.needed && !value) return [];
    if (value || spec.stored) read[name] = value;
  }
  return [read];
}

/** The fields that are lists. An entry that lacks a part which it needs is left out. */
export function understandLists(
  stated: Partial<Record<MetadataField, unknown>>,
  notes: Reason[],
): Partial<Metadata> {
  const lists: Record<string, unknown[]> = {};
  for (const [field, spec] of FIELD_SPECS) {
    const items = stated[field];
    if (!Array.isArray(items)) continue;
    const list =
      spec.kind === 'entries'
        ? items.flatMap((entry: Parts) => understandEntry(field, spec, entry, notes))
        : items;
    if (list.length > 0) lists[field] = list;
  }
  return lists;
}
