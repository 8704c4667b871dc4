import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Entry } from '../../../core/archivelet/field-change.ts';
import type { Profile } from '../../../core/community.ts';
import { isWebUrl } from '../../../core/identifiers.ts';
import {
  FIELD_SPECS,
  isBlank,
  type Metadata,
  type MetadataField,
  type Person,
} from '../../../core/metadata/metadata.ts';
import { PERSON } from '../../../core/metadata/parts.ts';
import type { EntriesSpec, PlainSpec, Spec } from '../../../core/metadata/spec.ts';
import { type Content, NO_END } from '../../../core/record.ts';
import { isPartialDate } from '../../../core/time.ts';
import { findLicence } from '../../../core/vocabulary.ts';
import { isNamePart } from '../forms/typed-name.ts';
import { formatDate } from '../wording/formats.ts';
import { translated } from '../wording/translate.ts';
import { describeAccess, describeValue } from '../wording/values.ts';
import { cachingLabels } from '../wording/vocabulary.ts';

type Shown = TemplateResult | string;

/** The view has these above its details. */
const ABOVE: readonly MetadataField[] = [
  'title',
  'secondTitle',
  'creators',
  'type',
  'date',
  'abstract',
  'secondAbstract',
];

function outsideLink(url: string, text: string): TemplateResult | string {
  return isWebUrl(url) ? html`<a href=${url} target="_blank" rel="noreferrer">${text}</a>` : text;
}

function plainValue(spec: PlainSpec, value = ''): Shown {
  const link = spec.kind !== 'choice' && value && spec.syntax?.link?.(value);
  return link ? outsideLink(link, value) : describeValue(spec, value);
}

function entryLine({ parts }: EntriesSpec, entry: Entry): TemplateResult {
  const given = Object.entries(parts).filter(([part]) => entry[part] && !isNamePart(part));
  return html`<li dir="auto">
    ${given.map(([part, spec], index) => html`${index > 0 ? ' · ' : nothing}${plainValue(spec, entry[part])}`)}
  </li>`;
}

function fieldValue(metadata: Metadata, field: MetadataField, spec: Spec): Shown {
  const value = metadata[field];
  if (field === 'licence') {
    const licence = findLicence(metadata.licence);
    return licence ? outsideLink(licence.url, licence.label) : msg('All rights reserved');
  }
  if (isBlank(value)) return '';
  if (spec.kind === 'words') return (value as string[]).join(' · ');
  if (spec.kind !== 'entries') return plainValue(spec, value as string);
  return html`<ul>
    ${(value as Entry[]).map((entry) => entryLine(spec, entry))}
  </ul>`;
}

export function byline(creators: Person[]): TemplateResult {
  const entry = ({ name, affiliation, ror, orcid }: Person): TemplateResult =>
    html`<li>
      <p class="author" dir="auto">${name}</p>
      <p class="small muted">
        ${ror ? outsideLink(PERSON.ror.syntax.link?.(ror) ?? '', affiliation || ror) : affiliation}
      </p>
      <p class="small">${plainValue(PERSON.orcid, orcid)}</p>
    </li>`;
  return html`<ul class="byline">
    ${creators.map(entry)}
  </ul>`;
}

/** A value outlives its field's place in the profile, and is then shown under its id. */
function extraDetails({ extra = {} }: Metadata, { extraFields }: Profile): [string, string][] {
  const named = extraFields.map(({ id, label, kind }): [string, string] => {
    const value = extra[id] ?? '';
    return [label, kind === 'date' && isPartialDate(value) ? formatDate(value) : value];
  });
  const others = Object.entries(extra).filter(([id]) => !extraFields.some((f) => f.id === id));
  return [...named, ...others];
}

/** Every field that has a value and no place in the heading. */
export function recordDetails(
  { metadata, embargo, caching }: Content,
  profile: Profile,
): TemplateResult {
  const details: [string, Shown][] = [
    ...extraDetails(metadata, profile),
    ...FIELD_SPECS.filter(([field]) => !ABOVE.includes(field)).map(
      ([field, spec]): [string, Shown] => [
        translated(spec.label),
        fieldValue(metadata, field, spec),
      ],
    ),
    embargo === NO_END
      ? [msg('Files'), describeAccess(embargo)]
      : [msg('Embargo until'), formatDate(embargo)],
    [msg('Copies'), cachingLabels()[caching]],
  ];
  const given = details.filter(([, value]) => value !== '');
  return html`<dl>
    ${given.map(
      ([term, value]) =>
        html`<dt>${term}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}
