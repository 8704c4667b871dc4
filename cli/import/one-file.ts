// Brings one file into the staging folder, unless the record's folder has it as it is.
import { renameSync } from 'node:fs';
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
  dropRule,
  hasRule,
  noteArrival,
  ruleOf,
  setAccess,
  stillInForce,
  stricter,
} from './access.ts';
import { addAddresses } from './addresses.ts';
import { type Sent, Unanswered } from './downloads.ts';
import { type FileSource, hasSameBytes, mayDiffer, type OpenPath, stampOf } from './file-source.ts';
import type { FileMemory, Memory } from './memory.ts';
import { freeFileName } from '../publish/file-names.ts';
import { type Chunks, FileFault, isPdf, judge, receive, type Received } from './receive.ts';
import type { RecordJson } from './record-folders.ts';
import type { FileOutcome, Finding } from './report.ts';
import type { Run } from './run.ts';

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
export const INCOMING = '.incoming';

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

/** One file as a source lists it. */
export interface Listed {
  file: MovedFile;
  known: FileMemory;
  /** The day until which this source closes it. Undefined if it is silent. */
  stated: string | undefined;
}

/** Fetches a file again, and takes it if it differs. One that the source now refuses is closed. */
async function renew(run: Run, draft: Draft, listed: Listed, open: OpenPath): Promise<boolean> {
  const { json, memory, findings } = draft;
  const { file, known } = listed;
  const { name: about = '' } = known;
  let arrived: Arrived;
  try {
    arrived = await fetchFile(run, file, open);
  } catch (error) {
    if (!(error instanceof FileFault) || error instanceof Unanswered) throw error;
    // It was put there by hand, because the export never had it.
    if (known.sha256 === undefined && file.origin.kind !== 'link') return false;
    listed.stated = NO_END;
    throw new FileFault(`${error.message} The copy from an earlier run is closed.`);
  }
  const { sha256, size, remark } = arrived;
  if (sha256 === known.sha256) return false;
  const here = await hashFile(join(run.root, memory.folder, about));
  if (here !== sha256) {
    const isYours = here !== known.sha256;
    const detail = isYours
      ? 'It has changed both in the source and in the folder. Yours is kept.'
      : 'The source has replaced it, and so it is replaced here.';
    findings.push({ kind: 'check', about, detail, isNews: true });
    if (isYours) return false;
    renameSync(run.staging.place(INCOMING), run.staging.place(about));
    // Whoever opened the old file has not seen this one.
    const access = accessOf(json, about);
    if (listed.stated === undefined && !access) known.unstated = true;
    setAccess(json, about, later(access, listed.stated ?? (access || NO_END)));
  }
  Object.assign(known, { sha256, size, remark });
  return here !== sha256;
}

/** For a file that the folder does not have yet, unless someone has put it there by hand. */
async function add(
  run: Run,
  draft: Draft,
  listed: Listed,
  { open, hasOwnFiles }: FileSource,
): Promise<FileOutcome> {
  const { json, memory, names } = draft;
  const { file, known } = listed;
  // Remembered before the bytes are tried, for a later source that is silent on it.
  const ever = stricter(known.embargo, stillInForce(memory.embargo) || undefined);
  const strictest = stricter(ever, listed.stated);
  const day = (known.embargo = strictest && stillInForce(strictest));
  const own = freeFileName(file.name, []);
  const isSupplied = names.includes(own) && !memory.files.some(({ name }) => name === own);
  const byHand =
    isSupplied && hasRule(json, own) && !awaitsOpening(json, known)
      ? accessOf(json, own)
      : undefined;
  if (isSupplied) known.name = own;
  else {
    if (names.length >= LIMITS.files)
      throw new FileFault(`A record holds at most ${LIMITS.files} files.`);
    listed.known = admit(run, draft, known, await fetchFile(run, file, open));
  }
  const { missing } = known;
  // The name's rule is now this file's, and no longer that of a namesake which is still missing.
  for (const each of [known, ...memory.files])
    if (each === known || each.missing === known.name) delete each.missing;
  const isAwaited = memory.files.some((each) => each.missing === missing);
  if (missing && !names.includes(missing) && !isAwaited) dropRule(json, missing);
  if (listed.known !== known) {
    listed.stated = day;
    return 'the same as another';
  }
  const access = stricter(byHand, day);
  known.unstated = access === undefined && !hasOwnFiles;
  setAccess(json, known.name ?? '', known.unstated ? NO_END : (access ?? ''));
  return isSupplied ? 'already there' : 'copied';
}

/** For a file that the folder has. */
async function compare(
  run: Run,
  draft: Draft,
  listed: Listed,
  source: FileSource,
): Promise<FileOutcome> {
  const { file, known } = listed;
  if (known.stamps?.[source.kind] !== undefined) {
    const isSuspect = isListing(source) && (await mayDiffer(file, known, source));
    return isSuspect && (await renew(run, draft, listed, source.open)) ? 'copied' : 'already there';
  }
  const canCompare = isListing(source) && file.origin.kind !== 'link' && known.sha256 !== undefined;
  const isAnother = canCompare
    ? !(await hasSameBytes(file, known, source))
    : (file.size ?? known.size) !== (known.size ?? file.size);
  const detail =
    'This source has another file of this name. To take that, remove this one and import with --bring-back.';
  if (isAnother) draft.findings.push({ kind: 'check', about: known.name, detail });
  return 'already there';
}

/** Whether the source names all of the record's files, and so may replace them. */
function isListing({ hasOwnFiles, isRepeated }: FileSource): boolean {
  return !hasOwnFiles && !isRepeated;
}

export async function bring(
  run: Run,
  draft: Draft,
  listed: Listed,
  source: FileSource,
): Promise<FileOutcome> {
  const { json, memory, names } = draft;
  const { file, known } = listed;
  const isThere = names.includes(known.name ?? '');
  if (!isThere && known.name && !run.bringsBack) return 'removed by you';
  const stamp = stampOf(file, source) ?? '';
  const outcome = await (isThere ? compare : add)(run, draft, listed, source);
  if (isListing(source) && listed.known === known) (known.stamps ??= {})[source.kind] = stamp;
  const { name = '', addresses } = listed.known;
  noteArrival(json, name);
  const stated = wholeAddresses(file.formerAddresses, memory.addresses);
  addAddresses(() => ruleOf(json, name), addresses, stated);
  return outcome;
}
