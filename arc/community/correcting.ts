import { type FieldKey, type Value, valueAt } from '../../core/archivelet/field-change.ts';
import { fingerprintOf } from '../../core/metadata/fingerprint.ts';
import type { PublishedItem } from '../../core/record.ts';
import type { Change } from '../catalogue/corrections.ts';
import type { Submission } from '../catalogue/submissions.ts';

/** The revision that readers have, or the one that waits and is approved with the correction. */
export type Target = 'listed' | 'waiting';

export interface CorrectionRequest {
  target: Target;
  /** Of the current version. The author's own value undoes an earlier correction. */
  values: Map<FieldKey, Value>;
  maker: string;
  /** For the author. */
  note: string;
}

/** The author's revision that a correction would lie over, if there is one to correct. */
export function revisionToCorrect(
  submission: Submission | undefined,
  target: Target,
): PublishedItem | undefined {
  const kind = submission?.status?.kind;
  const waiting = kind === 'review' || kind === 'rejected' ? submission?.latest : undefined;
  const item = (target === 'waiting' ? waiting : submission?.accepted)?.item;
  return item?.withdrawn === false ? item : undefined;
}

export function changeOf(
  { key, accepted }: Submission,
  { id, content }: PublishedItem,
  field: FieldKey,
  value: Value,
): Change {
  const original = fingerprintOf(id, valueAt(content.metadata, field));
  const wasSeen =
    accepted?.item.withdrawn === false &&
    fingerprintOf(id, valueAt(accepted.item.content.metadata, field)) === original;
  return {
    key,
    field,
    version: content.earlier.length,
    original,
    digest: fingerprintOf(id, value),
    ...(!wasSeen && { unseen: true }),
  };
}
