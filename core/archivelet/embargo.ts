import { canEnd, type Content, type FileEntry, type Version, versionsOf } from '../record.ts';

export function later(a: string, b: string): string {
  return a > b ? a : b;
}

/** The file with another embargo of its own, or with none. */
export function withOwnEmbargo(file: FileEntry, day: string): FileEntry {
  if (day === (file.embargo ?? '')) return file;
  const { embargo: _before, ...rest } = file;
  return day ? { ...rest, embargo: day } : rest;
}

export function withOwnEmbargoes<T extends Version>(
  version: T,
  day: (file: FileEntry) => string,
): T {
  const files = version.files.map((file) => withOwnEmbargo(file, day(file)));
  return files.every((file, index) => file === version.files[index])
    ? version
    : { ...version, files };
}

/** The content with each version changed, the oldest first. */
export function withVersions(
  content: Content,
  change: <T extends Version>(version: T, index: number) => T,
): Content {
  const earlier = content.earlier.map((version, index) => change(version, index));
  return { ...change(content, earlier.length), earlier };
}

/** The content with another embargo for each version as a whole, given its index. */
export function withEmbargoes(
  content: Content,
  embargoOf: (version: Version, index: number) => string,
): Content {
  return withVersions(content, (version, index) => ({
    ...version,
    embargo: embargoOf(version, index),
  }));
}

/** Every place that can hold a day: each version, oldest first, and then each of their files. */
export function embargoesOf(content: Content | null): string[] {
  const versions = content ? versionsOf(content) : [];
  const own = versions.flatMap(({ files }) => files.map(({ embargo = '' }) => embargo));
  return [...versions.map(({ embargo }) => embargo), ...own];
}

/** The content with another day at each place of `embargoesOf`. */
export function withDays(content: Content, dayAt: (place: number) => string): Content {
  let place = content.earlier.length + 1;
  return withVersions(content, (version, index) => ({
    ...withOwnEmbargoes(version, () => dayAt(place++)),
    embargo: dayAt(index),
  }));
}

export function openedVersion<T extends Version>(version: T, ended: string[]): T {
  const remaining = (day = ''): string => (canEnd(day) && ended.includes(day) ? '' : day);
  const rest = withOwnEmbargoes(version, ({ embargo }) => remaining(embargo));
  return remaining(version.embargo) === version.embargo ? rest : { ...rest, embargo: '' };
}

/** The content without the embargoes that have ended. It is the same object if none has. */
export function opened(content: Content, ended: string[]): Content {
  if (ended.length === 0) return content;
  return withVersions(content, (version) => openedVersion(version, ended));
}

/** The latest own embargo among those of `others` that have the file's bytes or its name. */
export function embargoOfAlike(file: FileEntry, others: FileEntry[]): string {
  return others
    .filter(({ sha256, name }) => sha256 === file.sha256 || name === file.name)
    .reduce((day, { embargo = '' }) => later(day, embargo), '');
}

/** The version with each file at least as closed as its like among `others`. */
export function closedLike<T extends Version>(version: T, others: FileEntry[]): T {
  const closed = others.filter(({ embargo }) => embargo);
  return withOwnEmbargoes(version, (file) =>
    later(file.embargo ?? '', embargoOfAlike(file, closed)),
  );
}

/** The files whose own embargo has been set or put off since `before`. */
export function imposedOn(files: FileEntry[], before: FileEntry[]): FileEntry[] {
  return files.filter((file) => (file.embargo ?? '') > embargoOfAlike(file, before));
}

/** Whether a change has set or moved an embargo, on the version or on a file. */
export function imposesEmbargo(after: Version, before: Version | undefined): boolean {
  const isNew = ({ sha256, embargo }: FileEntry): boolean =>
    !before?.files.some((file) => file.sha256 === sha256 && file.embargo === embargo);
  return after.embargo !== before?.embargo || after.files.some((f) => f.embargo && isNew(f));
}

/**
 * An embargo would close nothing while an earlier version offered the same file. A file's own also
 * closes its forerunners of the same name, except those whose hashes are `stated`: the author has
 * given them an access of their own.
 */
export function closingEarlier(content: Content, stated: string[] = []): Content {
  const own = new Set(content.files.map(({ sha256 }) => sha256));
  const closed = withEmbargoes(content, ({ embargo, files }) =>
    files.some(({ sha256 }) => own.has(sha256)) ? later(embargo, content.embargo) : embargo,
  );
  return withVersions(closed, (version) =>
    withOwnEmbargoes(version, (file) => {
      const isStated = stated.includes(file.sha256);
      const closers = content.files.filter(({ sha256 }) => !isStated || sha256 === file.sha256);
      return later(file.embargo ?? '', embargoOfAlike(file, closers));
    }),
  );
}

/**
 * An embargo that is put off from `day` is put off in the earlier versions that had that day, or a
 * file that was replaced under it would still open then. The first `listed` have days of their own.
 */
export function puttingOffEarlier(content: Content, day = '', listed = 0): Content {
  if (day === '' || content.embargo <= day) return content;
  return withEmbargoes(content, ({ embargo }, index) =>
    index >= listed && embargo === day ? content.embargo : embargo,
  );
}

/** A file that has been opened is open in the earlier versions too, if they have the very bytes. */
export function openingEarlier(content: Content, before: Version): Content {
  const dayIn = ({ files }: Version, { sha256 }: FileEntry): string | undefined =>
    files.flatMap((file) => (file.sha256 === sha256 ? [file.embargo ?? ''] : []))[0];
  const earlier = content.earlier.map((version) =>
    withOwnEmbargoes(version, (file) => {
      const [own = '', now] = [file.embargo, dayIn(content, file)];
      const lifted = now !== undefined && now < own && dayIn(before, file) === own;
      return lifted && content.embargo === '' ? now : own;
    }),
  );
  return { ...content, earlier };
}
