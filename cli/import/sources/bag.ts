// Kepler's own export. Its record folders are copied as they are, each whole or not at all.
import { hash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import {
  MAX_RECORD_FILE_BYTES,
  readRecordFile,
  RECORD_FILE,
} from '../../../core/folder/record-file.ts';
import { type Export, folderOf, isClutter } from '../../../core/migration/export.ts';
import { UserError } from '../../../core/user-error.ts';
import { PROFILE_FILE } from '../../export/readme.ts';
import { recordIdFor } from '../../publish/identify.ts';
import { isClutter as isNeverPublished } from '../../publish/walk.ts';
import { counted } from '../../publish/wording.ts';
import { blankMemory } from '../memory.ts';
import { folderStemOf } from '../../publish/file-names.ts';
import { FileFault, receive } from '../receive.ts';
import { recordText } from '../record-folders.ts';
import type { Finding, RecordOutcome, Subject } from '../report.ts';
import { locate, newFolderName, type Run } from '../run.ts';
import { type Manifest, readManifests } from './bag-manifest.ts';
import { followRestrictions } from './bag-updates.ts';

interface Bag {
  source: Export;
  manifest: Manifest;
  /** The paths that the export has, by their paths in the bag. A Mac takes accents apart. */
  present: Map<string, string>;
  /** The ids in the folder, by the identifiers that they are published under. */
  published: Map<string, string>;
  /** The ids of the records that have values in the community's own fields. */
  withOwnFields: Set<string>;
}

interface Taken {
  outcome: RecordOutcome;
  findings: Finding[];
}

/**
 * The folders of Kepler's bags among these paths, with their slashes. An unfinished one counts too:
 * its table of contents would pass for a bibliography, and so publish what was hidden.
 */
export function bagsIn(paths: string[]): string[] {
  const tops = paths.filter((path) => /(^|\/)(bagit|manifest-\w+)\.txt$/.test(path)).map(folderOf);
  const sign = /^(data\/[^/]+\/record\.json|records\.csv)$/;
  return [...new Set(tops)].filter((top) =>
    paths.some((path) => path.startsWith(top) && sign.test(path.slice(top.length))),
  );
}

async function copy(run: Run, bag: Bag, entry: string, name: string): Promise<string> {
  const path = `data/${entry}/${name}`;
  const [checksums, found] = [bag.manifest.get(path), bag.present.get(path)];
  try {
    if (`${entry}/${name}`.split('/').some((part) => /^\.{0,2}$|\\|\0/.test(part)))
      throw new FileFault('Its path leads out of the export.');
    if (!checksums) throw new FileFault('The manifest does not list it.');
    if (!found) throw new FileFault('The manifest lists it, and the export does not have it.');
    const size = bag.source.files.get(found) ?? 0;
    if (name === RECORD_FILE && size > MAX_RECORD_FILE_BYTES)
      throw new FileFault('It is too large.');
    const count = (length: number): void => void (run.report.bytes += length);
    const to = run.staging.place(name);
    await receive(() => bag.source.open(found), to, { size, checksums }, count);
    return to;
  } catch (error) {
    if (error instanceof FileFault) throw new UserError(`${name}: ${error.message}`);
    if ((error as NodeJS.ErrnoException).code !== 'ENAMETOOLONG') throw error;
    throw new UserError(`${name}: Its name is too long.`);
  }
}

async function take(
  run: Run,
  bag: Bag,
  [entry, names]: [string, string[]],
  subject: Subject,
): Promise<Taken> {
  const path = await copy(run, bag, entry, RECORD_FILE);
  const bytes = readFileSync(path);
  rmSync(path);
  const given = readRecordFile(bytes);
  const id = (given.id && bag.published.get(recordIdFor(given.id))) ?? given.id ?? `bag:${entry}`;
  Object.assign(subject, { id, title: given.metadata.title });
  const { found, memory, isRemoved } = locate(run, id);
  if (isRemoved) return { outcome: 'removed by you', findings: [] };
  const exported = hash('sha256', bytes);
  let outcome: RecordOutcome = 'unchanged';
  // Only news since an earlier export counts, so that what was opened by hand stays open.
  if (found && memory?.exported && memory.exported !== exported) {
    const before = recordText(found.json);
    followRestrictions(found, given);
    const next = { ...memory, exported };
    if (recordText(found.json) === before) run.state.remember(id, next);
    else {
      run.staging.commit(id, next, recordText(found.json));
      outcome = 'updated';
    }
  }
  if (Object.keys(given.metadata.extra ?? {}).length > 0) bag.withOwnFields.add(id);
  const findings: Finding[] = [];
  if ((found?.json ?? given).withdrawn)
    findings.push({
      kind: 'unpublished',
      detail: 'It was not public, so it is marked as withdrawn.',
    });
  if (found) {
    subject.folder = found.name;
    const detail =
      'The folder has it with another record.json, which stays, apart from what is newly hidden or closed. To take the export’s, remove its folder and import with --bring-back.';
    if (!readFileSync(found.path).equals(bytes)) findings.push({ kind: 'check', detail });
    return { outcome, findings };
  }
  for (const name of names) await copy(run, bag, entry, name);
  const folder = newFolderName(run, isNeverPublished(entry) ? folderStemOf(given.metadata) : entry);
  run.staging.commit(id, { ...blankMemory(folder), exported }, bytes);
  run.folders.set(id, folder);
  subject.folder = folder;
  return { outcome: 'new', findings };
}

export async function importBag(run: Run, source: Export, top: string): Promise<void> {
  const { report } = run;
  const { manifest, altered } = await readManifests(source, top);
  const detail = 'It is missing, or not as the tag manifest says.';
  for (const id of altered) report.add({ id }, [{ kind: 'check', detail }]);
  const present = new Map<string, string>();
  for (const path of source.files.keys())
    if (path.startsWith(`${top}data/`) && !isClutter(path))
      present.set(path.slice(top.length).normalize(), path);
  const entries = new Map<string, string[]>();
  for (const path of new Set([...manifest.keys(), ...present.keys()])) {
    const [, entry, name = ''] = /^data\/([^/]+)\/(.+)$/s.exec(path) ?? [];
    if (!entry) report.add({ id: path }, [{ kind: 'check', detail: 'It belongs to no record.' }]);
    else
      entries.set(entry, [...(entries.get(entry) ?? []), ...(name === RECORD_FILE ? [] : [name])]);
  }
  run.expected = report.records + entries.size;
  const published = new Map([...run.folders.keys()].map((id) => [recordIdFor(id), id]));
  const withOwnFields = new Set<string>();
  for (const [entry, names] of entries) {
    const subject: Subject = { id: `data/${entry}` };
    const { outcome, findings } = await take(
      run,
      { source, manifest, present, published, withOwnFields },
      [entry, names],
      subject,
    ).catch((error: unknown): Taken => {
      if (!(error instanceof UserError)) throw error;
      return {
        outcome: 'not imported',
        findings: [{ kind: 'not imported', detail: error.message }],
      };
    });
    run.staging.discard();
    report.countRecord(outcome);
    const files = {
      new: 'copied',
      updated: 'already there',
      unchanged: 'already there',
      'removed by you': 'removed by you',
    } as const;
    report.countFile(
      outcome in files ? files[outcome as keyof typeof files] : 'failed',
      names.length,
    );
    report.add(subject, findings);
  }
  if (withOwnFields.size === 0) return;
  const advice = `The community's own fields are filled in ${counted(withOwnFields.size, 'record')}. Their values are kept. To show them, import this file under Profile in the new server's /admin.`;
  report.add({ id: PROFILE_FILE }, [{ kind: 'check', detail: advice }]);
}
