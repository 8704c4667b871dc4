// Bibliographies and tables, with the files beside them.
import { later } from '../../../core/archivelet/embargo.ts';
import type { Reading } from '../../../core/bibliography/reading.ts';
import { remarkInEnglish } from '../../../core/bibliography/remarks.ts';
import { isWebUrl } from '../../../core/identifiers.ts';
import { completed } from '../../../core/intake/description.ts';
import { type AddedFile, type Held, listed, type Listed } from '../../../core/intake/inputs.ts';
import { digestOf } from '../../../core/intake/likeness.ts';
import { match } from '../../../core/intake/matching.ts';
import { exactKey, nameKey } from '../../../core/intake/signature.ts';
import { worksOf } from '../../../core/intake/works.ts';
import { blankMetadata } from '../../../core/metadata/metadata.ts';
import type { Export } from '../../../core/migration/export.ts';
import { linkedFile } from '../../../core/migration/files.ts';
import type { MovedFile } from '../../../core/migration/moved-record.ts';
import { passOver, placeRecord } from '../placing.ts';
import type { Run } from '../run.ts';
import { recordsIn } from '../records.ts';
import { addedFile, attachmentLookup, withoutNames } from './attachments.ts';
import { ownPages } from './own-pages.ts';
import { baseOf, openerOf } from './tree.ts';

/** The folder's records as matching takes them, with those that were imported and then removed. */
function libraryOf({ root, state }: Run): Held[] {
  const descriptions = new Map(state.ids().map((id) => [id, blankMetadata()]));
  for (const { given } of recordsIn(root, () => undefined))
    if (given.id) descriptions.set(given.id, { ...given.metadata, abstract: '' });
  return [...descriptions].map(([id, metadata]) => {
    const signature = state.memoryOf(id)?.signature;
    const imported = signature && { id, entries: [signature], embargo: '', files: {} };
    const version = { metadata, files: [], embargo: '' };
    return {
      id,
      standing: 'published',
      version,
      imported,
      versions: [],
      hasChoices: false,
      replaced: false,
    };
  });
}

/** An entry has no id of its own. It gets that of the record which it describes, or else a new one. */
function idsOf(run: Run, entries: Listed[]): Map<Listed, string> {
  const works = worksOf(entries, libraryOf(run), new Set());
  const idOf = (entry: Listed): string => `entry:${digestOf(exactKey(entry.signature))}`;
  return new Map(
    works.flatMap(({ held, entries: its }) =>
      its.map((entry) => [entry, held?.id ?? idOf(entry)] as const),
    ),
  );
}

function fileAt(path: string, embargo: string): MovedFile {
  const origin = { kind: 'path', path } as const;
  return { name: baseOf(path), origin, formerAddresses: [], ...(embargo && { embargo }) };
}

/** No export has an empty path, so it is reported as missing. */
function missingFile(written: string): MovedFile {
  return { ...fileAt('', ''), name: written.split(/[/\\]/).at(-1) ?? written };
}

/**
 * `paths` are the files that an entry may name, and `near` those that may also be matched by what
 * they say. Gives the paths that are used.
 */
export async function importBibliographies(
  run: Run,
  source: Export,
  readings: Map<string, Reading>,
  paths: string[],
  near = paths,
): Promise<string[]> {
  const entries = [...readings].flatMap(([path, reading]) => listed(path, reading.entries));
  const find = attachmentLookup(paths);
  const named = new Map(
    entries.map(({ key, fileNames }) => [
      key,
      fileNames.flatMap((name) => (isWebUrl(name) ? [] : (find(name) ?? []))),
    ]),
  );
  // A file that two entries name is as closed as the stricter says.
  const closed = new Map<string, string>();
  for (const { key, embargo } of entries)
    for (const path of named.get(key) ?? [])
      closed.set(path, later(closed.get(path) ?? '', embargo));
  const others = new Map<AddedFile | undefined, string>();
  for (const path of near.filter((each) => !closed.has(each))) {
    run.step = `Looking at ${baseOf(path)}`;
    others.set(await addedFile(source, path), path);
  }
  run.step = undefined;
  const { outcomes, restrictions } = match({
    entries: entries.map((entry) => withoutNames(entry, named.get(entry.key) ?? [])),
    files: [...others.keys()].flatMap((file) => file ?? []),
    library: [],
  });
  const ids = idsOf(
    run,
    outcomes.flatMap(({ entries: its }) => its.slice(0, 1)),
  );
  run.expected = run.report.records + entries.length;
  const used = [...closed.keys()];
  const pages = ownPages(entries.map(({ metadata }) => metadata.url));
  for (const { entries: its, gained } of outcomes) {
    const [first, ...repeats] = its;
    if (!first) continue;
    const files = [...new Set(its.flatMap(({ key }) => named.get(key) ?? []))].map((path) =>
      fileAt(path, closed.get(path) ?? ''),
    );
    for (const { added, entry } of gained) {
      const path = others.get(added) ?? '';
      files.push(fileAt(path, restrictions.get(entry.sha256) ?? ''));
      used.push(path);
    }
    for (const written of new Set(its.flatMap(({ fileNames }) => fileNames))) {
      if (files.some(({ name }) => nameKey(name) === nameKey(written))) continue;
      files.push(isWebUrl(written) ? linkedFile(written) : missingFile(written));
    }
    const metadata = repeats.map((each) => each.metadata).reduce(completed, first.metadata);
    const isOwn = pages.has(metadata.url);
    const record = {
      id: ids.get(first) ?? '',
      metadata: isOwn ? { ...metadata, url: '' } : metadata,
      embargo: its.map(({ embargo }) => embargo).reduce(later),
      notes: its.flatMap(({ notes }) => notes),
      leftOut: [],
      formerAddresses: isOwn ? [metadata.url] : [],
      files,
    };
    await placeRecord(run, record, {
      kind: 'bibliography',
      bibliography: [...readings.keys()].map(baseOf).join(),
      hasOwnFiles: true,
      open: openerOf(source),
      signature: first.signature,
    });
    run.report.countRecord('repeated in the source', repeats.length);
  }
  for (const [path, { unreadable, leftOut }] of readings) {
    for (const remark of unreadable)
      passOver(run, `${path}, line ${remark.line}`, remarkInEnglish(remark));
    for (const { name, count, example } of leftOut) run.report.countField(name, count, example);
  }
  return used;
}
