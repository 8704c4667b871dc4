// A curator's correction lies over the author's revisions, which stay as they came. So a tab never
// has to build on one, and nothing that a tab sends again can undo it.
import {
  type FieldKey,
  type Value,
  valueAt,
  withValue,
} from '../../core/archivelet/field-change.ts';
import { fingerprintOf } from '../../core/metadata/fingerprint.ts';
import { type Item, type PublishedItem, type Version, versionsOf } from '../../core/record.ts';
import { reviseBecause } from '../../core/revision.ts';
import type { Seconds } from '../../core/time.ts';

/** One field of a record as a curator has put it. */
export interface Correction {
  field: FieldKey;
  /** The index of the version that was corrected. Later ones that repeat its value follow. */
  version: number;
  /** The first version that it no longer reaches, once there is one. */
  until: number | null;
  /** The fingerprint of the author's value. It holds only while the author says that. */
  original: string;
  /** Undefined if it is lost and nothing stands in for it. */
  value: Value | undefined;
  /** A withdrawal or a restore has taken its text. */
  lost: boolean;
  /** Their name. Empty for the operator. */
  maker: string;
  note: string;
  time: Seconds;
}

/** The index after the last version of `item` that a correction holds for. */
export function reachOf(
  { id, content }: PublishedItem,
  { field, version, until, original }: Correction,
): number {
  const versions = versionsOf(content).slice(version, until ?? undefined);
  const differing = versions.findIndex(
    ({ metadata }) => fingerprintOf(id, valueAt(metadata, field)) !== original,
  );
  return version + (differing < 0 ? versions.length : differing);
}

/** Those that hold for one version, by default the current one. */
export function holdingFor(
  item: Item | undefined,
  corrections: Correction[],
  index?: number,
): Correction[] {
  if (!item || item.withdrawn) return [];
  const at = index ?? item.content.earlier.length;
  return corrections.filter((each) => each.version <= at && at < reachOf(item, each));
}

/** The revision that the curators have made of the author's. It is the same object if there is none. */
export function withCorrections<T extends Item | undefined>(item: T, corrections: Correction[]): T {
  if (!item || item.withdrawn || corrections.length === 0) return item;
  const applied: unknown[] = [];
  const corrected = <V extends Version>(version: V, index: number): V => {
    let { metadata } = version;
    for (const { field, value } of holdingFor(item, corrections, index)) {
      if (value === undefined) continue;
      metadata = withValue(metadata, field, value);
      applied.push([index, field, value]);
    }
    return { ...version, metadata };
  };
  const { earlier } = item.content;
  const content = { ...corrected(item.content, earlier.length), earlier: earlier.map(corrected) };
  if (applied.length === 0) return item;
  const lineage = reviseBecause(item.lineage, `corrected ${fingerprintOf(item.id, applied)}`);
  return { ...item, lineage, content };
}
