// Brings a record's files into the staging folder, and their access into its record.json.
import { rmSync } from 'node:fs';
import type { MovedRecord } from '../../core/migration/moved-record.ts';
import { NO_END } from '../../core/record.ts';
import {
  accessOf,
  awaitsOpening,
  followAccess,
  openWaiting,
  ruleOf,
  setAccess,
  stillInForce,
  stricter,
} from './access.ts';
import { fileKeys } from './file-keys.ts';
import { type FileSource, mayDiffer } from './file-source.ts';
import type { FileMemory } from './memory.ts';
import { freeFileName } from '../publish/file-names.ts';
import { FileFault } from './receive.ts';
import type { Finding } from './report.ts';
import type { Run } from './run.ts';
import { bring, type Draft, INCOMING, type Listed } from './one-file.ts';

/** A file that could not be had gets its access now, so that it is closed if someone puts it there. */
function closeMissing(
  { json, memory, names }: Draft,
  { file, known }: Listed,
  source: FileSource,
): void {
  const name = freeFileName(file.name, []);
  const isOpen = known.embargo === '' || (known.embargo === undefined && source.hasOwnFiles);
  if (isOpen || names.includes(name) || names.includes(known.name ?? '')) return;
  known.missing = name;
  const namesakes = memory.files.filter(({ missing }) => missing === name);
  const day = namesakes.map(({ embargo }) => embargo || undefined).reduce(stricter);
  for (const each of namesakes) each.unstated = day === undefined;
  setAccess(json, name, day ?? NO_END);
  ruleOf(json, name).missing = true;
}

function findingsOn({ json }: Draft, file: FileMemory): Finding[] {
  const { name: about = '', remark } = file;
  const findings: Finding[] = remark ? [{ kind: 'check', about, detail: remark }] : [];
  const day = accessOf(json, about);
  if (json.withdrawn || !day) return findings;
  const detail = day === NO_END ? 'Closed.' : `Closed until ${day}.`;
  const kind = awaitsOpening(json, file) ? 'access not stated' : 'restricted';
  return [...findings, { kind, about, detail }];
}

/** A repository hides a restricted file from its listing, as well as a deleted one. */
function closeUnlisted(draft: Draft, listed: Map<FileMemory, unknown>, kind: string): void {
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
      isNews: true,
    });
  }
}

export async function bringFiles(
  run: Run,
  draft: Draft,
  { files, embargo }: Pick<MovedRecord, 'files' | 'embargo'>,
  source: FileSource,
): Promise<void> {
  const { json, memory, names, findings, outcomes } = draft;
  const keyOf = fileKeys(files, memory.files);
  const restriction = stillInForce(embargo) || undefined;
  const statements = new Map<FileMemory, string | undefined>();
  for (const file of files) {
    const key = keyOf.get(file) ?? '';
    let known = memory.files.find(({ keys }) => keys.includes(key));
    // Two names that had the same bytes are two files once either is replaced.
    if (known && statements.has(known) && (await mayDiffer(file, known, source))) {
      known.keys = known.keys.filter((each) => each !== key);
      known = undefined;
    }
    if (!known) memory.files.push((known = { keys: [key], addresses: [] }));
    const stated = stricter(restriction, file.embargo && stillInForce(file.embargo));
    const listed = { file, known, stated };
    try {
      const isRepeated = source.isRepeated || statements.has(known);
      outcomes.push(await bring(run, draft, listed, { ...source, isRepeated }));
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
      outcomes.push('failed');
      closeMissing(draft, listed, source);
      findings.push({
        kind: 'file missing',
        about: file.name,
        detail: error.message,
        isNews: true,
      });
    }
    statements.set(listed.known, stricter(statements.get(listed.known), listed.stated));
  }
  if (!source.isRepeated) closeUnlisted(draft, statements, source.kind);
  if (files.length > 0) rmSync(`${run.staging.path}/${INCOMING}`, { force: true });
  const main = memory.files[0]?.name;
  if (main && names.length > 1 && outcomes.includes('copied')) json.order ??= [main];
  for (const file of memory.files.filter(({ name = '' }) => names.includes(name))) {
    // A source that names no files, such as DSpace's CSV, may restrict those of another.
    const detail = followAccess(json, file, source, statements.get(file) ?? restriction);
    if (detail) findings.push({ kind: 'check', about: file.name, detail, isNews: true });
    if (run.opensUnstated && statements.has(file) && !json.withdrawn && awaitsOpening(json, file))
      openWaiting(json, file);
    findings.push(...findingsOn(draft, file));
  }
}
