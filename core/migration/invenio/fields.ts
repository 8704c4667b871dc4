// The description in InvenioRDM's JSON, and in the older shape that Zenodo still gives.
import type { Funding, RelatedWork } from '../../metadata/metadata.ts';
import { funderIdIn } from '../../text/find-identifiers.ts';
import type { Known } from '../fields/describe.ts';
import { type Field, field, type Slot, slotIn, type SlotTable } from '../fields/field.ts';
import { relationNamed, workIdIn } from '../fields/links.ts';
import { type Named, namedBy, type Role, roleNamed } from '../fields/people.ts';
import { at, isObject, listAt, textAt } from './json.ts';

/** By the end of a name: the shapes have `journal.title`, `journal_title` and `journal:journal.title`. */
const SLOTS: SlotTable = [
  ['title', /^title$/],
  ['abstract', /^description$/],
  ['date', /^publication_date$/],
  ['subject', /^(keywords|subjects\.(subject|term))$/],
  ['language', /^(language|languages\.id)$/],
  ['publisher', /^(imprint[._])?publisher$/],
  ['doi', /^doi$/],
  ['identifier', /^(alternate_)?identifiers\.identifier$/],
  ['venue', /(journal|imprint|part_?of)[._]title$/],
  ['volume', /(journal|imprint)[._]volume$/],
  ['issue', /journal[._]issue$/],
  ['pages', /(journal|imprint|part_?of)[._]pages$/],
  ['issn', /journal[._]issn$/],
  ['isbn', /imprint[._]isbn$/],
  ['series', /imprint[._]series$/],
  ['conference', /(meeting|conference)[._](title|place|dates)$/],
  ['institution', /thesis[._:]university$/],
  ['degree', /thesis[._]type$/],
  ['related', /^code:codeRepository$/],
];

/** Each has a function of its own below, or is read with the record's access. */
const READ_APART =
  /^(creators|contributors|thesis[._]supervisors|(resource|upload|publication|image)_type|rights|license|funding|grants|related_identifiers|additional_(titles|descriptions)|access_right\w*|embargo_date|prereserve_doi|(languages|subjects|identifiers|alternate_identifiers)\.(title|scheme)|relations)$/;
const DEEPEST = 8;

const TYPES: Record<string, string> = {
  section: 'book section',
  technicalnote: 'report',
  deliverable: 'report',
  milestone: 'report',
  datapaper: 'article',
  softwaredocumentation: 'documentation',
};

export function flattened(value: unknown, name: string, depth = 0): Field[] {
  if (READ_APART.test(name) || depth > DEEPEST || value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item) => flattened(item, name, depth + 1));
  if (!isObject(value)) return [field(name, slotIn(SLOTS, name), `${value as string}`)];
  // The title of a vocabulary's term only translates its id.
  const isTerm = 'id' in value && isObject(value.title);
  return Object.entries(isTerm ? { id: value.id } : value).flatMap(([key, inner]) =>
    flattened(inner, name ? `${name}.${key}` : key, depth + 1),
  );
}

function peopleAt(metadata: unknown, path: string, usual?: Role): Named[] {
  return listAt(metadata, path).flatMap((entry) => {
    const person = at(entry, 'person_or_org') ?? entry;
    const affiliations = [...listAt(entry, 'affiliations'), ...listAt(entry, 'affiliation')];
    const ids = listAt(person, 'identifiers').filter((id) => /orcid/i.test(textAt(id, 'scheme')));
    const role = roleNamed(textAt(entry, 'role.id', 'type'));
    const parts = {
      name: textAt(person, 'name'),
      family: textAt(person, 'family_name'),
      given: textAt(person, 'given_name'),
      isBody: textAt(person, 'type') === 'organizational',
      orcid: textAt(person, 'orcid') || textAt(ids[0], 'identifier'),
      affiliation: affiliations
        .map((one) => textAt(one, 'name', ''))
        .filter(Boolean)
        .join('; '),
      ror: affiliations.length === 1 ? textAt(affiliations[0], 'id') : '',
    };
    return namedBy(parts, usual ?? (role === 'creator' ? 'other' : role));
  });
}

function fundingOf(entry: unknown): Funding {
  const funderId = funderIdIn(textAt(entry, 'funder.doi', 'funder.id', 'id').split('::')[0] ?? '');
  const grant = textAt(entry, 'award.number', 'code', 'award.id', 'id').replace(/^.*::/, '');
  return { funder: textAt(entry, 'funder.name') || funderId, funderId, grant };
}

function additional(metadata: unknown, kind: 'title' | 'description'): Field[] {
  const slots: Record<string, Slot> = {
    subtitle: 'subtitle',
    'translated-title': 'translatedTitle',
    'alternative-title': 'otherTitle',
    abstract: 'abstract',
  };
  return listAt(metadata, `additional_${kind}s`).map((entry) => {
    const type = textAt(entry, 'type.id');
    const slot = Object.hasOwn(slots, type) ? slots[type] : '';
    const name = `additional_${kind}s.${type}`;
    return field(name, slot ?? '', textAt(entry, kind), textAt(entry, 'lang.id'));
  });
}

export function readInvenioFields(record: unknown): Required<Omit<Known, 'isOwn'>> {
  const metadata = at(record, 'metadata');
  const type = textAt(
    metadata,
    'resource_type.id',
    'resource_type.subtype',
    'resource_type.type',
    'publication_type',
    'upload_type',
  ).replace(/^publication-/, '');
  const licences = [...listAt(metadata, 'rights'), ...listAt(metadata, 'license')];
  const fields = [
    field('doi', 'doi', textAt(record, 'pids.doi.identifier', 'doi')),
    field('resource_type', 'type', Object.hasOwn(TYPES, type) ? TYPES[type] : type),
    ...licences.map((one) => field('rights', 'rights', textAt(one, 'id', 'link', 'title.en', ''))),
    ...flattened(metadata, ''),
    ...flattened(at(record, 'custom_fields'), ''),
    ...additional(metadata, 'title'),
    ...additional(metadata, 'description'),
  ];
  const related: RelatedWork[] = [];
  for (const entry of listAt(metadata, 'related_identifiers')) {
    const written = textAt(entry, 'identifier');
    const relation = relationNamed(textAt(entry, 'resource_type.id', 'resource_type'));
    if (workIdIn(written)) related.push({ identifier: workIdIn(written), relation });
    else fields.push(field('related_identifiers', '', written));
  }
  const people = [
    ...peopleAt(metadata, 'creators', 'creator'),
    ...peopleAt(metadata, 'contributors'),
    ...peopleAt(metadata, 'thesis.supervisors', 'supervisor'),
    ...peopleAt(metadata, 'thesis_supervisors', 'supervisor'),
  ];
  const funding = [...listAt(metadata, 'funding'), ...listAt(metadata, 'grants')].map(fundingOf);
  return { fields, people, funding, related };
}
