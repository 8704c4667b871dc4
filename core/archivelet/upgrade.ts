import {
  type Content,
  currentVersion,
  firstVersion,
  RECORD_SCHEMA,
  type Version,
} from '../record.ts';
import { upgradeContent, upgradeItem } from '../record-upgrade.ts';
import type { RowChanges } from './storage.ts';
import type { Draft, Publication, StoredRecord } from './tables.ts';

/** Upgrades a record to the current schema. What it keeps beside its revision is in that one's schema. */
export function upgradeRecord<T extends Pick<StoredRecord, 'item' | 'withdrawnContent' | 'bases'>>(
  stored: T,
): T {
  const item = upgradeItem(stored.item);
  if (item === stored.item) return stored;
  const upgraded = (content: Content): Content => upgradeContent(content, stored.item.schema);
  return {
    ...stored,
    item,
    withdrawnContent: stored.withdrawnContent && upgraded(stored.withdrawnContent),
    bases: stored.bases.map((base) => ({ ...base, content: upgraded(base.content) })),
  };
}

/** Upgrades a draft, as the only version of a record. */
export function upgradeDraft(stored: Draft): Draft {
  const { schema, base } = stored;
  if (schema === RECORD_SCHEMA) return stored;
  const upgraded = (version: Version): Version =>
    currentVersion(upgradeContent({ ...firstVersion(version.metadata), ...version }, schema));
  return {
    ...stored,
    schema: RECORD_SCHEMA,
    version: upgraded(stored.version),
    base: base && { ...base, version: upgraded(base.version) },
  };
}

export function upgradePublication(stored: Publication): Publication {
  const item = upgradeItem(stored.item);
  return item === stored.item ? stored : { ...stored, item };
}

export function upgradeRows(rows: RowChanges): RowChanges {
  const through = <T>(map: Map<string, T | undefined>, upgrade: (row: T) => T): typeof map =>
    new Map([...map].map(([id, row]) => [id, row && upgrade(row)]));
  return {
    ...rows,
    records: through(rows.records, upgradeRecord),
    drafts: through(rows.drafts, upgradeDraft),
    publications: through(rows.publications, upgradePublication),
  };
}
