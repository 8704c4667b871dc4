// Which of the files beside a bibliography belong to which of its entries.
import { hash } from 'node:crypto';
import { builtCMaps } from '../../../arc/cache/cmaps.ts';
import { isPdfName } from '../../../core/http/file-response.ts';
import type { AddedFile, Listed } from '../../../core/intake/inputs.ts';
import { Lookup } from '../../../core/intake/likeness.ts';
import { nameKey } from '../../../core/intake/signature.ts';
import type { Export } from '../../../core/migration/export.ts';
import { baseOf, bytesIn } from './tree.ts';

/** PDF.js needs the whole file in memory, and twice. */
const MAX_DESCRIBED_BYTES = 50 * 1024 ** 2;

function partsOf(path: string): string[] {
  return path.normalize().toLowerCase().split(/[/\\]/).reverse();
}

/**
 * Gives a function that finds the file which an entry's path means: of those with its name, the one
 * that shares most of its folders. A reference manager's own paths begin on another machine.
 */
export function attachmentLookup(paths: string[]): (written: string) => string | undefined {
  const lookup = new Lookup<string>();
  for (const path of paths) lookup.add([nameKey(path)], path);
  return (written) => {
    const wanted = partsOf(written);
    const ranked = lookup.find([nameKey(written)]).map((path) => {
      const parts = partsOf(path);
      const differing = parts.findIndex((part, at) => at > 0 && part !== wanted[at]);
      return { path, shared: differing < 0 ? parts.length + 0.5 : differing, depth: parts.length };
    });
    const [best, second] = ranked.sort((a, b) => b.shared - a.shared);
    // Zotero's files/12/main.pdf is not the files/7/main.pdf that happens to be here.
    const isElsewhere = best?.shared === 1 && best.depth > 2 && wanted[2] === partsOf(best.path)[2];
    return best && best.shared !== second?.shared && !isElsewhere ? best.path : undefined;
  };
}

/** The entry without the names that have been found, so that they draw no namesake to it. */
export function withoutNames(entry: Listed, found: string[]): Listed {
  const keys = found.map(nameKey);
  const names = entry.signature.names.filter((name) => !keys.includes(name));
  return { ...entry, signature: { ...entry.signature, names } };
}

/** A file as matching takes it. Only a PDF is read, and any other is told apart by its path. */
export async function addedFile(source: Export, path: string): Promise<AddedFile> {
  const [name, size] = [baseOf(path), source.files.get(path) ?? 0];
  const isReadable = isPdfName(name) && size > 0 && size <= MAX_DESCRIBED_BYTES;
  const bytes = isReadable ? await bytesIn(source, path).catch(() => undefined) : undefined;
  const entry = {
    name,
    size,
    type: 'application/octet-stream',
    sha256: hash('sha256', bytes ?? path),
  };
  if (!bytes) return { entry, stated: {} };
  const { inspectPdf } = await import('../../../core/pdf/describe.ts');
  return { entry, stated: (await inspectPdf(bytes, builtCMaps)) ?? {} };
}
