import * as v from 'valibot';
import type { HarvestedRecord } from '../oai/response.ts';
import { type Item, ItemSchema } from '../record.ts';
import { child, children, childText, type XmlElement } from '../xml/tree.ts';
import { TEXT_FIELDS } from './kepler.ts';

function readLineage(holder: XmlElement | undefined): unknown {
  const { revision, ancestors = '' } = holder?.attributes ?? {};
  return { revision, ancestors: ancestors.split(' ').filter(Boolean) };
}

function readVersion(version: XmlElement): object {
  const extra = children(version, 'extra').map(({ text, attributes }) => [attributes.id, text]);
  return {
    metadata: {
      ...Object.fromEntries(TEXT_FIELDS.map((field) => [field, childText(version, field)])),
      creators: children(version, 'creator').map(({ text, attributes }) => ({
        name: text,
        orcid: attributes.orcid ?? '',
        affiliation: attributes.affiliation ?? '',
      })),
      subjects: children(version, 'subject').map(({ text }) => text),
      ...(extra.length > 0 && { extra: Object.fromEntries(extra) as object }),
    },
    files: children(version, 'file').map(({ text, attributes }) => ({
      ...attributes,
      name: text,
      size: Number(attributes.size),
    })),
    embargo: version.attributes.embargo ?? '',
  };
}

/** Reads a harvested record or deleted header. Throws, with the reason, if it is not a valid one. */
export function readKepler(record: HarvestedRecord): Item {
  const { identifier: id, deleted, sets, header, metadata } = record;
  const versions = children(metadata, 'version').map(readVersion);
  const result = v.safeParse(
    ItemSchema,
    deleted
      ? { id, withdrawn: true, lineage: readLineage(child(header, '?kepler')), type: sets[0] }
      : {
          id,
          withdrawn: false,
          lineage: readLineage(metadata),
          content: {
            ...versions.at(-1),
            earlier: versions.slice(0, -1),
            caching: metadata?.attributes.caching,
            inheritsCaching: metadata?.attributes.inheritsCaching === 'true',
          },
        },
  );
  if (result.success) return result.output;
  throw new Error(`${v.getDotPath(result.issues[0]) ?? 'record'}: ${result.issues[0].message}`);
}
