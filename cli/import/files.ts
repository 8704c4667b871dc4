// Brings a record's files into the staging folder, and their access into its record.json.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hashFile } from '../../arc/cache/blobs.ts';
import { later } from '../../core/archivelet/embargo.ts';
import { stemOf } from '../../core/archivelet/files.ts';
import { isPdfName } from '../../core/http/file-response.ts';
import { LIMITS } from '../../core/limits.ts';
import type { MovedFile } from '../../core/migration/moved-record.ts';
import { wholeAddresses } from '../../core/migration/whole-addresses.ts';
import { NO_END } from '../../core/record.ts';
import {
  accessOf,
  awaitsOpening,
  closeMissing,
  followAccess,
  noteArrival,
  openWaiting,
  ruleOf,
  setAccess,
  stillInForce,
} from './access.ts';
import { addAddresses } from './addresses.ts';
import { type Sent, Unanswered } from './downloads.ts';
import { fileKeys } from './file-keys.ts';
import type { FileMemory, Memory } from './memory.ts';
import { freeFileName } from '../publish/file-names.ts';
import { type Chunks, FileFault, isPdf, judge, receive, type Received } from './receive.ts';
import type { RecordJson } from './record-folders.ts';
import type { FileOutcome, Finding } from './report.ts';
import type { Run } from './run.ts';

/** Opens a path within the export. It throws for one that the export does not have. */
export type OpenPath = (path: string) => Chunks | Promise<Chunks>;

/** Where a record's files come from. */
export interface FileSource {
  /** The kind of source, such as an export's format. */
  kind: string;
  open: OpenPath;
  /** When the source last changed the record, if it says so. */
  datestamp?: string;
  /** The files are the importer's own, as beside a bibliography, so no policy has restricted them. */
  hasOwnFiles?: boolean;
  /** The record has come up before in this run, so these need not be all of its files. */
  isRepeated?: boolean;
}

/** A record while it is being put together. */
export interface Draft {
  json: RecordJson;
  memory: Memory;
  /** The names of its files, in the folder and staged. */
  names: string[];
  findings: Finding[];
  outcomes: FileOutcome[];
}

type Arrived = Received & { name: string; remark?: string };

/** No file of a record can have this name, which is hidden. */
const INCOMING = '.incoming';

function fetchFile(run: Run, file: MovedFile, open: OpenPath): Promise<Arrived> {
  const { origin, size, checksum } = file;
  const take = async (bytes: () => Chunks | Promise<Chunks>, sent?: Sent): Promise<Arrived> => {
    const expected = { size, checksums: checksum ? [checksum] : [] };
    const count = (length: number): void => void (run.report.bytes += length);
    const received = await receive(bytes, run.staging.place(INCOMING), expected, count);
    const name = stemOf(file.name) === file.name ? (sent?.name ?? file.name) : file.name;
    const remark = judge({ ...file, name }, received, sent?.isPage ?? false);
    const ending = isPdf(received) && !isPdfName(name) && stemOf(name) === name ? '.pdf' : '';
    return { ...received, name: name + ending, remark };
  };
  if (origin.kind === 'link')
    return run.downloads.fetch(origin.url, (sent) => take(() => sent.body, sent));
  return take(() => (origin.kind === 'path' ? open(origin.path) : origin.bytes.stream()));
}

/** Gives the file that has these bytes: this one, or one that the record has under another name. */
function admit(run: Run, draft: Draft, known: FileMemory, arrived: Arrived): FileMemory {
  const { memory, names } = draft;
  const { sha256, size, remark } = arrived;
  const twin = memory.files.find(
    (each) => each.sha256 === sha256 && names.includes(each.name ?? ''),
  );
  if (twin) {
    const detail = `It has the same bytes as ${twin.name}, and is kept only under that name.`;
    if (arrived.name !== twin.name)
      draft.findings.push({ kind: 'check', about: arrived.name, detail });
    twin.keys.push(...known.keys);
    memory.files.splice(memory.files.indexOf(known), 1);
    return twin;
  }
  const name = freeFileName(arrived.name, names);
  renameSync(run.staging.place(INCOMING), run.staging.place(name));
  names.push(name);
  return Object.assign(known, { name, sha256, size, remark });
}

/** Changes whenever the source may have replaced the file. */
function stampOf({ checksum, size }: MovedFile, { datestamp = '' }: FileSource): string {
  return `${size ?? ''} ${checksum?.hex ?? datestamp}`;
}

/** Fetches a file again, and takes it if it differs. One that the source now refuses is closed. */
async function renew(
  run: Run,
  { json, memory, findings }: Draft,
  [file, known]: [MovedFile, FileMemory],
  open: OpenPath,
): Promise<boolean> {
  const { name: about = '' } = known;
  const { sha256, size, remark } = await fetchFile(run, file, open).catch((error: unknown) => {
    if (!(error instanceof FileFault) || error instanceof Unanswered) throw error;
    followAccess(json, known, about, NO_END);
    throw new FileFault(`${error.message} The copy from an earlier run is closed.`);
  });
  if (sha256 === known.sha256) return false;
  const isYours = (await hashFile(join(run.root, memory.folder, about))) !== known.sha256;
  const detail = isYours
    ? 'It has changed both in the source and in the folder. Yours is kept.'
    : 'The source has replaced it, and so it is replaced here.';
  findings.push({ kind: 'check', about, detail });
  if (isYours) return false;
  renameSync(run.staging.place(INCOMING), run.staging.place(about));
  Object.assign(known, { sha256, size, remark });
  return true;
}

async function bring(
  run: Run,
  draft: Draft,
  [file, known]: [MovedFile, FileMemory],
  source: FileSource,
): Promise<FileOutcome> {
  const { json, memory, names, findings } = draft;
  const { kind, open, hasOwnFiles } = source;
  const [stamp, stampBefore] = [stampOf(file, source), known.stamps?.[kind]];
  const isListing = !hasOwnFiles && !source.isRepeated;
  const restriction = stillInForce(memory.embargo);
  let stated = restriction || file.embargo !== undefined ? restriction : undefined;
  if (stated !== undefined) stated = later(stated, stillInForce(file.embargo ?? ''));
  let [placed, outcome]: [FileMemory, FileOutcome] = [known, 'already there'];
  if (!names.includes(known.name ?? '')) {
    if (known.name && !run.bringsBack) return 'removed by you';
    // Remembered before the bytes are tried, for a later source that is silent on it.
    if (known.embargo !== undefined) stated = later(stated ?? '', stillInForce(known.embargo));
    known.embargo = stated;
    const own = freeFileName(file.name, []);
    const isSupplied = names.includes(own) && !memory.files.some(({ name }) => name === own);
    if (isSupplied) Object.assign(known, { name: own, embargo: undefined });
    else {
      if (names.length >= LIMITS.files)
        throw new FileFault(`A record holds at most ${LIMITS.files} files.`);
      placed = admit(run, draft, known, await fetchFile(run, file, open));
    }
    if (placed !== known) outcome = 'the same as another';
    else if (!isSupplied) {
      outcome = 'copied';
      known.unstated = stated === undefined && !hasOwnFiles;
      setAccess(json, known.name ?? '', known.unstated ? NO_END : (stated ?? ''));
    }
  } else if (stampBefore === undefined && (file.size ?? known.size) !== (known.size ?? file.size)) {
    const detail =
      'This source has another file of this name. To take that, remove this one and import with --bring-back.';
    findings.push({ kind: 'check', about: known.name, detail });
  }
  const { name = '' } = placed;
  const detail = followAccess(json, placed, name, stated);
  if (detail) findings.push({ kind: 'check', about: name, detail });
  noteArrival(json, name);
  if (isListing && outcome === 'already there' && stamp !== (stampBefore ?? stamp)) {
    if (await renew(run, draft, [file, known], open)) outcome = 'copied';
    // Whoever opened the old file has not seen this one.
    if (outcome === 'copied' && stated === undefined && !accessOf(json, name)) {
      known.unstated = true;
      setAccess(json, name, NO_END);
    }
  }
  if (isListing && placed === known) (known.stamps ??= {})[kind] = stamp;
  if (run.opensUnstated && !json.withdrawn && awaitsOpening(json, placed))
    openWaiting(json, placed);
  const addresses = wholeAddresses(file.formerAddresses, memory.addresses);
  addAddresses(() => ruleOf(json, name), placed.addresses, addresses);
  return outcome;
}

function findingsOn({ json, names }: Draft, file: FileMemory): Finding[] {
  const { name: about = '', remark } = file;
  if (!names.includes(about)) return [];
  const findings: Finding[] = remark ? [{ kind: 'check', about, detail: remark }] : [];
  const day = accessOf(json, about);
  if (json.withdrawn || !day) return findings;
  const detail = day === NO_END ? 'Closed.' : `Closed until ${day}.`;
  const kind = awaitsOpening(json, file) ? 'access not stated' : 'restricted';
  return [...findings, { kind, about, detail }];
}

/** A repository hides a restricted file from its listing, as well as a deleted one. */
function closeUnlisted(draft: Draft, listed: Set<FileMemory>, kind: string): void {
  const { json, memory, names, findings } = draft;
  for (const file of memory.files) {
    const { name: about = '', stamps = {} } = file;
    if (listed.has(file) || !(kind in stamps) || !names.includes(about)) continue;
    // Once only, so that a file which is opened by hand stays open.
    delete stamps[kind];
    delete file.unstated;
    file.embargo = NO_END;
    setAccess(json, about, NO_END);
    findings.push({
      kind: 'check',
      about,
      detail: 'The source no longer lists it, so it is closed.',
    });
  }
}

export async function bringFiles(
  run: Run,
  draft: Draft,
  files: MovedFile[],
  source: FileSource,
): Promise<void> {
  const { json, memory, names, findings, outcomes } = draft;
  const keyOf = fileKeys(files, memory.files);
  const listed = new Set<FileMemory>();
  for (const file of files) {
    const key = keyOf.get(file) ?? '';
    let known = memory.files.find(({ keys }) => keys.includes(key));
    if (!known) memory.files.push((known = { keys: [key], addresses: [] }));
    listed.add(known);
    try {
      outcomes.push(await bring(run, draft, [file, known], source));
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
      outcomes.push('failed');
      const [name, day] = [freeFileName(file.name, []), stillInForce(known.embargo ?? '')];
      if (day && !names.includes(name)) closeMissing(json, name, day);
      findings.push({ kind: 'file missing', about: file.name, detail: error.message });
    }
  }
  if (!source.isRepeated) closeUnlisted(draft, listed, source.kind);
  if (files.length > 0) rmSync(`${run.staging.path}/${INCOMING}`, { force: true });
  const main = memory.files[0]?.name;
  if (main && names.length > 1 && outcomes.includes('copied')) json.order ??= [main];
  const restriction = stillInForce(memory.embargo);
  for (const file of memory.files) {
    // A source that names no files, such as DSpace's CSV, may restrict those of another.
    if (restriction && file.name && names.includes(file.name))
      followAccess(json, file, file.name, restriction);
    findings.push(...findingsOn(draft, file));
  }
}
