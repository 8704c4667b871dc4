import type { FileEntry, Version } from '../record.ts';
import { same } from '../metadata/canonical.ts';
import { later, withOwnEmbargo } from './embargo.ts';
import { isHeldIn, mergeHolding, withHolders } from './holding.ts';

/** A version's values by path, such as `metadata.title`, `metadata.extra.grant` or `files`. */
type Fields = Map<string, unknown>;

const [METADATA, EXTRA] = ['metadata.', 'metadata.extra.'];

export function fieldsOf({ metadata: { extra = {}, ...metadata }, ...rest }: Version): Fields {
  const under = (prefix: string, values: object): [string, unknown][] =>
    Object.entries(values).map(([name, value]) => [prefix + name, value]);
  const given = under(EXTRA, extra).filter(([, value]) => value !== '');
  return new Map([...under(METADATA, metadata), ...given, ...under('', rest)]);
}

function versionFrom(fields: Fields): Version {
  const [rest, metadata, extra]: Record<string, unknown>[] = [{}, {}, {}];
  for (const [path, value] of fields) {
    if (value === undefined) continue;
    const prefix = [EXTRA, METADATA].find((start) => path.startsWith(start)) ?? '';
    const into = prefix === EXTRA ? extra : prefix === METADATA ? metadata : rest;
    Object.assign(into ?? {}, { [path.slice(prefix.length)]: value });
  }
  const own = Object.keys(extra ?? {}).length > 0 && { extra };
  return { ...rest, metadata: { ...metadata, ...own } } as Version;
}

/** `version` with the values that `source` has at `paths`. */
export function withFieldsOf(version: Version, source: Version, paths: string[]): Version {
  const [fields, given] = [fieldsOf(version), fieldsOf(source)];
  for (const path of paths) fields.set(path, given.get(path));
  return versionFrom(fields);
}

const CLASH = Symbol('clash');
/** A marker that differs from every field's value. */
const UNKNOWN = { unknown: true };

function mergeValue<T>(base: T, ours: T, theirs: T): T | typeof CLASH {
  if (same(ours, theirs) || same(theirs, base)) return ours;
  return same(ours, base) ? theirs : CLASH;
}

/** Where both sides have the same bytes, the later of their days holds, and a type that one has changed. */
function mergeFile(
  ...[base, ours, theirs]: (FileEntry | undefined)[]
): FileEntry | undefined | typeof CLASH {
  const merged = mergeValue(base, ours, theirs);
  if (merged !== CLASH || !ours || ours.sha256 !== theirs?.sha256) return merged;
  const { type } = theirs.type === base?.type ? ours : theirs;
  return withOwnEmbargo({ ...theirs, type }, later(ours.embargo ?? '', theirs.embargo ?? ''));
}

/** File by file, so that two devices can each add or remove one. */
function mergeFiles(lists: FileEntry[][]): FileEntry[] | typeof CLASH {
  const merged: FileEntry[] = [];
  for (const name of new Set(lists.toReversed().flatMap((list) => list.map((f) => f.name)))) {
    const [base, ours, theirs] = lists.map((list) => list.find((file) => file.name === name));
    const file = mergeFile(base, ours, theirs);
    if (file === CLASH) return CLASH;
    if (file) merged.push(file);
  }
  // Two devices that each replaced the same file by another meant one of them, not both.
  const [base = [], ours = [], theirs = []] = lists;
  const lacks = (list: FileEntry[], { name }: FileEntry): boolean =>
    !list.some((file) => file.name === name);
  return base.some((file) => lacks(ours, file) && lacks(theirs, file)) ? CLASH : merged;
}

export interface Merged {
  /** It has our value wherever the two clash. */
  version: Version;
  clashes: string[];
}

/**
 * Merges two changes of one version field by field. With no `base`, every difference is a clash.
 * `oneVersion` is false where a side has made a new version, whose files belong together.
 */
export function mergeVersions(
  base: Version | undefined,
  ours: Version,
  theirs: Version,
  oneVersion: boolean,
): Merged {
  // Who holds a file never clashes, so it is merged apart.
  const bare = (version: Version): Version => withHolders(version, () => false);
  const { version, clashes } = mergeFields(
    base && bare(base),
    bare(ours),
    bare(theirs),
    oneVersion,
  );
  const before = base ? [base] : [];
  const isHeld = (file: FileEntry): boolean | undefined =>
    mergeHolding(file, before, [[ours], [theirs]]) ?? isHeldIn(before, file);
  return { version: withHolders(version, isHeld), clashes };
}

function mergeFields(
  base: Version | undefined,
  ours: Version,
  theirs: Version,
  oneVersion: boolean,
): Merged {
  const [before, own, other] = [base && fieldsOf(base), fieldsOf(ours), fieldsOf(theirs)];
  const merged = new Map(own);
  const clashes = new Set<string>();
  for (const path of new Set([...own.keys(), ...other.keys()])) {
    let value = mergeValue(before ? before.get(path) : UNKNOWN, own.get(path), other.get(path));
    if (value === CLASH && path === 'files' && base && oneVersion) {
      value = mergeFiles([base.files, ours.files, theirs.files]);
    }
    if (value === CLASH) clashes.add(path);
    else merged.set(path, value);
  }
  // Whoever lifted an embargo has not seen the files that the other side added under it.
  const addsUnder = ({ files, embargo }: Version): boolean =>
    embargo > (merged.get('embargo') as string) &&
    files.some(({ sha256 }) => !base?.files.some((file) => file.sha256 === sha256));
  if (base && !clashes.has('embargo') && (addsUnder(ours) || addsUnder(theirs))) {
    if (addsUnder(ours)) clashes.add('embargo');
    merged.set('embargo', later(ours.embargo, theirs.embargo));
  }
  return { version: versionFrom(merged), clashes: [...clashes] };
}

/** Keeps what either side added and drops what either removed. In doubt it publishes less. */
export function mergeCommunities(
  base: string[] | undefined,
  ours: string[],
  theirs: string[],
): string[] {
  const kept = [...new Set([...ours, ...theirs])].filter(
    (id) => (ours.includes(id) && theirs.includes(id)) || (base && !base.includes(id)),
  );
  return kept.toSorted();
}
