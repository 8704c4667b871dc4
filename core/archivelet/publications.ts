import type { Profile } from '../community.ts';
import {
  canEnd,
  type Content,
  type FileEntry,
  type Item,
  publicFiles,
  sentFiles,
  tombstone,
  typeOf,
} from '../record.ts';
import { historyOf, type Lineage, reviseBecause, withAncestors } from '../revision.ts';
import type { AskedFile } from '../tunnel/events.ts';
import { withAnnex } from './annex.ts';
import { embargoesOf, opened } from './embargo.ts';
import { keyIn, type Publication, type StoredRecord } from './tables.ts';
import { keysOf, unsentOf, withoutUnsent } from './unasked.ts';

/** What a community has, or may have, of a record. */
export type Standing = Pick<Publication, 'item' | 'from' | 'foreign' | 'ended'>;

/** Given where a record may have fields that are meant for another community. */
export interface Recipient {
  profile: Profile;
  /** Encrypts what the community is not sent, so that another device can still get it from there. */
  secret: string;
}

function reviseOpened(parent: Lineage, content: Content): Lineage {
  const days = embargoesOf(content);
  // Release 0.1.0 named only the versions' days, and its revisions must be recognised.
  const named = Math.max(content.earlier.length, days.findLastIndex(Boolean)) + 1;
  return reviseBecause(parent, `embargo ${days.slice(0, named).join()}`);
}

/** The revision with the ended embargoes blank. Every device arrives at the same one. */
function withEnded(item: Item, ended: string[]): Item {
  if (item.withdrawn || ended.length === 0) return item;
  const content = opened(item.content, ended);
  return { ...item, lineage: reviseOpened(item.lineage, content), content };
}

/** The embargo days of `item` that are blank in `held`. */
export function endedIn(held: Item, item: Item): string[] {
  if (held.withdrawn || item.withdrawn) return [];
  const theirs = embargoesOf(held.content);
  return [
    ...new Set(embargoesOf(item.content).filter((day, index) => canEnd(day) && !theirs[index])),
  ];
}

/** Whether `held` is `item`, perhaps with embargoes that have ended. */
export function isServedAs(item: Item, held: Item): boolean {
  return withEnded(item, endedIn(held, item)).lineage.revision === held.lineage.revision;
}

/**
 * Whether all that `item` adds to the history of `other` is the end of an embargo. Release 0.1.0
 * made that a revision of the library's own.
 */
export function onlyEndsEmbargo(item: Item, other: Item): boolean {
  if (item.withdrawn || item.seal) return false;
  const shared = new Set(historyOf(other.lineage));
  const revision = item.lineage.ancestors.findLast((id) => shared.has(id));
  if (revision === undefined) return false;
  return reviseOpened({ revision, ancestors: [] }, item.content).revision === item.lineage.revision;
}

function standingOf(
  { item, communities }: StoredRecord,
  community: string,
  before: Standing | undefined,
): Standing | undefined {
  const from = item.lineage.revision;
  if (!communities.includes(community)) {
    if (!before) return undefined;
    // It says nothing of the record as it is now, which is no longer this community's to know.
    const lineage = reviseBecause(before.item.lineage, 'removed');
    const gone = tombstone(item.id, lineage, typeOf(before.item));
    return { item: before.item.withdrawn ? before.item : gone, from: '', ended: [] };
  }
  // A community's withdrawal outlasts an edit, since only a deliberate act may undo one.
  const stands = before?.from === from || (before?.item.withdrawn && !item.withdrawn);
  if (before?.foreign && stands) return before;
  const days = embargoesOf(item.withdrawn ? null : item.content);
  const ended = before?.ended.filter((day) => days.includes(day)) ?? [];
  const served = withEnded(item, ended);
  // Arc takes only a descendant of what it holds, and that may be no revision of the library's.
  const lineage = withAncestors(served.lineage, historyOf(before?.item.lineage));
  return { item: lineage === served.lineage ? served : { ...served, lineage }, from, ended };
}

function hashesOf(files: FileEntry[]): Set<string> {
  return new Set(files.map(({ sha256 }) => sha256));
}

function servedTo(
  recipient: Recipient | undefined,
  { item, foreign }: Standing,
  before: Standing | undefined,
): Pick<Publication, 'item' | 'unsent'> {
  // A revision that the community gave, or that has no seal, has only what it knows already.
  if (!recipient || foreign || item.withdrawn || !item.seal) return { item };
  const values = unsentOf(item.content, recipient.profile, before?.item);
  const unsent = keysOf(values);
  if (unsent.length === 0) return { item };
  const seal = withAnnex(item.seal, { unsent: values }, recipient.secret);
  return { item: { ...item, seal, content: withoutUnsent(item.content, values) }, unsent };
}

/** What one community is to be served of a record, if anything. This alone decides it. */
export function publicationOf(
  record: StoredRecord,
  community: string,
  before: Standing | undefined,
  recipient?: Recipient,
): Omit<Publication, 'datestamp'> | undefined {
  const standing = standingOf(record, community, before);
  if (!standing) return undefined;
  const { item, from, ended, foreign } = standing;
  // A revision that the community gave opens nothing that the author's own keeps closed.
  const own = withEnded(record.item, ended);
  const [shown, open, sent] = [
    hashesOf(publicFiles(item)),
    hashesOf(publicFiles(own)),
    hashesOf(sentFiles(own)),
  ];
  const allowed = (sha256: string): boolean =>
    (shown.has(sha256) ? open : sent).has(sha256) && !record.unproven?.withheld.includes(sha256);
  const files = [...hashesOf(sentFiles(item))].filter(allowed);
  const id = keyIn(community, record.id);
  return {
    id,
    community,
    ...servedTo(recipient, standing, before),
    from,
    ended,
    files,
    type: typeOf(item),
    ...(foreign && { foreign }),
  };
}

/**
 * Whether a publication offers the file under that name. Knowing the hash is not enough, and a held
 * file that is still closed goes to Arc alone.
 */
export function offers({ item, files }: Publication, { sha256, name, forArc }: AskedFile): boolean {
  const offered = forArc ? sentFiles(item) : publicFiles(item);
  return offered.some((f) => f.sha256 === sha256 && f.name === name) && files.includes(sha256);
}
