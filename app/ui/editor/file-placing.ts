import { withFiles } from '../../../core/archivelet/files.ts';
import { isPdfName } from '../../../core/http/file-response.ts';
import type { FileEntry } from '../../../core/record.ts';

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
