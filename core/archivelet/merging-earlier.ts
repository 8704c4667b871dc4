// How the earlier versions of two edits of one record are merged.
import { same } from '../metadata/canonical.ts';
import { type Content, type FileEntry, type Version, versionsOf } from '../record.ts';
import { closedLike, later, withOwnEmbargo, withVersions } from './embargo.ts';
import { mergeVersions } from './fields.ts';

/** `kept` with the other side's changes to that version, unless they clash or open a file. */
function withEditsOf(base: Version, kept: Version, other: Version): Version {
  const { version, clashes } = mergeVersions(base, kept, other, true);
  const day = clashes.includes('embargo') ? other.embargo : version.embargo;
  return { ...closedLike(version, kept.files), embargo: later(kept.embargo, day) };
}

/**
 * One side gives the list: ours where only we have changed it or ours is longer, unless our files
 * have lost. Each version that both sides began with also gets the other side's edits.
 */
export function mergeEarlier(
  base: Content | undefined,
  ours: Content,
  theirs: Content,
  clashes: string[],
): Version[] {
  const keepsOurs =
    !clashes.includes('files') &&
    (same(theirs.earlier, base?.earlier) || ours.earlier.length > theirs.earlier.length);
  const [kept, other] = keepsOurs ? [ours, theirs] : [theirs, ours];
  const [old, edited] = [base ? versionsOf(base) : [], versionsOf(other)];
  return kept.earlier.map((version, index) => {
    const [before, edit] = [old[index], edited[index]];
    return before && edit && !same(before, edit) ? withEditsOf(before, version, edit) : version;
  });
}

/**
 * A file that one side has removed with an edit leaves the versions that the other made meanwhile.
 * One that it has replaced gives way there too.
 */
export function withoutRemoved(
  content: Content,
  base: Content | undefined,
  sides: Content[],
): Content {
  const first = base?.earlier.length ?? 0;
  if (!base || content.earlier.length <= first) return content;
  const remaining = sides.map((side) =>
    versionsOf(side)
      .slice(first)
      .flatMap(({ files }) => files.map(({ sha256 }) => sha256)),
  );
  const removed = base.files
    .map(({ sha256 }) => sha256)
    .filter((sha256) => remaining.some((hashes) => !hashes.includes(sha256)));
  const added = sides
    .flatMap((side) => versionsOf(side)[first]?.files ?? [])
    .filter(({ sha256 }) => !base.files.some((file) => file.sha256 === sha256))
    .toSorted((a, b) => (a.sha256 < b.sha256 ? -1 : 1));
  const instead = (file: FileEntry, { files }: Version): FileEntry[] => {
    const namesake = added.find(({ name }) => name === file.name);
    if (!namesake || files.some(({ sha256 }) => sha256 === namesake.sha256)) return [];
    return [withOwnEmbargo(namesake, later(namesake.embargo ?? '', file.embargo ?? ''))];
  };
  return withVersions(content, (version, index) => ({
    ...version,
    files: version.files.flatMap((file) =>
      index < first || !removed.includes(file.sha256) ? file : instead(file, version),
    ),
  }));
}
