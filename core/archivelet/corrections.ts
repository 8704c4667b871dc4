// A community's corrections come in its receipts, and hold there alone until the author accepts them.
import * as v from 'valibot';
import { fingerprintOf } from '../metadata/fingerprint.ts';
import { FIELD_IDS, type Metadata } from '../metadata/metadata.ts';
import { ExtraIdSchema, isValidValue, LineSchema } from '../metadata/schema.ts';
import { ContentSchema, publishedItem } from '../record.ts';
import { revise } from '../revision.ts';
import type { CorrectionReceipt } from '../tunnel/receipts.ts';
import { UserError } from '../user-error.ts';
import { same } from '../metadata/canonical.ts';
import { type FieldKey, valueAt, withValue } from './field-change.ts';
import { putRevision } from './library.ts';
import type { Store } from './store.ts';
import type { StoredRecord } from './tables.ts';

/** A field that one community's readers get otherwise than the author has it. */
export interface CommunityCorrection extends CorrectionReceipt {
  /** Another value for the field has another id, and so is asked about anew. */
  id: string;
  field: FieldKey;
  declined: boolean;
}

/** A server can send anything, and a newer one may know more fields. */
function isWellFormed({ field, value }: CorrectionReceipt): boolean {
  const known = FIELD_IDS.find((id) => id === field);
  if (known) return isValidValue(known, value);
  const [, own] = /^extra\.(.+)/.exec(field) ?? [];
  return v.is(ExtraIdSchema, own) && v.is(LineSchema, value);
}

/** One whose field the author has edited since is left out, since that edit wins. */
export function correctionsIn(
  store: Store,
  { id, item, communities }: StoredRecord,
  community: string,
): CommunityCorrection[] {
  const given = store.receiptsIn(community).get(id)?.corrections;
  if (!given || item.withdrawn || !communities.includes(community)) return [];
  return given.filter(isWellFormed).flatMap((correction) => {
    const field = correction.field as FieldKey;
    const own = valueAt(item.content.metadata, field);
    if (fingerprintOf(id, own) !== correction.original || same(own, correction.value)) return [];
    const name = fingerprintOf(id, [community, field, correction.original, correction.value]);
    const declined = store.settings.declinedCorrections?.includes(name) ?? false;
    return { ...correction, field, id: name, declined };
  });
}

export function withOffered(metadata: Metadata, corrections: CommunityCorrection[]): Metadata {
  return corrections.reduce((all, { field, value }) => withValue(all, field, value), metadata);
}

/** The records with a correction that the author has neither accepted nor declined. */
export function undecidedRecords(store: Store): StoredRecord[] {
  const found = store.memberships.flatMap(({ id: community }) =>
    [...store.receiptsIn(community).values()].flatMap(({ id, corrections }) => {
      const record = corrections && store.records.get(id);
      const waits = record && correctionsIn(store, record, community).some((c) => !c.declined);
      return waits ? [record] : [];
    }),
  );
  return [...new Set(found)];
}

/** Makes the corrections that the author was shown their own, and so those of every community. */
export function acceptCorrections(
  store: Store,
  id: string,
  community: string,
  shown: string[],
): Promise<void> {
  return store.write((writer) => {
    const record = writer.get('records', id);
    if (!record || record.item.withdrawn) return;
    const taken = correctionsIn(store, record, community).filter((c) => shown.includes(c.id));
    if (taken.length === 0) return;
    const { content: own, lineage } = record.item;
    const parsed = v.safeParse(ContentSchema, {
      ...own,
      metadata: withOffered(own.metadata, taken),
    });
    if (!parsed.success) throw new UserError('With this correction the description is too long.');
    const item = publishedItem(id, revise(lineage), { ...own, metadata: parsed.output.metadata });
    // The author has seen these fields alone, and vouches for nothing else that lacked a seal.
    putRevision(writer, { item, communities: record.communities }, false);
  });
}

/** Keeps the author's own values, and stops asking on this device. That community keeps its own. */
export function declineCorrections(store: Store, shown: string[]): Promise<void> {
  return store.write((writer) => {
    const before = writer.settings.declinedCorrections ?? [];
    writer.putSettings({ declinedCorrections: [...new Set([...before, ...shown])] });
  });
}
