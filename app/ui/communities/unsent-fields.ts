import { msg, str } from '@lit/localize';
import { type FieldKey, ownIdOf } from '../../../core/archivelet/field-change.ts';
import type { Store } from '../../../core/archivelet/store.ts';
import { formatList } from '../wording/formats.ts';
import { labelOf } from '../wording/problems.ts';

/** A line that names the fields which one community is not sent, if there are any. */
export function describeUnsent(store: Store, keys: FieldKey[]): string[] {
  if (keys.length === 0) return [];
  const extraFields = store.allMemberships.flatMap(({ id }) => store.profileOf(id).extraFields);
  const labels = keys.map(
    (key) => labelOf(`metadata.${key}`, { ...store.profile, extraFields }) ?? ownIdOf(key) ?? key,
  );
  return [msg(str`Not sent to this community: ${formatList(labels)}.`)];
}
