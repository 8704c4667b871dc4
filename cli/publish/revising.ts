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
import { stillClashing, threeWay } from './three-way.ts';
import { problemText } from './wording.ts';

export type Change = 'new' | 'edited' | 'new version' | 'withdrawn' | 'unchanged';

export interface Order {
  id: string;
  base: Said | undefined;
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

/** Brings one record into line with its entry. It throws a `UserError` before it writes anything. */
export function reviseRecord(store: Store, writer: Writer, order: Order): Revised {
  const { id, base, now, synced } = order;
  const record = writer.get('records', id);
  const theirs = authoredContent(record);
  const usual = usualCaching(store, now.communities);
  const untouched: Revised = { change: 'unchanged', said: now, clashes: [], notes: [] };
  // Only taking "withdrawn" out of record.json publishes a record again. Edits wait for that.
  if (now.withdrawn || (record?.item.withdrawn && !base?.withdrawn)) {
    const waiting = { ...untouched, said: { ...(base ?? now), withdrawn: now.withdrawn } };
    if (!record || record.item.withdrawn || base?.withdrawn) return waiting;
    withdrawIn(writer, record);
    return { ...waiting, change: 'withdrawn' };
  }
  if (!record || !theirs) {
    put(store, writer, id, { content: firstContent(now, usual), communities: now.communities });
    return { ...untouched, change: 'new' };
  }
  const published = { content: theirs, communities: record.communities };
  const keepsVersion = record.communities.some(
    (community) => !synced.has(community) || store.receiptsIn(community).has(id),
  );
  const before = base ?? assumedBase(now, theirs, formatDay(systemClock()));
  const merged = threeWay(id, [before, now], published, { usual, keepsVersion });
  const { content, communities, notes } = merged;
  const disputed = [...order.clashes, ...merged.clashes, ...(base ? [] : givenIn(now))];
  const clashes = stillClashing(disputed, now, content).filter(
    (path) => !order.guessed || path === 'files',
  );
  if (
    !record.item.withdrawn &&
    same({ content, communities }, published) &&
    !hasMoreToSend(store, record)
  ) {
    vouch(writer, record, now);
    return { ...untouched, clashes, notes };
  }
  put(store, writer, id, merged);
  const change = changeTo(content, theirs);
  return { change, said: now, clashes, notes };
}
