// Brings a record's files into the staging folder, and their access into its record.json.
import { renameSync, rmSync } from 'node:fs';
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
  followAccess,
  ruleOf,
  setAccess,
  stillInForce,
} from './access.ts';
import { addAddresses } from './addresses.ts';
import type { Sent } from './downloads.ts';
import { fileKeys } from './file-keys.ts';
import type { FileMemory, Memory } from './memory.ts';
import { freeFileName } from '../publish/file-names.ts';
import { type Chunks, FileFault, isPdf, judge, receive, type Received } from './receive.ts';
import type { RecordJson } from './record-folders.ts';
import type { FileOutcome, Finding } from './report.ts';
import type { Run } from './run.ts';

/** Opens a path within the export. It throws for one that the export does not have. */
export type OpenPath = (path: string) => Chunks | Promise<Chunks>;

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
/** record.json cannot close a file that is not there. */
const IS_RESTRICTED =
  'It is restricted: if you put it there yourself, import again before you publish, or it will be open.';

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

async function bring(
  run: Run,
  draft: Draft,
  [file, known]: [MovedFile, FileMemory],
  open: OpenPath,
): Promise<FileOutcome> {
  const { json, memory, names, findings } = draft;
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
      known.unstated = stated === undefined && file.origin.kind === 'link';
      if (stated === undefined && !known.unstated && !json.withdrawn) run.report.assumedOpen++;
      setAccess(json, known.name ?? '', known.unstated ? NO_END : (stated ?? ''));
    }
  } else if (file.size !== undefined && file.size !== (known.size ?? file.size)) {
    const detail =
      'The source now has another file of this name. To take that, remove this one and import with --bring-back.';
    findings.push({ kind: 'check', about: known.name, detail });
  }
  const { name = '' } = placed;
  const detail = followAccess(json, placed, name, stated);
  if (detail) findings.push({ kind: 'check', about: name, detail });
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

export async function bringFiles(
  run: Run,
  draft: Draft,
  files: MovedFile[],
  open: OpenPath,
): Promise<void> {
  const { json, memory, names, findings, outcomes } = draft;
  const keyOf = fileKeys(files, memory.files);
  for (const file of files) {
    const key = keyOf.get(file) ?? '';
    let known = memory.files.find(({ keys }) => keys.includes(key));
    if (!known) memory.files.push((known = { keys: [key], addresses: [] }));
    try {
      outcomes.push(await bring(run, draft, [file, known], open));
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
      outcomes.push('failed');
      const isUnguarded = stillInForce(known.embargo ?? '') > (json.embargo ?? '');
      const detail = isUnguarded ? `${error.message} ${IS_RESTRICTED}` : error.message;
      findings.push({ kind: 'file missing', about: file.name, detail });
    }
  }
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
