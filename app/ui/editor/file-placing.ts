import { later, withOwnEmbargo } from '../../../core/archivelet/embargo.ts';
import { withFiles } from '../../../core/archivelet/files.ts';
import { withHolder } from '../../../core/archivelet/holding.ts';
import { isPdfName } from '../../../core/http/file-response.ts';
import { embargoOn, type FileEntry } from '../../../core/record.ts';

function isSame(file: FileEntry): (other: FileEntry) => boolean {
  return ({ sha256 }) => sha256 === file.sha256;
}

/**
 * A draft's files with one more. `published` are the files of the record's current version.
 * A file with the name of one of those takes its place. In a new version, the first new PDF
 * of another name goes ahead of the old one, since readers are offered the first.
 */
export function withAttached(
  files: FileEntry[],
  added: FileEntry,
  published: FileEntry[],
  newVersion: boolean,
): FileEntry[] {
  if (files.some(isSame(added))) return files;
  const isOld = (file: FileEntry): boolean => published.some(isSame(file));
  const namesake = files.find(({ name }) => name === added.name);
  if (namesake) {
    return isOld(namesake) ? files.with(files.indexOf(namesake), added) : withFiles(files, [added]);
  }
  const vacated = published.findIndex(({ name }) => name === added.name);
  if (vacated >= 0) return files.toSpliced(vacated, 0, added);
  const isPdf = ({ name }: FileEntry): boolean => isPdfName(name);
  const leads = newVersion && isPdf(added) && files.filter(isPdf).every(isOld);
  const oldPdf = leads ? published.findIndex(isPdf) : -1;
  if (oldPdf < 0) return [...files, added];
  const firstPdf = files.findIndex(isPdf);
  return files.toSpliced(firstPdf < 0 ? oldPdf : firstPdf, 0, added);
}

/**
 * A new file with the access of the one that it replaces. `known` are the draft's files and then
 * those that it has had. Where none has its bytes or its name, it may replace any of them, and so
 * starts as closed as the most closed. The portal holds it only if it holds all that are closed,
 * and where there is none, if `heldAlone` says so.
 */
export function withInheritedAccess(
  added: FileEntry,
  known: FileEntry[],
  version = { embargo: '', heldAlone: false },
): FileEntry {
  const latest = (file: FileEntry): FileEntry | undefined =>
    known.find(isSame(file)) ?? known.find(({ name }) => name === file.name);
  const isCurrent = (file: FileEntry): boolean =>
    known.find((other) => other.sha256 === file.sha256 || other.name === file.name) === file;
  const forerunner = latest(added);
  const models = forerunner ? [forerunner] : known.filter(isCurrent);
  const closed = models.filter((file) => embargoOn(file, version));
  const held = closed.length > 0 ? closed.every(({ heldBy }) => heldBy) : version.heldAlone;
  const days = models.map(({ embargo = '' }) => embargo);
  return withHolder(withOwnEmbargo(added, days.reduce(later, '')), held);
}
