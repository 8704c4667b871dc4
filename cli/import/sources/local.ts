// Finds out what a file, zip or folder holds, and imports each part of it.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  MAX_BIBLIOGRAPHY_BYTES,
  type NamedBlob,
  readBibliographyFile,
  recognise,
} from '../../../core/bibliography/open.ts';
import type { Reading } from '../../../core/bibliography/reading.ts';
import { remarkInEnglish } from '../../../core/bibliography/remarks.ts';
import { isPdfName } from '../../../core/http/file-response.ts';
import { nameKey } from '../../../core/intake/signature.ts';
import { safItems } from '../../../core/migration/dspace/saf-layout.ts';
import { type Export, fileExport, openExport, pathsIn } from '../../../core/migration/export.ts';
import { describingPaths, recogniseExport } from '../../../core/migration/recognise.ts';
import { UserError } from '../../../core/user-error.ts';
import { passOver } from '../placing.ts';
import type { Run } from '../run.ts';
import { bagsIn, importBag } from './bag.ts';
import { importBibliographies } from './bibliography.ts';
import { diskExport, diskFile, fileIn, stampIn } from './disk.ts';
import { importExport } from './export.ts';
import { baseOf, bytesIn, openerOf, partOf } from './tree.ts';

const MAY_LIST_WORKS = /\.(bib\w*|ris|nbib|enw|ciw|txt|csv|tsv|xlsx?|ods|json|xml)$/i;

async function bibliographiesIn(source: Export, paths: string[]): Promise<Map<string, Reading>> {
  const readings = new Map<string, Reading>();
  for (const path of paths.filter((each) => MAY_LIST_WORKS.test(each))) {
    if ((source.files.get(path) ?? 0) > MAX_BIBLIOGRAPHY_BYTES) continue;
    const bytes = await bytesIn(source, path).catch(() => undefined);
    const file = bytes && new File([bytes], baseOf(path));
    if (file && (await recognise(file))) readings.set(path, await readBibliographyFile(file));
  }
  // A table that an entry names is that entry's data.
  const entries = [...readings.values()].flatMap((reading) => reading.entries);
  const named = new Set(entries.flatMap(({ fileNames }) => fileNames.map(nameKey)));
  return new Map([...readings].filter(([path]) => !named.has(nameKey(path))));
}

/** Gives the paths that it has found no use for. */
async function importTree(run: Run, source: Export): Promise<string[]> {
  const rest = new Set(pathsIn(source));
  const use = (paths: string[]): void => paths.forEach((path) => rest.delete(path));
  for (const top of bagsIn([...rest]).sort()) {
    // A record's own files may be a bag too.
    if (![...rest].some((path) => path.startsWith(top))) continue;
    await importBag(run, source, top);
    use([...rest].filter((path) => path.startsWith(top)));
  }
  const files = { open: openerOf(source), stampOf: source.stampOf };
  const items = safItems([...rest]);
  const saf = partOf(
    source,
    [...items].flatMap(([folder, names]) => names.map((name) => folder + name)),
  );
  if (items.size > 0 && (await recogniseExport(saf)) === 'dspace-saf') {
    run.expected = run.report.records + items.size;
    items.clear();
    await importExport(run, saf, { kind: 'dspace-saf', ...files });
    use([...saf.files.keys()]);
  }
  for (const path of describingPaths(partOf(source, [...rest]))) {
    const part = partOf(source, [path]);
    const kind = rest.has(path) && (await recogniseExport(part));
    if (!kind) continue;
    run.expected = undefined;
    use([path, ...(await importExport(run, part, { kind, ...files }))]);
  }
  const readings = await bibliographiesIn(source, [...rest]);
  use([...readings.keys()]);
  if (readings.size > 0) use(await importBibliographies(run, source, readings, [...rest]));
  return [...rest];
}

function listUnused({ report }: Run, paths: string[]): void {
  const detail = 'No record names it, or fits it.';
  for (const id of paths) report.add({ id }, [{ kind: 'file not used', detail }]);
}

async function importFolder(run: Run, folder: string): Promise<void> {
  const source = diskExport(folder, run.root);
  const detail = 'It cannot be read, or is a link that leads to no file within the export.';
  for (const id of source.unread) run.report.add({ id }, [{ kind: 'check', detail }]);
  for (const path of await importTree(run, source)) {
    const before = run.report.records;
    try {
      const zip = /\.zip$/i.test(path) && (await openExport(fileIn(folder, path), path));
      const unused = zip ? await importTree(run, zip) : [];
      listUnused(
        run,
        run.report.records > before ? unused.map((inner) => `${path}/${inner}`) : [path],
      );
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      passOver(run, path, error.message);
    }
  }
}

/** Its folder may be someone's home, so a file that no entry names is sought only one level down. */
async function importBibliography(run: Run, path: string, file: NamedBlob): Promise<void> {
  const source = diskExport(dirname(path), run.root);
  const beside = pathsIn(source).filter((each) => each !== file.name);
  const near = beside.filter((each) => each.split('/').length <= 2);
  const readings = new Map([[file.name, await readBibliographyFile(file)]]);
  const used = new Set(await importBibliographies(run, source, readings, beside, near));
  listUnused(
    run,
    near.filter((each) => isPdfName(each) && !used.has(each)),
  );
}

async function importFile(run: Run, path: string): Promise<void> {
  const [folder, name, blob] = [dirname(path), basename(path), diskFile(path)];
  const isItem = name === 'dublin_core.xml' && existsSync(join(folder, 'contents'));
  const isOfBag =
    /^(bagit\.txt|records\.csv|files\.csv)$/.test(name) &&
    existsSync(join(folder, 'manifest-sha256.txt'));
  if (isItem || isOfBag) return importFolder(run, folder);
  const isZip = (await blob.slice(0, 4).text()) === 'PK\x03\x04';
  const alone = fileExport(blob, name);
  const kind = !isZip && (await recogniseExport(alone));
  if (kind) {
    await importExport(run, alone, {
      kind,
      open: (inner) => fileIn(folder, inner).stream(),
      stampOf: (inner) => stampIn(folder, inner),
    });
    return;
  }
  const isSmall = blob.size <= MAX_BIBLIOGRAPHY_BYTES;
  const file = isSmall ? new File([await blob.bytes()], name) : Object.assign(blob, { name });
  const known = isZip && !isSmall ? undefined : await recognise(file);
  if (known && 'refusal' in known)
    throw new UserError(`${name}: ${remarkInEnglish(known.refusal)}`);
  if (known) await importBibliography(run, path, file);
  else if (isZip) listUnused(run, await importTree(run, await openExport(blob, name)));
  else if (/\.(tar|tgz|gz|bz2|xz|7z|rar)$/i.test(name))
    throw new UserError(`${name} cannot be read as it is. Unpack it, and import what it holds.`);
}

/** `path` has no links in it. */
export async function importLocal(run: Run, path: string): Promise<void> {
  const stats = statSync(path);
  if (stats.isDirectory()) await importFolder(run, path);
  else if (stats.isFile()) await importFile(run, path);
}
