import { embargoOn, type FileEntry } from '../record.ts';
import { later, withOwnEmbargo } from './embargo.ts';
import { withHolder } from './holding.ts';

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
    known.find(({ sha256 }) => sha256 === file.sha256) ??
    known.find(({ name }) => name === file.name);
  const isCurrent = (file: FileEntry): boolean =>
    known.find((other) => other.sha256 === file.sha256 || other.name === file.name) === file;
  const forerunner = latest(added);
  const models = forerunner ? [forerunner] : known.filter(isCurrent);
  const closed = models.filter((file) => embargoOn(file, version));
  const held = closed.length > 0 ? closed.every(({ heldBy }) => heldBy) : version.heldAlone;
  const days = models.map(({ embargo = '' }) => embargo);
  return withHolder(withOwnEmbargo(added, days.reduce(later, '')), held);
}
