// Who holds a closed file: its author alone, or the record's communities too. The choice is about bytes.
import { type Content, embargoOn, type FileEntry, type Version } from '../record.ts';
import { withVersions } from './embargo.ts';

export function withHolder(file: FileEntry, held: boolean): FileEntry {
  if (held === (file.heldBy !== undefined)) return file;
  const { heldBy: _before, ...rest } = file;
  return held ? { ...rest, heldBy: 'community' } : rest;
}

/** A file for which `isHeld` gives undefined stays as it is. It is the same object if all do. */
export function withHolders<T extends Version>(
  version: T,
  isHeld: (file: FileEntry) => boolean | undefined,
): T {
  const files = version.files.map((file) => withHolder(file, isHeld(file) ?? !!file.heldBy));
  return files.every((file, index) => file === version.files[index])
    ? version
    : { ...version, files };
}

interface Choice {
  held: boolean;
  day: string;
}

/** What the newest version that has these bytes says of them. */
function choiceIn(versions: Version[], sha256: string): Choice | undefined {
  for (const version of versions.toReversed()) {
    const file = version.files.find((each) => each.sha256 === sha256);
    if (file) return { held: file.heldBy !== undefined, day: embargoOn(file, version) };
  }
  return undefined;
}

export function isHeldIn(versions: Version[], { sha256 }: FileEntry): boolean | undefined {
  return choiceIn(versions, sha256)?.held;
}

/**
 * Whether a file is held after a merge, or undefined if no side has changed its access. Setting or
 * moving an embargo counts as choosing, and of two choices the author's own keeping wins.
 */
export function mergeHolding(
  { sha256 }: FileEntry,
  base: Version[],
  sides: Version[][],
): boolean | undefined {
  const was = choiceIn(base, sha256);
  const changed = sides
    .flatMap((side) => choiceIn(side, sha256) ?? [])
    .filter(({ held, day }) => held !== was?.held || day !== was.day);
  if (changed.length === 0) return undefined;
  const closed = changed.filter(({ day }) => day);
  return (closed.length > 0 ? closed : changed).every(({ held }) => held);
}

/**
 * Earlier versions follow the choice for the files that close them. Other bytes are handed over
 * only if readers could have them until now. `before` are the versions before the edit, and `ended`
 * the days among theirs that have passed.
 */
export function holdingEarlier(content: Content, before: Version[], ended: string[] = []): Content {
  const closed = content.files.filter((file) => embargoOn(file, content));
  const earlier = content.earlier.map((version, index) =>
    withHolders(version, (file) => {
      const twin = closed.find(({ sha256 }) => sha256 === file.sha256);
      if (twin) return twin.heldBy !== undefined;
      const closers = closed.filter(
        ({ name, sha256 }) =>
          name === file.name || (content.embargo && choiceIn([version], sha256)),
      );
      const was = choiceIn(before.slice(index, index + 1), file.sha256)?.day ?? '';
      const isImposed = closers.length > 0 && embargoOn(file, version) > was;
      const kept = closers.filter(({ heldBy }) => !heldBy);
      if (kept.some((closer) => isImposed || isHeldIn(before, closer))) return false;
      return (isImposed && (was === '' || ended.includes(was))) || undefined;
    }),
  );
  return { ...content, earlier };
}

/** Drops each choice that holds nothing, so that no later embargo or copy setting revives it unasked. */
export function withoutIdleHolding(content: Content): Content {
  return withVersions(content, (version) =>
    withHolders(
      version,
      (file) => !!file.heldBy && content.caching !== 'link' && embargoOn(file, version) !== '',
    ),
  );
}
