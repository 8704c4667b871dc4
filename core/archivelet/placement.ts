import type { Metadata } from '../metadata/metadata.ts';
import { canEnd, type Content, publishedItem, tombstone, typeOf } from '../record.ts';
import { historyOf, revise, withAncestors } from '../revision.ts';
import { embargoesOf } from './embargo.ts';
import { authoredContent, project, putRevision } from './library.ts';
import type { Standing } from './publications.ts';
import { withdrawIn } from './publishing.ts';
import type { Store } from './store.ts';
import { keyIn, type StoredRecord } from './tables.ts';
import { withUnasked } from './unasked.ts';
import type { Writer } from './writer.ts';

/** The record once more, as a revision that names other communities. Its embargoes keep their days. */
export function place(
  writer: Writer,
  record: StoredRecord,
  communities: string[],
  known?: Map<string, Standing>,
): void {
  const item = { ...record.item, lineage: revise(record.item.lineage) };
  putRevision(writer, { ...record, item, communities }, true, known);
}

/**
 * Publishes records in one more community. Withdrawn ones stay withdrawn. So does one stay where it
 * is that a community gave, and that names a file which the author never published there.
 */
export function publishIn(store: Store, ids: string[], community: string): Promise<void> {
  return store.write((writer) => {
    for (const id of ids) {
      const record = writer.get('records', id);
      if (!record || record.item.withdrawn || record.communities.includes(community)) continue;
      if (record.unproven?.withheld.some((sha256) => writer.hasFile(sha256))) continue;
      place(writer, record, [...record.communities, community]);
    }
  });
}

/** Withdraws records from one community. Where it was their last, they are withdrawn altogether. */
export function withdrawFrom(store: Store, ids: string[], community: string): Promise<void> {
  return store.write((writer) => {
    for (const id of ids) {
      const record = writer.get('records', id);
      if (!record || record.item.withdrawn || !record.communities.includes(community)) continue;
      const others = record.communities.filter((other) => other !== community);
      if (others.length > 0) place(writer, record, others);
      else withdrawIn(writer, record);
    }
  });
}

/** Puts the author's own revision back in place of one that a community gave. */
export function overrule(store: Store, id: string, community: string): Promise<void> {
  return store.write((writer) => {
    const record = writer.get('records', id);
    const { foreign, ...standing } = writer.get('publications', keyIn(community, id)) ?? {};
    if (!record || !foreign) return;
    place(writer, record, record.communities, new Map([[community, standing as Standing]]));
  });
}

/**
 * Makes a community's revision the author's own, and so the one in every community. Its
 * description is taken, or its withdrawal. Files and access stay as the author set them.
 */
export function accept(store: Store, id: string, community: string): Promise<void> {
  return store.write((writer) => {
    const record = writer.get('records', id);
    const publication = writer.get('publications', keyIn(community, id));
    if (!record || !publication?.foreign || record.item.withdrawn) return;
    const { foreign: _foreign, ...standing } = publication;
    const { item: theirs } = standing;
    const lineage = withAncestors(revise(record.item.lineage), historyOf(theirs.lineage));
    const own = record.item.content;
    const described = (metadata: Metadata): Content => ({
      ...own,
      metadata: withUnasked(metadata, own.metadata, store.profileOf(community)),
    });
    const next = theirs.withdrawn
      ? { item: tombstone(id, lineage, typeOf(record.item)), withdrawnContent: own }
      : { item: publishedItem(id, lineage, described(theirs.content.metadata)) };
    const known = new Map([[community, standing]]);
    putRevision(writer, { ...next, communities: record.communities }, true, known);
  });
}

/** Opens files in one community. `today` must be its relay's, never this device's. */
export async function endEmbargoes(store: Store, community: string, today: string): Promise<void> {
  const due = (): [string, string[]][] =>
    [...store.publicationsIn(community)].flatMap(([id, { item, foreign }]) => {
      const content = foreign ? null : authoredContent({ item, withdrawnContent: null });
      const days = embargoesOf(content).filter((day) => canEnd(day) && day <= today);
      return days.length > 0 ? [[id, days]] : [];
    });
  if (due().length === 0) return;
  await store.write((writer) => {
    for (const [id, days] of due()) {
      const record = writer.get('records', id);
      const before = writer.get('publications', keyIn(community, id));
      if (!record || !before) continue;
      const ended = [...new Set([...before.ended, ...days])];
      project(writer, record, new Map([[community, { ...before, ended }]]));
    }
  });
}
