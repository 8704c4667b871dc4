import { isDeepStrictEqual } from 'node:util';
import type { Profile } from '../../core/community.ts';
import { breachesOf, cachingProblems, fileProblems, type Problem } from '../../core/profile.ts';
import {
  allFiles,
  type Content,
  type FileEntry,
  openFiles,
  type Version,
  versionsOf,
} from '../../core/record.ts';
import { isStricter } from '../../core/vocabulary.ts';

const MAX_PROBLEMS = 50;

function openHashes(content: Content): Set<string> {
  return new Set(
    versionsOf(content)
      .flatMap(openFiles)
      .map(({ sha256 }) => sha256),
  );
}

/** False for a change of caching or embargo alone, which authors and their tabs make in passing. */
function saysOtherwise(offered: Content, accepted: Content | undefined): boolean {
  const said = (content: Content): unknown =>
    versionsOf(content).map(({ metadata, files }) => [metadata, files]);
  return !accepted || !isDeepStrictEqual(said(offered), said(accepted));
}

/** What Arc has accepted before is not judged again, so a tighter profile unpublishes nothing. */
export function problemsIn(
  offered: Content,
  accepted: Content | undefined,
  profile: Profile,
): Problem[] {
  if (!saysOtherwise(offered, accepted)) {
    return offered.caching === accepted?.caching ? [] : cachingProblems(offered, profile);
  }
  const keyOf = ({ sha256, name }: FileEntry): string => sha256 + name;
  const known = new Set((accepted ? allFiles(accepted) : []).map(keyOf));
  const smuggled = offered.earlier.flatMap(({ files }, version) =>
    files.flatMap((file, index) =>
      known.has(keyOf(file))
        ? []
        : fileProblems(file, `earlier.${version}.files.${index}`, profile),
    ),
  );
  return [...breachesOf(offered, profile), ...smuggled].slice(0, MAX_PROBLEMS);
}

/** The files that this revision would open to readers for the first time. */
export function newlyOpen(offered: Content, accepted: Content | undefined): string[] {
  const before = accepted && openHashes(accepted);
  return [...openHashes(offered)].filter((sha256) => !before?.has(sha256));
}

/** Whether readers would see something that no reviewer has. */
export function showsMore(offered: Content, accepted: Content | undefined): boolean {
  return saysOtherwise(offered, accepted) || newlyOpen(offered, accepted).length > 0;
}

/** An edit may have to wait, but what it takes away from readers or from the cache goes at once. */
export function narrowed(accepted: Content, waiting: Content): Content {
  const open = openHashes(waiting);
  const caching = isStricter(waiting.caching, accepted.caching)
    ? waiting.caching
    : accepted.caching;
  const narrow = <T extends Version>(version: T): T =>
    version.embargo
      ? version
      : { ...version, files: version.files.filter(({ sha256 }) => open.has(sha256)) };
  return { ...narrow(accepted), earlier: accepted.earlier.map(narrow), caching };
}
