// Writes one record of a source into the folder, as a new record or as an addition to one.
import { later } from '../../core/archivelet/embargo.ts';
import { stemOf } from '../../core/archivelet/files.ts';
import type { Signature } from '../../core/archivelet/imports.ts';
import { remarkInEnglish } from '../../core/bibliography/remarks.ts';
import { readRecordFile } from '../../core/folder/record-file.ts';
import { LIMITS } from '../../core/limits.ts';
import type { MovedRecord } from '../../core/migration/moved-record.ts';
import { wholeAddresses } from '../../core/migration/whole-addresses.ts';
import { UserError } from '../../core/user-error.ts';
import { accessInWords, setEmbargo, stillInForce } from './access.ts';
import { addAddresses } from './addresses.ts';
import { redescribe, rememberWritten } from './description.ts';
import type { FileSource } from './file-source.ts';
import { bringFiles } from './files.ts';
import type { Draft } from './one-file.ts';
import { blankMemory, type Hidden, type Memory } from './memory.ts';
import { folderStemOf } from '../publish/file-names.ts';
import { recordText, type RecordFolder, type RecordJson, withoutBlanks } from './record-folders.ts';
import type { Finding, RecordOutcome } from './report.ts';
import { idOf, sharesHandle } from './identity.ts';
import { locate, newFolderName, type Run } from './run.ts';
import { isStricter, type Speaker } from './statements.ts';

export interface Origin extends FileSource {
  signature?: Signature;
  /** The name of its file, if the source is one. */
  bibliography?: string;
  /** What the source calls the record when it has deleted it. */
  alias?: string;
  /** What the source's own reading has to say of this record. */
  findings?: Finding[];
}

const HIDDEN = {
  withdrawn: 'It was withdrawn in the source',
  'never-public': 'It was never public in the source',
};

const SHARED_HANDLE =
  'Another work in the folder has the same handle. Both are kept, and the old address can lead to only one.';

function findingsIn({ notes, leftOut }: MovedRecord): Finding[] {
  // The access of each file has a finding of its own.
  const doubts = notes.filter(({ reason }) => reason !== 'closed' && reason !== 'embargoed');
  return [
    ...doubts.map((note): Finding => ({ kind: 'check', detail: remarkInEnglish(note) })),
    ...leftOut.map(({ name, value }): Finding => ({
      kind: 'field not carried',
      about: name,
      detail: value,
    })),
  ];
}

function isNewlyHidden(memory: Memory, source: Speaker, hidden: Hidden): boolean {
  const before: Hidden = memory.hidden ? 'withdrawn' : '';
  memory.hidden ||= hidden !== '';
  return isStricter((memory.hidings ??= {}), source, hidden, before);
}

/** Says whether the embargo has been set or put off. */
function followEmbargo({ json, memory }: Draft, source: Speaker, embargo: string): boolean {
  const day = stillInForce(embargo);
  const isNews = isStricter((memory.embargoes ??= {}), source, day, memory.embargo);
  memory.embargo = later(memory.embargo, day);
  if (!isNews || day <= (json.embargo ?? '')) return false;
  setEmbargo(json, day);
  return true;
}

function followHiding(
  { json, memory, findings }: Draft,
  source: Speaker,
  { hidden }: MovedRecord,
): void {
  const isNews = isNewlyHidden(memory, source, hidden ?? '') && !json.withdrawn;
  if (isNews) json.withdrawn = true;
  if (!memory.hidden || !json.withdrawn) return;
  const why = hidden ? HIDDEN[hidden] : 'An earlier import found it hidden';
  findings.push({ kind: 'unpublished', detail: `${why}, so it is marked as withdrawn.`, isNews });
}

async function write(
  run: Run,
  moved: MovedRecord,
  origin: Origin,
  [draft, found]: [Draft, RecordFolder | undefined],
): Promise<RecordOutcome> {
  const { json, memory, findings } = draft;
  const { id, metadata, files } = moved;
  const [textBefore, memoryBefore] = [JSON.stringify(json), JSON.stringify(memory)];
  const current = found?.given.metadata;
  const { kind, bibliography, isRepeated = false } = origin;
  // Another bibliography, a second entry or a table with fewer columns may simply say less.
  const isPartial =
    isRepeated ||
    kind === 'dspace-csv' ||
    (bibliography ?? memory.bibliography) !== memory.bibliography;
  memory.bibliography = bibliography ?? memory.bibliography;
  const { clashes, removed } = redescribe(json, current, memory, {
    kind,
    metadata,
    isPartial,
    isRepeated,
  });
  for (const [about, value] of removed) {
    const detail = `The source has removed it, and so it is removed here. It was: ${JSON.stringify(withoutBlanks(value))}`;
    findings.push({ kind: 'check', about, detail });
  }
  for (const about of clashes) {
    const detail = 'It has changed both in the source and in the folder. Your edit is kept.';
    findings.push({ kind: 'check', about, detail });
  }
  if (!found) json.metadata.type ??= metadata.type;
  json.metadata.title ??= stemOf(files[0]?.name ?? '').trim() || 'Untitled';
  memory.signature ??= origin.signature;
  addAddresses(
    () => json,
    memory.addresses,
    wholeAddresses(moved.formerAddresses, memory.addresses),
  );
  if (followEmbargo(draft, origin, moved.embargo) && found) {
    const detail = `The source now restricts all its files: ${accessInWords(moved.embargo)}.`;
    findings.push({ kind: 'check', detail, isNews: true });
  }
  followHiding(draft, origin, moved);
  await bringFiles(run, draft, moved, origin);
  if (found && JSON.stringify(json) === textBefore && !draft.outcomes.includes('copied')) {
    if (JSON.stringify(memory) !== memoryBefore) run.state.remember(id, memory);
    return 'unchanged';
  }
  const bytes = Buffer.from(recordText(json));
  const written = readRecordFile(bytes).metadata;
  if (Buffer.byteLength(JSON.stringify(written)) > LIMITS.recordBytes)
    findings.push({ kind: 'check', detail: 'Its description is too long to be published.' });
  rememberWritten(memory, current, written);
  run.staging.commit(id, memory, bytes);
  run.folders.set(id, memory.folder);
  return found ? 'updated' : 'new';
}

export async function placeRecord(run: Run, given: MovedRecord, origin: Origin): Promise<void> {
  const moved = { ...given, id: idOf(run.state, given, origin.kind) };
  const { id, metadata, files } = moved;
  const { report, seen } = run;
  // Before the record arrives, or a kill could leave one that no deletion finds.
  if (origin.alias) run.state.rememberAlias(origin.alias, id);
  const isRepeated = seen.has(id);
  seen.add(id);
  run.listed.set(origin.kind, (run.listed.get(origin.kind) ?? new Set<string>()).add(id));
  const subject = { id, title: metadata.title };
  try {
    const { found, memory: known, isRemoved } = locate(run, id);
    if (isRemoved) {
      report.countRecord('removed by you');
      report.countFile('removed by you', files.length);
      return;
    }
    const memory = known ?? blankMemory(found?.name ?? newFolderName(run, folderStemOf(metadata)));
    const json: RecordJson = found?.json ?? { format: 1, id, metadata: {} };
    const findings = [...(origin.findings ?? []), ...findingsIn(moved)];
    if (!metadata.title && !found && !moved.notes.some(({ reason }) => reason === 'no-title'))
      findings.push({ kind: 'check', detail: remarkInEnglish({ reason: 'no-title' }) });
    if (sharesHandle(id)) findings.push({ kind: 'check', detail: SHARED_HANDLE });
    const draft: Draft = { json, memory, names: [...(found?.files ?? [])], findings, outcomes: [] };
    const outcome = await write(run, moved, { ...origin, isRepeated }, [draft, found]);
    report.countRecord(isRepeated ? 'repeated in the source' : outcome);
    for (const each of draft.outcomes) report.countFile(each);
    const news = findings.filter(({ isNews }) => !isRepeated || isNews);
    report.add({ ...subject, folder: memory.folder }, news);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    run.staging.discard();
    report.countRecord('not imported');
    report.countFile('failed', files.length);
    report.add(subject, [{ kind: 'not imported', detail: error.message }]);
  }
}

/** For a record that the source has deleted. The folder may have it from before. */
export function withdraw(run: Run, id: string, kind: string): void {
  run.report.countRecord('deleted in the source');
  try {
    const { found, memory: known } = locate(run, id);
    if (!found) return;
    const memory = known ?? blankMemory(found.name);
    if (!isNewlyHidden(memory, { kind }, 'withdrawn')) return run.state.remember(id, memory);
    run.staging.commit(id, memory, recordText({ ...found.json, withdrawn: true }));
    const detail = 'The source has deleted it since, so it is marked as withdrawn.';
    const subject = { id, folder: found.name, title: found.given.metadata.title };
    run.report.add(subject, [{ kind: 'unpublished', detail }]);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    run.report.add({ id }, [
      { kind: 'check', detail: `The source has deleted it. ${error.message}` },
    ]);
  }
}

/** For what looks like a record in the source, and cannot be read as one. */
export function passOver({ report }: Run, place: string, detail: string): void {
  report.countRecord('not imported');
  report.add({ id: place }, [{ kind: 'not imported', detail }]);
}
