// DataCite's XML, and OpenAIRE's, which adds files to it.
import { restrictionOf } from '../../bibliography/restriction.ts';
import type { Funding } from '../../metadata/metadata.ts';
import { funderIdIn } from '../../text/find-identifiers.ts';
import { childText, type XmlElement } from '../../xml/tree.ts';
import { saysOpen } from '../fields/describe.ts';
import { type Field, field, slotIn, type SlotTable } from '../fields/field.ts';
import { type Named, namedBy, roleNamed } from '../fields/people.ts';
import { detailsOf, linkedFile } from '../files.ts';
import type { MovedFile } from '../moved-record.ts';

/** By an element's name and its type. */
const SLOTS: SlotTable = [
  ['title', /^title$/],
  ['subtitle', /^title:Subtitle$/],
  ['translatedTitle', /^title:TranslatedTitle$/],
  ['otherTitle', /^title:/],
  ['abstract', /^description(:Abstract)?$/],
  ['date', /^date:Issued$/],
  ['otherDate', /^publicationYear$/],
  ['subject', /^subject$/],
  ['type', /^resourceType/],
  ['language', /^language$/],
  ['rights', /^(rights|licenseCondition)$/],
  ['version', /^version$/],
  ['publisher', /^publisher$/],
  ['isbn', /^alternateIdentifier:ISBN$/i],
  ['issn', /Identifier:[EP]?ISSN$/i],
  ['identifier', /^(identifier|alternateIdentifier)/],
  ['related', /^relatedIdentifier/],
  ['venue', /^citationTitle$/],
  ['volume', /^citationVolume$/],
  ['issue', /^citationIssue$/],
  ['pages', /^citationStartPage$/],
  ['lastPage', /^citationEndPage$/],
];

export interface Resource {
  fields: Field[];
  people: Named[];
  funding: Funding[];
  files: MovedFile[];
}

function fileOf({ attributes, text }: XmlElement): MovedFile {
  const { accessRightsURI: access = '', mimeType: type } = attributes;
  // An embargo's end is given for the record, and holds for its files.
  const isClosed = !/c_f1cf/.test(access) && restrictionOf([], [access]).embargo;
  const embargo = saysOpen(access) ? '' : isClosed || undefined;
  return { ...linkedFile(text), ...detailsOf({ type }), ...(embargo !== undefined && { embargo }) };
}

function gather(element: XmlElement, into: Resource): void {
  const { name, attributes, text } = element;
  const part = (inner: string): string => childText(element, inner).trim();
  if (name === 'creator' || name === 'contributor') {
    const parts = {
      name: part(`${name}Name`),
      family: part('familyName'),
      given: part('givenName'),
      isBody: element.children.some((inner) => inner.attributes.nameType === 'Organizational'),
      orcid: part('nameIdentifier'),
      affiliation: part('affiliation'),
    };
    into.people.push(...namedBy(parts, roleNamed(attributes.contributorType ?? name)));
  } else if (name === 'fundingReference') {
    const funderId = funderIdIn(part('funderIdentifier'));
    into.funding.push({ funder: part('funderName'), funderId, grant: part('awardNumber') });
  } else if (name === 'file') into.files.push(fileOf(element));
  else if (name === 'relatedItem') into.fields.push(field(name, '', text));
  else if (element.children.length > 0 && name !== 'description') {
    for (const inner of element.children) gather(inner, into);
  } else {
    const type = attributes[`${name}Type`];
    const path = type ? `${name}:${type}` : name;
    const { rightsURI, uri, resourceTypeGeneral } = attributes;
    const written = type === 'Handle' && /^\d/.test(text.trim()) ? `hdl:${text.trim()}` : text;
    for (const value of [rightsURI ?? uri, written, resourceTypeGeneral]) {
      into.fields.push(field(path, slotIn(SLOTS, path), value, attributes['xml:lang']));
    }
  }
}

export function readResource(resource: XmlElement): Resource {
  const read: Resource = { fields: [], people: [], funding: [], files: [] };
  gather(resource, read);
  if (!read.fields.some(({ key, value }) => key === 'rights' && /embargo|c_f1cf/i.test(value))) {
    return read;
  }
  const withEnd = (one: Field): Field =>
    one.name === 'date:Available' ? { ...one, key: 'embargoEnd' } : one;
  return { ...read, fields: read.fields.map(withEnd) };
}
