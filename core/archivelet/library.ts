import { DEFAULT_PROFILE } from '../community.ts';
import { allFiles, type Content, type Item, withoutSeal } from '../record.ts';
import { hasAnnex, withAnnex } from './annex.ts';
import { same } from '../metadata/canonical.ts';
import { embargoesOf, opened } from './embargo.ts';
import { publicationOf, type Recipient, type Standing } from './publications.ts';
import { seal } from './seal.ts';
import { type Authored, keyIn, type MergeBase, type StoredRecord } from './tables.ts';
import { tracesIn } from './traces.ts';
import { noting } from './withdrawn-content.ts';
import type { Writer } from './writer.ts';

/** Past this many edits in one offline spell, the middle ones are unlikely to be needed. */
const MAX_BASES = 8;

type Worded = Pick<StoredRecord, 'item' | 'withdrawnContent'>;
type Entry = Authored & Partial<Pick<StoredRecord, 'withdrawnContent' | 'bases' | 'unproven'>>;

/** What a record says, or said before it was withdrawn, with every embargo that its author set. */
export function authoredContent(record: Worded | undefined): Content | null {
  if (!record) return null;
  return record.item.withdrawn ? record.withdrawnContent : record.item.content;
}

/** The same as the author is shown it: without the embargoes that have ended. */
export function contentOf(record: (Worded & { ended?: string[] }) | undefined): Content | null {
  const content = authoredContent(record);
  return content && opened(content, record?.ended ?? []);
}

export function hashesOf(content: Content | null): string[] {
  return [...new Set((content ? allFiles(content) : []).map(({ sha256 }) => sha256))];
}

/** An author who has only ever had one community sends it the whole description. */
function recipientAt(
  writer: Writer,
  origin: string,
  { communities }: StoredRecord,
  had: Item | undefined,
): Recipient | undefined {
  const [secret] = writer.settings.secrets;
  const hasOthers =
    communities.length > 1 ||
    writer.all('memberships').length > 1 ||
    (had?.withdrawn === false && hasAnnex(had.seal));
  if (!hasOthers || secret === undefined) return undefined;
  return { profile: writer.get('communities', origin)?.about?.profile ?? DEFAULT_PROFILE, secret };
}

/**
 * Brings a record's publications into line with it. `known` gives a community's standing where
 * that is other than the stored one.
 */
export function project(writer: Writer, record: StoredRecord, known?: Map<string, Standing>): void {
  const ends: string[][] = [];
  for (const { id: community, origin } of writer.memberships) {
    const before = writer.get('publications', keyIn(community, record.id));
    const standing = known?.get(community) ?? before;
    const recipient = recipientAt(writer, origin, record, standing?.item);
    const after = publicationOf(record, community, standing, recipient);
    if (!after) continue;
    if (!after.item.withdrawn) ends.push(after.ended);
    const served = (p: typeof after | undefined): unknown =>
      p && [p.item.lineage, p.files, p.unsent];
    if (!before || !same(served(before), served(after))) writer.offer(after);
    else if (before.from !== after.from || before.foreign !== after.foreign) writer.offer(after);
  }
  const days = [...new Set(embargoesOf(authoredContent(record)))];
  const ended = days.filter((day) =>
    (ends.length > 0 ? ends : [record.ended]).every((list) => list.includes(day)),
  );
  const stored = writer.get('records', record.id);
  if (stored !== record || !same(ended, record.ended)) writer.put('records', { ...record, ended });
}

/** Makes a revision the library's, and serves it wherever it belongs. */
export function putRecord(writer: Writer, entry: Entry, known?: Map<string, Standing>): void {
  const { item, communities, withdrawnContent = null, bases = [], unproven } = entry;
  const before = writer.get('records', item.id);
  const record: StoredRecord = {
    id: item.id,
    item,
    communities,
    withdrawnContent,
    updated: before?.item === item ? before.updated : writer.now,
    bases,
    ...(unproven && { unproven }),
    ended: before?.ended ?? [],
    hashes: hashesOf(authoredContent({ item, withdrawnContent })),
  };
  project(writer, record, known);
}

export function baseFrom({ item, communities }: Authored): MergeBase[] {
  return item.withdrawn
    ? []
    : [{ revision: item.lineage.revision, content: item.content, communities }];
}

function sealed(writer: Writer, authored: Authored, before: StoredRecord | undefined): Item {
  const { secrets } = writer.settings;
  const [secret] = secrets;
  if (secret === undefined) throw new Error('There is no archivelet yet');
  const item = seal(authored, secret);
  const traces = item.withdrawn && before ? tracesIn(before, secrets) : [];
  return traces.length > 0 ? { ...item, seal: withAnnex(item.seal, { traces }, secret) } : item;
}

/**
 * Stores a revision that this device has made. `deliberate` says that the author has chosen to
 * publish or withdraw just this. Other changes vouch for no more than their parent did.
 */
export function putRevision(
  writer: Writer,
  next: Authored & { withdrawnContent?: Content | null; mergedWith?: Authored },
  deliberate: boolean,
  known?: Map<string, Standing>,
): void {
  const before = writer.get('records', next.item.id);
  const authored = {
    item: { ...withoutSeal(next.item), lineage: noting(before, next.item, next.withdrawnContent) },
    communities: [...new Set(next.communities)].toSorted(),
  };
  const unproven = deliberate ? undefined : before?.unproven;
  const item = unproven ? authored.item : sealed(writer, authored, before);
  // The other device may go on from its own side of a merge, so that is a base too.
  const parents = [before, next.mergedWith].flatMap((parent) => (parent ? baseFrom(parent) : []));
  const bases = before && !item.withdrawn ? [...before.bases, ...parents] : [];
  bases.splice(1, Math.max(0, bases.length - MAX_BASES));
  putRecord(writer, { ...next, ...authored, item, bases, unproven }, known);
}

/**
 * Stores bytes that a record or draft names. Where only records of one community name them, they
 * were given for those, and that community may have them.
 */
export function supply(writer: Writer, sha256: string, bytes: Blob): void {
  if (writer.hasFile(sha256)) return;
  writer.putFile(sha256, bytes);
  // A draft stands for the record that it edits, if that names the file too.
  const namers = writer.namersOf(sha256).flatMap((id) => {
    const edited = writer.get('records', writer.get('drafts', id)?.recordId ?? '');
    return edited?.hashes.includes(sha256) ? [] : [writer.get('records', id)];
  });
  for (const record of namers.filter((namer) => namer !== undefined)) {
    for (const { id } of writer.memberships) {
      if (record.communities.includes(id)) writer.announce(id);
    }
    const [community = ''] = record.communities;
    if (!record.unproven || !namers.every((namer) => namer?.communities.includes(community)))
      continue;
    const withheld = record.unproven.withheld.filter((other) => other !== sha256);
    project(writer, { ...record, unproven: { withheld } });
  }
}
