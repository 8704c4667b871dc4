// What a landing page lists of the table's fields.
import { venueLine } from '../../../core/formats/oai-dc.ts';
import { isWebUrl } from '../../../core/identifiers.ts';
import { FIELD_SPECS, type Metadata, type MetadataField } from '../../../core/metadata/metadata.ts';
import type { ChoiceSpec, EntriesSpec, PlainSpec, Spec } from '../../../core/metadata/spec.ts';
import { DATE, LANGUAGE } from '../../../core/metadata/syntax.ts';
import { tidyDoi } from '../../../core/text/find-identifiers.ts';
import { findLicence } from '../../../core/vocabulary.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { dateInWords, languageName, spokenName } from '../../messages/formats.ts';
import type { Messages } from '../../messages/en.ts';
import { addressInShort, detail, link, wideDetail } from './detail.ts';
import { orcidMark } from './people.ts';

type Entry = Record<string, string | undefined>;
type Shown = (metadata: Metadata) => Fragment;

const elsewhere: Shown = () => undefined;

/** The fields that are not listed as they stand. */
const SPECIAL: Partial<Record<MetadataField, Shown>> = {
  creators: elsewhere,
  subjects: elsewhere,
  type: elsewhere,
  secondLanguage: elsewhere,
  venue: venueLine,
  volume: ({ venue, volume }) => !venue && volume,
  issue: ({ venue, issue }) => !venue && issue,
  pages: ({ venue, pages }) => !venue && pages,
  licence({ licence }) {
    const known = findLicence(licence);
    return known && link(known.url, known.label);
  },
  url: ({ url, doi }) =>
    isWebUrl(url) &&
    tidyDoi(url).toLowerCase() !== doi.toLowerCase() &&
    link(url, addressInShort(url)),
};

function choiceOf(t: Messages, field: MetadataField, { choices }: ChoiceSpec, id = ''): string {
  return t.choice(field, id, choices[id] ?? id);
}

function plain(t: Messages, field: MetadataField, spec: PlainSpec, value = ''): Fragment {
  if (!value) return undefined;
  if (spec.kind === 'choice') return choiceOf(t, field, spec, value);
  if (spec.syntax === DATE) return dateInWords(t, value);
  if (spec.syntax === LANGUAGE) return languageName(t, value);
  const address = spec.syntax?.link?.(value) ?? '';
  return isWebUrl(address) ? link(address, addressInShort(value)) : value;
}

function linked(text: string, spec: PlainSpec | undefined, id: string | undefined): Fragment {
  const address = id && spec?.kind === 'line' && spec.syntax?.link?.(id);
  return address ? link(address, text) : text;
}

/** A person's affiliation or a funder's grant goes beneath the name, and an id makes a link. */
function entryOf(
  t: Messages,
  field: MetadataField,
  { parts }: EntriesSpec,
  entry: Entry,
): Fragment {
  const below = (text: Fragment): Fragment => text && html`<span class="detail">${text}</span>`;
  const { name, orcid = '', affiliation = '', funder, funderId, ror, grant } = entry;
  if (name) {
    const person = { ...entry, name, orcid, affiliation };
    const place = linked(affiliation || (ror ? 'ROR' : ''), parts.ror, ror);
    return [spokenName(person), orcidMark(t, person), below(place)];
  }
  if (funder) return [linked(funder, parts.funderId, funderId), below(grant)];
  return Object.entries(parts).map(
    ([part, spec]) => !isHeading(spec) && plain(t, field, spec, entry[part]),
  );
}

function isHeading(part: PlainSpec): part is ChoiceSpec {
  return part.kind === 'choice' && part.needed === true;
}

/** Entries with a role or a relation go under that: "Supervisor" says more than "Contributors". */
function entryDetails(
  t: Messages,
  field: MetadataField,
  spec: EntriesSpec,
  entries: Entry[],
): Fragment {
  const [name = '', heading] =
    Object.entries(spec.parts).find((row): row is [string, ChoiceSpec] => isHeading(row[1])) ?? [];
  const groups = new Map<string, Fragment[]>();
  for (const entry of entries) {
    const term = heading ? choiceOf(t, field, heading, entry[name]) : t.field(field);
    if (!groups.has(term)) groups.set(term, []);
    groups.get(term)?.push(entryOf(t, field, spec, entry));
  }
  return [...groups].map(([term, values]) => wideDetail(term, values));
}

function detailOf(t: Messages, metadata: Metadata, field: MetadataField, spec: Spec): Fragment {
  const [special, value] = [SPECIAL[field], metadata[field]];
  if (special) return detail(t.field(field), special(metadata));
  // Titles head the page, and paragraphs have its main column.
  if (!value || spec.index === 'title' || spec.kind === 'paragraphs') return undefined;
  if (spec.kind === 'entries') return entryDetails(t, field, spec, value as Entry[]);
  if (spec.kind === 'words') return detail(t.field(field), ...(value as string[]));
  return detail(t.field(field), plain(t, field, spec, value as string));
}

export function fieldDetails(t: Messages, metadata: Metadata): Fragment {
  return FIELD_SPECS.map(([field, spec]) => detailOf(t, metadata, field, spec));
}
