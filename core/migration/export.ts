import type { NamedBlob } from '../bibliography/open.ts';

/** What another repository has exported, as a tree of files: a folder, a zip or one file. */
export interface Export {
  /** The size of each file by its path, which has `/` between its parts. Folders are not listed. */
  readonly files: ReadonlyMap<string, number>;
  /** Only for a path that is listed. The stream fails if the file is damaged. */
  open(path: string): ReadableStream<Uint8Array>;
  /** Changes whenever a file's bytes may have, and costs no reading. */
  stampOf?: (path: string) => string | undefined;
}

const SLICE_BYTES = 2 ** 18;

/** A Blob's own stream may read far ahead of its reader, and so fill the memory. */
function slicesOf(blob: Blob): ReadableStream<Uint8Array> {
  let start = 0;
  return new ReadableStream({
    async pull(controller) {
      if (start >= blob.size) return controller.close();
      const slice = blob.slice(start, (start += SLICE_BYTES));
      controller.enqueue(new Uint8Array(await slice.arrayBuffer()));
    },
  });
}

export function fileExport(file: Blob, name: string): Export {
  return { files: new Map([[name, file.size]]), open: () => slicesOf(file) };
}

/** The files of a zip, or else the one file. Throws a `UserError` for a zip that is damaged. */
export async function openExport(file: Blob, name = (file as NamedBlob).name): Promise<Export> {
  if ((await file.slice(0, 4).text()) !== 'PK\x03\x04') return fileExport(file, name);
  return (await import('./zip.ts')).zipExport(file);
}

/** What macOS and Windows leave in a folder. */
export function isClutter(path: string): boolean {
  return /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i.test(path);
}

/** The paths that say something, with numbers in their natural order. */
export function pathsIn({ files }: Export): string[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return [...files.keys()].filter((path) => !isClutter(path)).sort(compare);
}

/** With its closing slash. Empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
