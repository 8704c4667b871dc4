import { withOwnEmbargo } from '../archivelet/embargo.ts';
import { withFiles } from '../archivelet/files.ts';
import type { Imported, Signature } from '../archivelet/imports.ts';
import { withInheritedAccess } from '../archivelet/inherited-access.ts';
import { isPdfName } from '../http/file-response.ts';
import type { FileEntry } from '../record.ts';
import type { Held } from './inputs.ts';
import type { Move } from './moves.ts';
import { nameKey } from './signature.ts';

/** In the order in which the entry names them, and then papers before data. */
function inOrder(files: FileEntry[], entries: Signature[]): FileEntry[] {
  const place = ({ name }: FileEntry): number => {
    const places = entries.map(({ names }) => names.indexOf(nameKey(name)));
    return Math.min(Number.MAX_SAFE_INTEGER, ...places.filter((each) => each >= 0));
  };
  const isData = ({ name }: FileEntry): number => Number(!isPdfName(name));
  return files.toSorted(
    (a, b) => place(a) - place(b) || isData(a) - isData(b) || (a.name < b.name ? -1 : 1),
  );
}

/** A work's files, whose order and names owe nothing to the order in which they came. */
export function filesAfter(
  held: Held | undefined,
  gained: Move[],
  lost: Move[],
  { entries, files: matched }: Pick<Imported, 'entries' | 'files'>,
): FileEntry[] {
  const had = held?.version.files ?? [];
  if (gained.length + lost.length === 0) return had;
  const isLost = (file: FileEntry): boolean =>
    lost.some(({ entry }) => entry.sha256 === file.sha256);
  // A file that was numbered beside a namesake gets its own name back when that one goes.
  const freed = new Set(lost.map(({ entry }) => entry.name));
  const kept = had
    .filter((file) => !isLost(file))
    .map((file) => {
      const name = matched[file.sha256]?.name ?? '';
      return freed.delete(name) ? { ...file, name } : file;
    });
  const version = { embargo: held?.version.embargo ?? '', heldAlone: false };
  const arriving = gained.map(({ entry, clues }) => {
    const file = { ...withOwnEmbargo(entry, ''), name: clues.name };
    return kept.length > 0 ? withInheritedAccess(file, kept, version) : file;
  });
  const all = withFiles(kept, inOrder(arriving, entries));
  // The author's own order stays, as after Put first.
  const usual = inOrder(had, held?.imported?.entries ?? []);
  const isArranged =
    kept.some(({ sha256 }) => !matched[sha256]) || had.some((file, at) => file !== usual[at]);
  return isArranged ? all : inOrder(all, entries);
}
