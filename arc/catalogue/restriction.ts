import { embargoOfAlike, later, withOwnEmbargoes } from '../../core/archivelet/embargo.ts';
import { withHolders } from '../../core/archivelet/holding.ts';
import {
  allFiles,
  type Content,
  embargoOn,
  type FileEntry,
  type Version,
  versionsOf,
} from '../../core/record.ts';
import type { Lineage } from '../../core/revision.ts';
import { type Caching, isStricter } from '../../core/vocabulary.ts';

export const REMOVED = 'removed';

/** By SHA-256: empty for an open file, the day for an embargoed one, or REMOVED. */
export type FileAccess = Record<string, string>;

/**
 * What an author has closed since the accepted revision. An edit may have to wait, or be lost in a
 * restore, but what it takes away from readers goes at once. It holds ids and hashes only.
 */
export interface Restriction {
  /** The revision that said so. Only that one or a descendant can lift it. */
  revision: string;
  caching: Caching;
  closed: FileAccess;
  /** Of each version of the accepted revision, as later revisions have set and ended them. */
  embargoes?: string[];
  /** The hashes of the files that the author has asked the community to hold. No other is held. */
  entrusted?: string[];
  /** After a restore: the digest that the journal last knew as accepted. */
  accepted?: string;
  /** After a restore: digests that were held back, and so are not listed unless approved. */
  held?: string[];
}

export function descendsFrom({ revision, ancestors }: Lineage, other: string): boolean {
  return revision === other || ancestors.includes(other);
}

export function stricter(a: Caching, b: Caching): Caching {
  return isStricter(a, b) ? a : b;
}

function latestDay(days: string[]): string {
  return days.toSorted().at(-1) ?? '';
}

/** A file that several versions name is as open as the most open of them. */
export function accessOf(content: Content, dayOf = embargoOn): FileAccess {
  const access: FileAccess = {};
  for (const version of versionsOf(content)) {
    for (const file of version.files) {
      const day = dayOf(file, version);
      if (day <= (access[file.sha256] ?? day)) access[file.sha256] = day;
    }
  }
  return access;
}

export function entrustedIn(content: Content): string[] {
  return [...new Set(allFiles(content).flatMap(({ sha256, heldBy }) => (heldBy ? sha256 : [])))];
}

function gainedBy(after: Version, before: Version): FileEntry[] {
  return after.files.filter((file) => !before.files.some((f) => f.sha256 === file.sha256));
}

/** A file that gives way is as closed as it was, and as what takes its place. */
function whileReplaced(file: FileEntry, before: Version, after: Version): string {
  const gained = gainedBy(after, before);
  const isByName = gained.some(({ name }) => name === file.name);
  const days = isByName ? [embargoOfAlike(file, gained)] : gained.map((f) => f.embargo ?? '');
  return latestDay([after.embargo, file.embargo ?? '', ...days]);
}

/** Whether the closed files that take a file's place are all held. Undefined if there is none. */
function givesWayToHeld(file: FileEntry, before: Version, after: Version): boolean | undefined {
  const gained = gainedBy(after, before);
  const namesakes = gained.filter(({ name }) => name === file.name);
  const closed = (namesakes.length > 0 ? namesakes : gained).filter((f) => embargoOn(f, after));
  return closed.length > 0 ? closed.every(({ heldBy }) => heldBy) : undefined;
}

/** The files of a version that give way to new ones, and so stay until those are accepted. */
function replaced(
  before: Version,
  after: Version,
  named: FileAccess,
  byCount: boolean,
): FileEntry[] {
  const lost = before.files.filter(({ sha256 }) => !(sha256 in named));
  const gained = gainedBy(after, before);
  // With fewer new files than lost ones, only a name tells which was replaced and which removed.
  return byCount && gained.length >= lost.length
    ? lost
    : lost.filter(({ name }) => gained.some((file) => file.name === name));
}

/**
 * After a restore, another device may edit without knowing the journal's revision. That lifts nothing, but
 * the days that it puts off hold, and so does its handing over of a file that was not closed before.
 */
export function tightened(
  before: Restriction,
  previous: Content | undefined,
  content: Content,
): Restriction {
  const was = previous ? accessOf(previous) : {};
  const putOff = Object.entries(accessOf(content)).filter(
    ([sha256, day]) => day > (was[sha256] ?? '') && before.closed[sha256] !== REMOVED,
  );
  if (putOff.length === 0) return before;
  const closed = { ...before.closed };
  for (const [sha256, day] of putOff) closed[sha256] = later(closed[sha256] ?? '', day);
  const handed = entrustedIn(content).filter((sha256) => closed[sha256] && !before.closed[sha256]);
  return { ...before, closed, entrusted: [...new Set([...(before.entrusted ?? []), ...handed])] };
}

/** The restriction once a descendant of its revision has come. A dropped file stays as closed as it was. */
export function restrictionAfter(
  before: Restriction | undefined,
  accepted: { digest: string; content: Content } | undefined,
  { lineage, content }: { lineage: Lineage; content: Content },
): Restriction {
  const [named, versions] = [accessOf(content), versionsOf(content)];
  const wholly = accessOf(content, (_file, { embargo }) => embargo);
  // After a restore, the accepted revision here may be older than the one that readers last had.
  const outdated = before?.accepted !== undefined && before.accepted !== accepted?.digest;
  // Counting its files then tells nothing. The journal has the answer for the revision that it names.
  const journalled = outdated && before.revision === lineage.revision;
  const closed: FileAccess = {};
  const embargoes: string[] = [];
  const entrusted = new Set(entrustedIn(content));
  for (const [index, version] of (accepted ? versionsOf(accepted.content) : []).entries()) {
    const successor = versions[index];
    const giveWay = successor ? replaced(version, successor, named, !outdated) : [];
    const staying = journalled ? version.files : giveWay;
    for (const file of version.files) {
      const was = before?.closed[file.sha256];
      const stays = successor && staying.includes(file);
      // Arc opens a held file by this day, so it follows each later removal and extension.
      const dropped = stays ? later(was ?? '', whileReplaced(file, version, successor)) : REMOVED;
      const access = outdated && was === REMOVED ? was : (named[file.sha256] ?? dropped);
      if (access) closed[file.sha256] = access;
      if (file.sha256 in named) continue;
      const wasHeld = before ? before.entrusted?.includes(file.sha256) : file.heldBy;
      const wasOpen = before ? !was : !embargoOn(file, version);
      const follows = stays ? givesWayToHeld(file, version, successor) : undefined;
      if (wasHeld ? follows !== false : wasOpen && follows) entrusted.add(file.sha256);
    }
    const day = before?.embargoes?.[index] ?? version.embargo;
    const days = version.files.map(({ sha256 }) => wholly[sha256] ?? day);
    embargoes.push(latestDay([successor?.embargo ?? day, ...days]));
  }
  const { revision } = lineage;
  const { caching } = content;
  return { ...before, revision, caching, closed, embargoes, entrusted: [...entrusted] };
}

/** The content, less what is closed. A day that is new to all of a version's files is the version's. */
export function restricted(content: Content, restriction: Restriction | undefined): Content {
  if (!restriction) return content;
  const { closed, entrusted = [] } = restriction;
  const narrowed = <T extends Version>(version: T): T => {
    const files = withHolders(version, ({ sha256 }) => entrusted.includes(sha256)).files.filter(
      ({ sha256 }) => closed[sha256] !== REMOVED,
    );
    const added = ({ sha256, embargo = '' }: FileEntry): string =>
      (closed[sha256] ?? '') > embargo ? (closed[sha256] ?? '') : '';
    const embargo = later(version.embargo, files.map(added).toSorted()[0] ?? '');
    return withOwnEmbargoes({ ...version, files, embargo }, (file) =>
      added(file) > embargo ? added(file) : (file.embargo ?? ''),
    );
  };
  return {
    ...narrowed(content),
    earlier: content.earlier.map(narrowed),
    caching: stricter(content.caching, restriction.caching),
  };
}
