// One record folder of Kepler's own export. It is copied as it is, whole or not at all.
import { hash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import {
  MAX_RECORD_FILE_BYTES,
  readRecordFile,
  RECORD_FILE,
  type RecordFile,
} from '../../../core/folder/record-file.ts';
import type { Export } from '../../../core/migration/export.ts';
import { UserError } from '../../../core/user-error.ts';
import { recordIdFor } from '../../publish/identify.ts';
import { isClutter as isNeverPublished } from '../../publish/walk.ts';
import { type BagFile, type BagStatement, blankMemory, type Memory } from '../memory.ts';
import { folderStemOf } from '../../publish/file-names.ts';
import { FileFault, receive, sha256Of } from '../receive.ts';
import { type RecordFolder, recordText } from '../record-folders.ts';
import type { Finding, RecordOutcome, Subject } from '../report.ts';
import { locate, newFolderName, type Run } from '../run.ts';
import type { BagIndex, BagRow } from './bag-index.ts';
import type { Manifest } from './bag-manifest.ts';
import { closedUntil, followFiles, lastStatement } from './bag-updates.ts';

export interface Bag extends BagIndex {
  source: Export;
  manifest: Manifest;
  /** The paths that the export has, by their paths in the bag. A Mac takes accents apart. */
  present: Map<string, string>;
  /** The ids in the folder, by the identifiers that they are published under. */
  published: Map<string, string>;
  /** By their folders in the bag. */
  rowOf: Map<string, BagRow>;
  /** The ids in the folder, by their keys on this server. */
  idOfKey: Map<string, string>;
  /** A later export of this server has been imported. */
  isOutdated: boolean;
  /** The ids that have come up. */
  taken: Set<string>;
  /** The ids of the records that have values in the community's own fields. */
  withOwnFields: Set<string>;
}

export interface Taken {
  outcome: RecordOutcome;
  findings: Finding[];
}

const NOT_PUBLIC: Finding = {
  kind: 'unpublished',
  detail: 'It was not public, so it is marked as withdrawn.',
};
const LEFT_PUBLIC: Finding = {
  kind: 'check',
  detail: 'It is not public on that server, and is not marked as withdrawn here.',
};
const DIFFERS: Finding = {
  kind: 'check',
  detail:
    'The folder has it with another record.json, which stays, apart from what is newly hidden or closed. To take the export’s, remove its folder and import with --bring-back.',
};
const LEFT_OUT: Finding = {
  kind: 'check',
  detail: 'It is left out, since it may have been withdrawn after this export.',
};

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

async function filesOf(
  { manifest, present, source }: Bag,
  [entry, names]: [string, string[]],
  given: RecordFile,
): Promise<BagFile[]> {
  const files: BagFile[] = [];
  for (const name of names) {
    const path = `data/${entry}/${name}`;
    const sha256 =
      manifest.get(path)?.find(({ algorithm }) => algorithm === 'sha256')?.hex ??
      (await sha256Of(() => source.open(present.get(path) ?? '')));
    if (sha256) files.push({ path: name, sha256, embargo: closedUntil(given, name) });
  }
  return files;
}

/** Which of two archivelets keeps an id that both use can change, and a key cannot. */
function idOf(bag: Bag, entry: string, { id }: RecordFile): string {
  const key = isEdit(id) ? undefined : bag.rowOf.get(entry)?.key;
  const known = key ? bag.idOfKey.get(key) : undefined;
  return known ?? (id && bag.published.get(recordIdFor(id))) ?? id ?? `bag:${entry}`;
}

export function isEdit(id = ''): boolean {
  return id.endsWith('#edit');
}

/** Withdraws and closes what the export newly does, and opens nothing. */
async function update(
  run: Run,
  { server }: Bag,
  [id, found, memory]: [string, RecordFolder, Memory],
  said: BagStatement,
): Promise<Taken> {
  const [text, findings] = [recordText(found.json), [] as Finding[]];
  const before = lastStatement(memory, server, said.key);
  // A record that no export brought may just have been sent to that server, and await review there.
  if (said.hidden > (before?.hidden ?? (memory.exported ? '' : 'never-public')))
    found.json.withdrawn = true;
  const isWhollyExported = memory.exported !== undefined && !memory.bags;
  const earlier = before?.files ?? (isWhollyExported ? 'all in the folder' : []);
  const files = await followFiles(found, earlier, said.files, findings);
  const next = { ...memory, bags: { ...memory.bags, [server]: { ...said, files } } };
  const isChanged = recordText(found.json) !== text;
  if (isChanged) run.staging.commit(id, next, recordText(found.json));
  else if (JSON.stringify(next) !== JSON.stringify(memory)) run.state.remember(id, next);
  return { outcome: isChanged ? 'updated' : 'unchanged', findings };
}

export async function take(
  run: Run,
  bag: Bag,
  [entry, names]: [string, string[]],
  subject: Subject,
): Promise<Taken> {
  const path = await copy(run, bag, entry, RECORD_FILE);
  const bytes = readFileSync(path);
  rmSync(path);
  const given = readRecordFile(bytes);
  const [id, row] = [idOf(bag, entry, given), bag.rowOf.get(entry)];
  Object.assign(subject, { id, title: given.metadata.title });
  const { found, memory, isRemoved } = locate(run, id);
  if (row && (memory?.bags?.[bag.server]?.key ?? row.key) !== row.key)
    throw new UserError('The folder has a record with its id from another archivelet.');
  bag.taken.add(id);
  if (isRemoved) return { outcome: 'removed by you', findings: [] };
  if (bag.isOutdated) return { outcome: 'outdated', findings: found ? [] : [LEFT_OUT] };
  if (Object.keys(given.metadata.extra ?? {}).length > 0) bag.withOwnFields.add(id);
  const said: BagStatement = {
    time: bag.time,
    key: row?.key,
    hidden: given.withdrawn ? row?.hidden || 'withdrawn' : '',
    files: await filesOf(bag, [entry, names], given),
  };
  if (found) {
    subject.folder = found.name;
    const taken = await update(run, bag, [id, found, memory ?? blankMemory(found.name)], said);
    if (found.json.withdrawn) taken.findings.push(NOT_PUBLIC);
    else if (given.withdrawn) taken.findings.push(LEFT_PUBLIC);
    if (!readFileSync(found.path).equals(bytes)) taken.findings.push(DIFFERS);
    return taken;
  }
  for (const name of names) await copy(run, bag, entry, name);
  const folder = newFolderName(run, isNeverPublished(entry) ? folderStemOf(given.metadata) : entry);
  const [exported, bags] = [hash('sha256', bytes), { [bag.server]: said }];
  run.staging.commit(id, { ...blankMemory(folder), exported, bags }, bytes);
  run.folders.set(id, folder);
  subject.folder = folder;
  return { outcome: 'new', findings: given.withdrawn ? [NOT_PUBLIC] : [] };
}
