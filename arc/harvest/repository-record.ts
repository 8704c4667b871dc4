import { hash } from 'node:crypto';
import { ADDED_ELEMENTS } from '../../core/formats/dublin-core/elements.ts';
import type { DublinCore } from '../../core/formats/format.ts';
import { readDublinCore } from '../../core/formats/oai-dc-reader.ts';
import { DC_ELEMENTS } from '../../core/metadata/spec.ts';
import { type Origin, PROVENANCE_NAMESPACE } from '../../core/oai/provenance.ts';
import type { HarvestedRecord } from '../../core/formats/harvested-record.ts';
import { firstVersion, type Item, RECORD_SCHEMA } from '../../core/record.ts';
import { formatTime, parseTime } from '../../core/time.ts';
import { child, childText, type XmlElement } from '../../core/xml/tree.ts';
import { recordKey } from '../catalogue/keys.ts';
import type { WorkKeys } from '../catalogue/new-rows.ts';
import { type Original, SAME_AS_ABSTRACT } from '../catalogue/originals.ts';
import type { Imported } from '../catalogue/repository-records.ts';
import {
  addressKey,
  asUri,
  type FirstOrigin,
  joiningKeys,
  hasUuid,
  originKey,
  ownWork,
} from '../catalogue/works.ts';
import { indexRows } from '../search/index-rows.ts';

const MAX_IDENTIFIER = 2000;
const MAX_CHARACTERS = 1_000_000;

/** Spares most datestamps the calendar. */
const SURELY_A_TIME =
  /^[12]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])(T([01]\d|2[0-3])(:[0-5]\d){2}Z)?$/;

const ELEMENTS: ReadonlySet<string> = new Set([...DC_ELEMENTS, ...ADDED_ELEMENTS]);

export interface RepositoryContext {
  source: string;
  baseUrl: string;
  ownAddresses: string[];
}

/** A datestamp in one of the protocol's two forms, from one in any zone. */
function asDatestamp(text: string): string {
  if (SURELY_A_TIME.test(text) || parseTime(text) !== undefined) return text;
  const time = /^[12]\d{3}-/.test(text) ? Date.parse(text) : Number.NaN;
  return formatTime(Math.floor(time / 1000) || 0);
}

function originsIn(holder: XmlElement | undefined): Origin[] {
  const description = child(holder, 'originDescription');
  if (!description) return [];
  const text = (name: string): string => childText(description, name).trim();
  const { harvestDate = '', altered } = description.attributes;
  const origin = {
    baseUrl: asUri(text('baseURL')),
    identifier: asUri(text('identifier')),
    datestamp: asDatestamp(text('datestamp')),
    metadataNamespace: asUri(text('metadataNamespace')),
    harvestDate: asDatestamp(harvestDate),
    altered: altered === 'true' || altered === '1',
  };
  return [origin, ...originsIn(description)];
}

function dublinCoreOf(payload: XmlElement): DublinCore {
  return payload.children
    .filter(({ name, text }) => ELEMENTS.has(name) && text.trim() !== '')
    .map(({ name, text, attributes }) => {
      const language = attributes['xml:lang']?.replace('_', '-');
      return language && /^[a-z]{1,8}(-[a-z\d]{1,8})*$/i.test(language)
        ? [name, text, language]
        : [name, text];
    });
}

/** Undefined for a record that has been through this Arc. Throws, with the reason, for a bad one. */
export function importRecord(
  record: HarvestedRecord,
  context: RepositoryContext,
): Imported | undefined {
  const { identifier, metadata: payload } = record;
  if (identifier.length > MAX_IDENTIFIER) {
    throw new Error(`Its identifier is longer than ${MAX_IDENTIFIER} characters`);
  }
  if (!payload) throw new Error('It has no metadata, and is not marked as deleted');
  if (payload.text.length > MAX_CHARACTERS) {
    throw new Error(`Its metadata is longer than ${MAX_CHARACTERS} characters`);
  }
  const dublinCore = dublinCoreOf(payload);
  if (payload.name !== 'dc' && dublinCore.every(([name]) => ADDED_ELEMENTS.includes(name))) {
    throw new Error(`Its metadata is <${payload.name}>, not Dublin Core`);
  }
  const provenance = originsIn(record.about.find((e) => e.namespace === PROVENANCE_NAMESPACE));
  if (provenance.some(({ baseUrl }) => context.ownAddresses.includes(addressKey(baseUrl)))) {
    return undefined;
  }

  const first = provenance.at(-1) ?? { baseUrl: context.baseUrl, identifier: asUri(identifier) };
  const original = { datestamp: asDatestamp(record.datestamp), dublinCore, provenance };
  const metadata = readDublinCore(dublinCore);
  const imported = describeOriginal(context.source, identifier, first, original, metadata);
  // The keys of a copy of one of our own records depend on that record.
  if (hasUuid(first)) return imported;
  const place = { source: context.source, local: 0, work: ownWork(imported.key) } as const;
  const keys: WorkKeys = [originKey(first), ...joiningKeys(metadata, first, [])];
  imported.rows = [identifier, metadata.type, place.work, keys, indexRows(place, metadata)];
  return imported;
}

/** What is stored for a record's elements, at its harvest and later. It shortens `original`. */
export function describeOriginal(
  source: string,
  identifier: string,
  first: FirstOrigin,
  original: Original,
  metadata = readDublinCore(original.dublinCore),
): Imported {
  const { dublinCore } = original;
  for (const element of dublinCore)
    if (element[1] === metadata.abstract) element[1] = SAME_AS_ABSTRACT;
  // Dates of harvests stay out of the hash, so that a record that was only touched is unchanged.
  const said = `${first.identifier}\0${dublinCore.join('\0')}\0${metadata.abstract}`;
  const revision = hash('sha256', said).slice(0, 16);
  const item: Item = {
    schema: RECORD_SCHEMA,
    id: identifier,
    lineage: { revision, ancestors: [] },
    withdrawn: false,
    content: Object.assign(firstVersion(metadata), { caching: 'link' as const }),
  };
  return {
    json: JSON.stringify(item),
    revision,
    key: recordKey(source, identifier),
    origin: { baseUrl: first.baseUrl, identifier: first.identifier },
    original: JSON.stringify(original),
  };
}
