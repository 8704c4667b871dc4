import { hash } from 'node:crypto';
import { allFiles } from '../../core/record.ts';
import type { Decisions } from '../catalogue/decisions.ts';
import { fileMark, originMarks } from '../catalogue/marks.ts';
import type { RepositoryRecords } from '../catalogue/repository-records.ts';
import type { Submissions } from '../catalogue/submissions.ts';

/** Refusing it would refuse every empty file. */
const NO_BYTES = hash('sha256', '');

export interface ReachDeps {
  submissions: Submissions;
  decisions: Decisions;
  repositoryRecords: RepositoryRecords;
}

/** What an erasure touches beyond the records that it names. */
export interface Reach {
  /** The hashes of their files. */
  files: string[];
  /** Other records that have one of those. */
  sharing: { key: string; sha256: string }[];
  /** The keys under which the same records were harvested from elsewhere. */
  copies: string[];
}

/** Of every revision and version that Arc has. */
export function filesOf({ submissions }: ReachDeps, key: string): string[] {
  const { latest, accepted } = submissions.find(key) ?? {};
  const files = [latest, accepted].flatMap((revision) =>
    revision?.item.withdrawn === false ? allFiles(revision.item.content) : [],
  );
  const hashes = new Set(files.map(({ sha256 }) => sha256));
  return [...hashes].filter((sha256) => sha256 !== NO_BYTES);
}

/**
 * The hashes by which a record is known under another key. Those of its takedown outlast that, since
 * they may be all that is left of a file which its author has dropped since.
 */
export function marksOf(deps: ReachDeps, key: string): string[] {
  const { submissions, repositoryRecords, decisions } = deps;
  const { source = '', latest, accepted = latest } = submissions.find(key) ?? {};
  const own = accepted
    ? originMarks({ baseUrl: '', identifier: accepted.item.id }, accepted.item)
    : (repositoryRecords.find(key)?.marks ?? []);
  // These files are refused, or spared by the administrator's choice.
  const named = new Set(filesOf(deps, key).map((sha256) => fileMark(source, sha256)));
  const earlier = decisions.takedownMarks(key).filter((mark) => !named.has(mark));
  return [...new Set([...own, ...earlier])];
}

/** With `archivelet`, all its other records go too, and so share nothing. */
export function reachOf(deps: ReachDeps, keys: string[], archivelet?: string): Reach {
  const named = new Set(keys);
  const files = [...new Set(keys.flatMap((key) => filesOf(deps, key)))];
  const sharing = deps.submissions
    .naming(files)
    .filter(({ source }) => source !== archivelet)
    .map(({ key, sha256 }) => ({ key, sha256 }))
    .filter(({ key }) => !named.has(key));
  const marks = new Set(keys.flatMap((key) => marksOf(deps, key)));
  const own = keys.flatMap((key) => deps.submissions.find(key)?.latest.item.id ?? []);
  const copies = deps.repositoryRecords.marked(keys, own, marks).filter((key) => !named.has(key));
  return { files, sharing, copies };
}
