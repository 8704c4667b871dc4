import { blankMetadata, FIELD_SPECS } from '../metadata/metadata.ts';
import { type EntriesSpec, isPlain } from '../metadata/spec.ts';
import type { HarvestedRecord } from './harvested-record.ts';
import type { Item } from '../record.ts';
import { readItem } from '../record-upgrade.ts';
import { child, children, type XmlElement } from '../xml/tree.ts';

function readHead(holder: XmlElement | undefined): object {
  const { schema = '1', revision, ancestors = '', seal } = holder?.attributes ?? {};
  return {
    schema: Number(schema),
    lineage: { revision, ancestors: ancestors.split(' ').filter(Boolean) },
    ...(seal && { seal }),
  };
}

/** By the name of its element. */
const ROWS = new Map(FIELD_SPECS.map((row) => [isPlain(row[1]) ? row[0] : row[1].element, row]));

function readEntry({ text, attributes }: XmlElement, { parts }: EntriesSpec): object {
  const entry: Record<string, string> = {};
  let isMain = true;
  for (const part in parts) {
    const value = isMain ? text : (attributes[part] ?? '');
    if (value || parts[part]?.stored) entry[part] = value;
    isMain = false;
  }
  return entry;
}

function readMetadata(version: XmlElement): object {
  const metadata: Record<string, unknown> = { ...blankMetadata(), type: '' };
  for (const each of version.children) {
    const [field, spec] = ROWS.get(each.name) ?? [];
    if (!field || !spec) continue;
    if (isPlain(spec)) metadata[field] = each.text;
    else {
      const list = (metadata[field] ??= []) as unknown[];
      list.push(spec.kind === 'words' ? each.text : readEntry(each, spec));
    }
  }
  const extra = children(version, 'extra').map(({ text, attributes }) => [attributes.id, text]);
  if (extra.length > 0) metadata.extra = Object.fromEntries(extra);
  return metadata;
}

function readVersion(version: XmlElement): object {
  return {
    metadata: readMetadata(version),
    files: children(version, 'file').map(({ text, attributes }) => ({
      name: text,
      type: attributes.type,
      size: Number(attributes.size),
      sha256: attributes.sha256,
      ...(attributes.embargo && { embargo: attributes.embargo }),
      ...(attributes.heldBy && { heldBy: attributes.heldBy }),
    })),
    embargo: version.attributes.embargo ?? '',
    ...(version.attributes.doiPrefix && { doiPrefix: version.attributes.doiPrefix }),
  };
}

/** Reads a harvested record or deleted header. Throws, with the reason, if it is not a valid one. */
export function readKepler(record: HarvestedRecord): Item {
  const { identifier: id, deleted, sets, header, metadata } = record;
  if (deleted) {
    const note = child(header, '?kepler');
    const cited = note?.attributes.cited === 'true' && { cited: true };
    const moved = note?.attributes.movedTo && { movedTo: note.attributes.movedTo };
    return readItem({ id, ...readHead(note), withdrawn: true, type: sets[0], ...cited, ...moved });
  }
  const versions = children(metadata, 'version').map(readVersion);
  const formerAddresses = children(metadata, 'formerAddress').map(
    ({ text: url, attributes: { file: name, sha256 } }) =>
      name === undefined ? { url } : { url, file: { name, sha256 } },
  );
  return readItem({
    id,
    ...readHead(metadata),
    withdrawn: false,
    content: {
      ...versions.at(-1),
      earlier: versions.slice(0, -1),
      caching: metadata?.attributes.caching,
      inheritsCaching: metadata?.attributes.inheritsCaching === 'true',
      ...(formerAddresses.length > 0 && { formerAddresses }),
    },
  });
}
