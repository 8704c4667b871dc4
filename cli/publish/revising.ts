import { same } from '../../core/metadata/canonical.ts';
import { authoredContent, project, putRevision } from '../../core/archivelet/library.ts';
import type { Published } from '../../core/archivelet/merging.ts';
import {
  hasMoreToSend,
  objectionsOf,
  problemsIn,
  withdrawIn,
} from '../../core/archivelet/publishing.ts';
import { nearestCaching } from '../../core/archivelet/standard.ts';
import type { Store } from '../../core/archivelet/store.ts';
import type { StoredRecord } from '../../core/archivelet/tables.ts';
import type { Writer } from '../../core/archivelet/writer.ts';
import { type Content, openFiles, publishedItem } from '../../core/record.ts';
import { revise } from '../../core/revision.ts';
import { formatDay, systemClock } from '../../core/time.ts';
import { UserError } from '../../core/user-error.ts';
import type { Said } from './ledger.ts';
import { assumedBase, type CachingChoice, firstContent, givenIn } from './three-way.ts';
import { onlyRestricting, stillClashing, threeWay } from './three-way.ts';
import { problemText } from './wording.ts';

export type Change = 'new' | 'edited' | 'new version' | 'withdrawn' | 'unchanged';

export interface Order {
  id: string;
  base: Said | undefined;
  /** Whether `base` was ever merged into the record. A withdrawal may have kept it waiting. */
  isMerged: boolean;
  now: Said;
  /** Its description is only a guess, which gives way to any other without a word. */
  guessed: boolean;
  clashes: string[];
  /** The memberships whose Arc this device has caught up with. */
  synced: ReadonlySet<string>;
}

export interface Revised {
  change: Change;
  /** What the next merge starts from. */
  said: Said;
  isMerged: boolean;
  clashes: string[];
  notes: string[];
}

function usualCaching(store: Store, [community = '']: string[]): CachingChoice {
  const { caching: setting } = store.settings;
  const caching = nearestCaching(store.profileOf(community), setting) ?? setting;
  return { caching, inheritsCaching: caching === setting };
}

function put(store: Store, writer: Writer, id: string, { content, communities }: Published): void {
  const joined = communities.filter((community) => store.membership(community));
  const problems = problemsIn(joined, (each) => objectionsOf(store, each, id, content));
  if (problems.length > 0)
    throw new UserError(problems.map((problem) => problemText(problem, content)).join(' '));
  const item = publishedItem(id, revise(writer.get('records', id)?.item.lineage), content);
  putRevision(writer, { item, communities }, true);
}

/** A revision with no seal is given the files that the folder itself offers in its community. */
function vouch(writer: Writer, record: StoredRecord, now: Said): void {
  const { withheld = [] } = record.unproven ?? {};
  if (!record.communities.every((community) => now.communities.includes(community))) return;
  const own = openFiles(now.version).map(({ sha256 }) => sha256);
  const rest = withheld.filter((sha256) => !own.includes(sha256));
  if (rest.length < withheld.length) project(writer, { ...record, unproven: { withheld: rest } });
}

function changeTo(content: Content, before: Content): Change {
  return content.earlier.length > before.earlier.length ? 'new version' : 'edited';
}

/** Those of the entry's communities that have only a withdrawal of the record. */
function withdrawnFrom(store: Store, { id, now }: Order): string[] {
  return now.communities.filter((each) => store.publicationsIn(each).get(id)?.item.withdrawn);
}

function merge(
  store: Store,
  writer: Writer,
  order: Order,
  record: StoredRecord,
  theirs: Content,
): Revised {
  const { id, synced } = order;
  const base = order.isMerged ? order.base : undefined;
  const before =
    base ?? assumedBase(order.now, theirs, withdrawnFrom(store, order), formatDay(systemClock()));
  // Another device has published again what the entry withdrew. Only its restrictions do not wait.
  const now = order.now.withdrawn ? onlyRestricting(before, order.now) : order.now;
  const published = { content: theirs, communities: record.communities };
  const merged = threeWay(id, [before, now], published, {
    usual: usualCaching(store, now.communities),
    keepsVersion: record.communities.some(
      (community) => !synced.has(community) || store.receiptsIn(community).has(id),
    ),
    ended: record.ended,
  });
  const { content, communities, notes } = merged;
  const disputed = [...order.clashes, ...merged.clashes, ...(base ? [] : givenIn(now))];
  const clashes = stillClashing(disputed, now, content).filter(
    (path) => !order.guessed || path === 'files',
  );
  const revised: Revised = { change: 'unchanged', said: now, isMerged: true, clashes, notes };
  const { item } = record;
  if (
    !item.withdrawn &&
    same({ content, communities }, published) &&
    !hasMoreToSend(store, record)
  ) {
    vouch(writer, record, now);
    return revised;
  }
  // The entry has dropped some communities, and another device the rest.
  if (!item.withdrawn && communities.length === 0) {
    withdrawIn(writer, { ...record, item: { ...item, content }, communities: now.communities });
    return { ...revised, change: 'withdrawn' };
  }
  put(
    store,
    writer,
    id,
    communities.length > 0 ? merged : { content, communities: now.communities },
  );
  return { ...revised, change: changeTo(content, theirs) };
}

/** Brings one record into line with its entry. It throws a `UserError` before it writes anything. */
export function reviseRecord(store: Store, writer: Writer, order: Order): Revised {
  const { id, base, now, isMerged } = order;
  const record = writer.get('records', id);
  const isLive = record?.item.withdrawn === false;
  const [asked, askedBefore] = [now.withdrawn, base?.withdrawn === true];
  const withdraws = isLive && asked && !askedBefore;
  // Only taking "withdrawn" out of record.json publishes a record again. Edits wait for that.
  if (withdraws || (!isLive && (asked || (record && !askedBefore)))) {
    if (withdraws) withdrawIn(writer, record);
    const said = isMerged && base ? { ...base, withdrawn: asked } : now;
    return {
      change: withdraws ? 'withdrawn' : 'unchanged',
      said,
      isMerged,
      clashes: [],
      notes: [],
    };
  }
  const theirs = authoredContent(record);
  if (record && theirs) return merge(store, writer, order, record, theirs);
  const content = firstContent(now, usualCaching(store, now.communities));
  put(store, writer, id, { content, communities: now.communities });
  return { change: 'new', said: now, isMerged: true, clashes: [], notes: [] };
}
