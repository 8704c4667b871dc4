// A withdrawn record's content is on no server, so a device that publishes it again may have an
// older one than was withdrawn. A withdrawal and the revision after it therefore each note, as a
// further ancestor, a hash of the content that they were made from.
import { type Content, type Item, versionsOf } from '../record.ts';
import { historyOf, type Lineage, reviseBecause, withAncestors } from '../revision.ts';
import { canonical } from '../metadata/canonical.ts';
import type { StoredRecord } from './tables.ts';

function markOf(after: string, content: Content): string {
  const said = canonical(versionsOf(content).map(({ metadata, files }) => [metadata, files]));
  return reviseBecause({ revision: after, ancestors: [] }, said).revision;
}

/** Unlike the others, this note can be checked by a device that has none of the content. */
function republicationOf(withdrawal: string): string {
  return reviseBecause({ revision: withdrawal, ancestors: [] }, 'published again').revision;
}

/**
 * The lineage of `next`, with its note if it withdraws `before` or publishes it again. `kept` is
 * the content that a withdrawal keeps, which after a merge is not that of `before`.
 */
export function noting(
  before: StoredRecord | undefined,
  next: Item,
  kept?: Content | null,
): Lineage {
  if (!before || before.item.withdrawn === next.withdrawn) return next.lineage;
  const { item, withdrawnContent } = before;
  if (!item.withdrawn)
    return withAncestors(next.lineage, [markOf('withdrawn', kept ?? item.content)]);
  const { revision } = item.lineage;
  const marks = withdrawnContent ? [markOf(revision, withdrawnContent)] : [];
  return withAncestors(next.lineage, [...marks, republicationOf(revision)]);
}

/** Whether `item` was withdrawn and published again since its history parted from `other`'s. */
export function isRepublishedSince(item: Item, other: Item): boolean {
  const shared = new Set(historyOf(other.lineage));
  const since = new Set(item.lineage.ancestors.filter((id) => !shared.has(id)));
  return [...since].some((id) => since.has(republicationOf(id)));
}

/** What was withdrawn, if this device has it and `next` was published without it. */
export function overlookedBy(next: Item, { item, withdrawnContent }: StoredRecord): Content | null {
  if (next.withdrawn || !withdrawnContent) return null;
  if (!item.lineage.ancestors.includes(markOf('withdrawn', withdrawnContent))) return null;
  const since = historyOf(next.lineage).filter((id) => !item.lineage.ancestors.includes(id));
  return since.some((id) => since.includes(markOf(id, withdrawnContent))) ? null : withdrawnContent;
}
