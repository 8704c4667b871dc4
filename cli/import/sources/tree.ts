import { buffer } from 'node:stream/consumers';
import type { Export } from '../../../core/migration/export.ts';
import type { OpenPath } from '../file-source.ts';
import { FileFault } from '../receive.ts';

/** Some of an export's files. */
export function partOf(source: Export, paths: string[]): Export {
  const files = new Map(paths.map((path) => [path, source.files.get(path) ?? 0]));
  return { files, open: (path) => source.open(path) };
}

/** Opens only what the export lists. */
export function openerOf(source: Export): OpenPath {
  return (path) => {
    if (source.files.has(path)) return source.open(path);
    const leadsOut = /(^|[/\\])\.\.([/\\]|$)|^\/|\/\//.test(path);
    throw new FileFault(
      leadsOut ? 'Its path leads out of the export.' : 'The export does not have it.',
    );
  };
}

export function bytesIn(source: Export, path: string): Promise<Buffer<ArrayBuffer>> {
  return buffer(source.open(path)) as Promise<Buffer<ArrayBuffer>>;
}

export function baseOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
