import { ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { SliceReader } from '../slice-reader.ts';
import { messageOf, UserError } from '../user-error.ts';
import type { Export } from './export.ts';
import { unpack, type ZipEntry } from './zip-entry.ts';

const MAX_ZIP_FILES = 500_000;
/** A zip may unpack to so many times its size, and a small one to `ALWAYS_UNPACKED` bytes. */
const MAX_ZIP_RATIO = 200;
const ALWAYS_UNPACKED = 256 * 1024 ** 2;

async function entriesOf(zip: Blob): Promise<Map<string, ZipEntry>> {
  // A name is only looked up, and never becomes a path on a disk, so none need be refused.
  const options = { useWebWorkers: false, filenameValidation: 'tolerant' } as const;
  const reader = new ZipReader(new SliceReader(zip), options);
  const entries = new Map<string, ZipEntry>();
  let unpacked = 0;
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.directory) continue;
    if (entry.encrypted) throw new UserError('The zip needs a password. Unpack it first.');
    unpacked += entry.uncompressedSize;
    if (unpacked > Math.max(ALWAYS_UNPACKED, zip.size * MAX_ZIP_RATIO)) {
      throw new UserError(
        `The zip unpacks to more than ${MAX_ZIP_RATIO} times its size. If you trust it, unpack it first.`,
      );
    }
    if (entries.size === MAX_ZIP_FILES) {
      throw new UserError(`The zip holds more than ${MAX_ZIP_FILES} files. Unpack it first.`);
    }
    // Windows PowerShell writes backslashes between folders.
    entries.set(entry.filename.replaceAll('\\', '/').replace(/^\.\//, ''), {
      offset: entry.offset,
      packedSize: entry.compressedSize,
      size: entry.uncompressedSize,
      method: entry.compressionMethod,
      crc32: entry.crc32 ?? 0,
    });
  }
  return entries;
}

/** Reads only the zip's directory. Each file is unpacked when it is opened. */
export async function zipExport(zip: Blob): Promise<Export> {
  const entries = await entriesOf(zip).catch((error: unknown) => {
    if (error instanceof UserError) throw error;
    throw new UserError(`The zip is damaged or cut off: ${messageOf(error)}`);
  });
  return {
    files: new Map([...entries].map(([path, entry]) => [path, entry.size])),
    stampOf(path) {
      const entry = entries.get(path);
      return entry && `${entry.size} crc ${entry.crc32}`;
    },
    open(path) {
      const entry = entries.get(path);
      if (!entry) throw new Error(`The zip has no file ${path}`);
      return unpack(zip, entry);
    },
  };
}
